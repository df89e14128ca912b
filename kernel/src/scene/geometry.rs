//! The geometries of an object, and keeping them in step.

use super::collider::Collider;
use super::map::Follower;
use super::{Map, ObjectId, Scene};
use crate::complex::{Collection, Complex, ComplexId, Store};
use crate::math::Transform;
use crate::{Error, ErrorKind, Result};
use glam::DAffine3;

/// What a geometry is for. One geometry may serve several ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// It is drawn. An object may have any number of these.
    pub visual: bool,
    /// Collisions test it: its shape, or else its triangles, its edges or its points.
    pub colliding: bool,
    /// The host's solver moves it.
    pub physics: bool,
}

impl Uses {
    /// Whether each of `others` is among them.
    pub fn include(self, others: Self) -> bool {
        self.visual >= others.visual
            && self.colliding >= others.colliding
            && self.physics >= others.physics
    }
}

/// A complex with one instance, as a part of an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    /// The complex, which stays the host's to change and destroy.
    pub complex: ComplexId,
    /// What it is for.
    pub uses: Uses,
    /// Promises that only its transform will change, which saves refitting its tree.
    pub is_rigid: bool,
}

#[derive(Clone)]
pub(super) struct Part<'s> {
    geometry: Geometry,
    /// Its transform, relative to the object's pose or else to its source's transform.
    offset: DAffine3,
    /// The complex that it follows, and how.
    follows: Option<(ComplexId, Follower<'s>)>,
}

impl<'s, T: Copy> Scene<'s, T> {
    /// Gives an object another geometry, and returns its number within the object.
    ///
    /// `follows` is the number of an earlier geometry, and the map that ties this one to it where
    /// the two now stand. Finding nearest vertices or tetrahedra takes O(n log n) time.
    pub fn add_geometry(
        &mut self,
        store: &Store<'s>,
        object: ObjectId,
        geometry: Geometry,
        follows: Option<(usize, Map<'_>)>,
    ) -> Result<usize> {
        self.check_idle()?;
        let parts = &mut self.objects.get_mut(object.0)?.parts;
        parts.iter().try_for_each(|part| check_beside(&geometry, &part.geometry))?;
        let target = store.get(geometry.complex)?;
        let mut part = Part { geometry, offset: *placement(target)?.affine(), follows: None };
        if let Some((source, map)) = follows {
            let missing = Error::new(ErrorKind::IndexOutOfRange, "is not an earlier geometry");
            let source = parts.get(source).ok_or(missing.about("source"))?.geometry.complex;
            let into_source = placement(store.get(source)?)?.inverse().affine() * part.offset;
            let follower = Follower::bind(map, store.get(source)?, target, &into_source)?;
            part.offset = if follower.moves_vertices() { DAffine3::IDENTITY } else { into_source };
            part.geometry.is_rigid &= !follower.moves_vertices();
            part.follows = Some((source, follower));
        }
        parts.push(part).map(|()| parts.len() - 1)
    }

    /// An object's geometries, in the order in which they were added.
    pub fn geometries(&self, object: ObjectId) -> Result<impl Iterator<Item = Geometry> + Clone> {
        Ok(self.objects.get(object.0)?.parts.iter().map(|part| part.geometry))
    }

    /// Moves each of an object's unmapped geometries by `pose`, from where it was when it was added.
    /// Only their transforms change. It may be called during a frame.
    pub fn set_pose(
        &self,
        store: &mut Store<'s>,
        object: ObjectId,
        pose: &Transform,
    ) -> Result<()> {
        let parts = &self.objects.get(object.0)?.parts;
        let unmapped = || parts.iter().filter(|part| part.follows.is_none());
        // All that can fail comes first.
        for part in unmapped() {
            one_instance(store.get_mut(part.geometry.complex)?)?.transforms_mut()?;
        }
        unmapped().try_for_each(|part| part.place(store, pose.affine()))
    }

    /// Brings the colliding geometry, and its collider, up to date.
    #[inline]
    pub(super) fn refit(&mut self, store: &mut Store<'s>, object: ObjectId) -> Result<()> {
        let object = self.objects.get_mut(object.0)?;
        let Some(index) = colliding(&object.parts) else { return Ok(()) };
        object.parts[..=index].iter().try_for_each(|part| part.follow(store))?;
        let Geometry { complex, is_rigid, .. } = object.parts[index].geometry;
        let Some(collider) = &mut object.collider else { return Ok(()) };
        collider.update(store.get(complex)?, is_rigid)
    }

    #[inline]
    pub(super) fn follow(&self, store: &mut Store<'s>, object: ObjectId) -> Result<()> {
        self.objects.get(object.0)?.parts.iter().try_for_each(|part| part.follow(store))
    }

    /// The object's collider, or a new one if it has none.
    pub(super) fn collider(&self, store: &Store<'s>, object: ObjectId) -> Result<Collider<'s>> {
        let object = self.objects.get(object.0)?;
        let bare = Error::new(ErrorKind::Unsupported, "has no colliding geometry").about("object");
        let complex = object.parts[colliding(&object.parts).ok_or(bare)?].geometry.complex;
        object.collider.clone().map_or_else(|| Collider::new(store.get(complex)?), Ok)
    }
}

impl<'s> Part<'s> {
    fn follow(&self, store: &mut Store<'s>) -> Result<()> {
        let Some((source, follower)) = &self.follows else { return Ok(()) };
        let source = store.get(*source)?.clone();
        let placement = placement(&source)?;
        follower.apply(source.positions(), one_instance(store.get_mut(self.geometry.complex)?)?)?;
        self.place(store, placement.affine())
    }

    fn place(&self, store: &mut Store<'s>, base: &DAffine3) -> Result<()> {
        store.get_mut(self.geometry.complex)?.transforms_mut()?[0] = (*base * self.offset).into();
        Ok(())
    }
}

#[inline]
fn colliding(parts: &[Part<'_>]) -> Option<usize> {
    parts.iter().position(|part| part.geometry.uses.colliding)
}

fn check_beside(new: &Geometry, old: &Geometry) -> Result<()> {
    let reason = if new.complex == old.complex {
        "the object has this complex already"
    } else if new.uses.colliding && old.uses.colliding {
        "the object has a colliding geometry already"
    } else if new.uses.physics && old.uses.physics {
        "the object has a physics geometry already"
    } else {
        return Ok(());
    };
    Err(Error::invalid("geometry", reason))
}

pub(super) fn one_instance<'s, C: core::ops::Deref<Target = Complex<'s>>>(complex: C) -> Result<C> {
    let reason = "a scene's geometry must have exactly one instance";
    let is_single = complex.size(Collection::Instances) == 1;
    is_single.then_some(complex).ok_or(Error::new(ErrorKind::Unsupported, reason).about("complex"))
}

pub(super) fn placement(complex: &Complex<'_>) -> Result<Transform> {
    one_instance(complex)?.placement(0)
}
