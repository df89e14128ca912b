//! Colliding geometry as it stood at its last refit, and the test for each pair of kinds.

use super::geometry::{one_instance, placement};
use crate::bvh::{Elements, Quality, Tree, TreeMut, build_scratch, tree_size};
use crate::complex::{Collection, Complex};
use crate::contact::{mesh_shape, shape_shape};
use crate::math::Transform;
use crate::memory::{Arena, Buffer, Pool};
use crate::query::Instance;
use crate::shape::{Contact, Shape};
use crate::{Error, ErrorKind, Result};
use core::iter::repeat_n;
use core::mem::MaybeUninit;

#[derive(Clone)]
pub(super) enum Collider<'s> {
    Shape(Shape),
    Mesh { tree: Buffer<'s, u8>, transform: Option<Transform> },
}

impl<'s> Collider<'s> {
    pub fn new(complex: &Complex<'s>) -> Result<Self> {
        if complex.shape_kind().is_some() {
            return one_instance(complex)?.shape(0).map(Self::Shape);
        }
        let transform = moved_by(complex)?;
        Ok(Self::Mesh { tree: build_tree(complex.pool(), &elements(complex)?)?, transform })
    }

    /// Refits the tree, or builds it again if the host has added or removed elements.
    pub fn update(&mut self, complex: &Complex<'s>, is_rigid: bool) -> Result<()> {
        if let Self::Mesh { tree, transform } = self {
            *transform = moved_by(complex)?;
            if is_rigid || TreeMut::open(tree.make_mut()?)?.refit(&elements(complex)?).is_ok() {
                return Ok(());
            }
        }
        Self::new(complex).map(|new| *self = new)
    }

    /// Checks that there is a test against `other`, or against itself if that is `None`.
    pub fn check_pair(&self, other: Option<&Self>) -> Result<()> {
        match (self, other) {
            (Self::Shape(_), None | Some(Self::Shape(_))) => {
                self.contacts(other, 0.0, &mut |_| Ok(()))
            }
            _ => Ok(()),
        }
    }

    /// Visits the contacts with `other`, or within itself if that is `None`.
    pub fn contacts(
        &self,
        other: Option<&Self>,
        margin: f64,
        visit: &mut dyn FnMut(Contact) -> Result<()>,
    ) -> Result<()> {
        match (self, other) {
            (Self::Shape(_), None) => {
                Err(Error::new(ErrorKind::Unsupported, "a shape cannot collide with itself"))
            }
            (Self::Shape(first), Some(Self::Shape(second))) => {
                shape_shape(first, second, margin)?.map_or(Ok(()), visit)
            }
            (Self::Shape(_), Some(mesh)) => {
                mesh.contacts(Some(self), margin, &mut |contact| visit(contact.swapped()))
            }
            (Self::Mesh { tree, transform }, other) => {
                let (tree, transform) = (Tree::open(tree)?, transform.as_ref());
                let mesh = Instance::new(&tree, transform);
                match other {
                    None => mesh.self_contacts(margin, visit),
                    Some(Self::Shape(shape)) => mesh_shape(&tree, transform, shape, margin, visit),
                    Some(Self::Mesh { tree, transform }) => {
                        let tree = Tree::open(tree)?;
                        mesh.contacts(&Instance::new(&tree, transform.as_ref()), margin, visit)
                    }
                }
            }
        }
    }
}

/// The transform, unless it changes nothing: queries are faster without one.
fn moved_by(complex: &Complex<'_>) -> Result<Option<Transform>> {
    placement(complex).map(|transform| (transform != Transform::IDENTITY).then_some(transform))
}

fn elements<'c>(complex: &'c Complex<'_>) -> Result<Elements<'c>> {
    match complex.dim() {
        0 => Elements::points(complex.positions()),
        1 => complex.mesh().map(Elements::Segments),
        _ if complex.size(Collection::Triangles) > 0 => complex.mesh().map(Elements::Triangles),
        _ => Err(Error::new(ErrorKind::Unsupported, "tetrahedra collide through their surface")),
    }
}

/// The bytes of a tree.
pub(super) fn build_tree<'s>(pool: Pool<'s>, elements: &Elements<'_>) -> Result<Buffer<'s, u8>> {
    let size = tree_size(elements.kind(), elements.count(), elements.scalar());
    let mut tree = Buffer::collect(pool, repeat_n(0, size))?;
    let size = build_scratch(elements.count(), Quality::High);
    let mut scratch = Buffer::collect(pool, repeat_n(MaybeUninit::uninit(), size))?;
    let arena = &mut Arena::new(scratch.make_mut()?);
    TreeMut::build_in(tree.make_mut()?, elements, Quality::High, arena)?;
    Ok(tree)
}
