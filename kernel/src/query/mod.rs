//! Rays, distances and contacts against a [`Tree`].
//!
//! Every query is a method of [`Instance`], and takes and gives world space. Ties go to the lowest
//! element, so an answer does not depend on how the tree was built. A query costs O(log n) on usual
//! input, and at worst one test of each element, or of each pair.

mod element;
mod pairs;
mod proximity;
mod ray;

pub use proximity::{Closest, Location, Sides, Sweep};
pub use ray::{Footprint, Hit, Patch, SurfaceHit};

use crate::bvh::{Kind, Tree};
use crate::math::{Bounds, Point, Transform, sqrt};
use crate::view::MAX_COORDINATE;
use crate::{Error, ErrorKind, Result};
use glam::{DMat3, DVec3};

/// A relative error that covers the roundings in `f64` on the way to a point or a distance.
const SLOP: f64 = 64.0 * f64::EPSILON;

/// A tree, placed in the world. Any number of instances may share one tree.
///
/// ```
/// use hewn_kernel::bvh::{Elements, Quality, Tree};
/// use hewn_kernel::math::{Point, Ray, Transform, Vector};
/// use hewn_kernel::{memory::Arena, query::Instance, view::Coords, view::Mesh};
///
/// let mut block = [core::mem::MaybeUninit::uninit(); 2048];
/// let corners = [[0.0f32, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0]];
/// let triangles = Elements::Triangles(Mesh::soup(Coords::new(&corners))?);
/// let tree = Tree::build(&triangles, Quality::High, &mut Arena::new(&mut block))?;
///
/// let raised = Transform::translate(Vector::Z)?;
/// let instance = Instance::new(&tree, Some(&raised));
/// let above = Point::new(1.0, 1.0, 3.0);
/// assert_eq!(instance.first_hit(&Ray::new(above, -Vector::Z))?.map(|hit| hit.t), Some(2.0));
/// assert_eq!(instance.closest_point(above, 5.0)?.map(|near| near.distance), Some(2.0));
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Instance<'t> {
    tree: &'t Tree<'t>,
    transform: Option<&'t Transform>,
}

impl<'t> Instance<'t> {
    /// `tree` moved by `transform`, which may scale, shear and mirror, or else where it was built.
    #[inline]
    pub fn new(tree: &'t Tree<'t>, transform: Option<&'t Transform>) -> Self {
        Self { tree, transform }
    }

    /// A box around the instance.
    pub fn bounds(&self) -> Bounds {
        let bounds = self.tree.bounds();
        self.transform.map_or(bounds, |&transform| transform * bounds)
    }

    #[inline(always)]
    fn in_world(&self, point: DVec3) -> DVec3 {
        self.transform.map_or(point, |transform| transform.affine().transform_point3(point))
    }

    #[inline(always)]
    fn in_tree(&self, point: DVec3) -> DVec3 {
        self.transform.map_or(point, |transform| (transform.inverse() * Point(point)).0)
    }

    /// No length in the world is more than so many times longer in the tree.
    #[inline]
    fn stretch(&self) -> f64 {
        self.transform.map_or(1.0, |transform| stretch(&transform.inverse().affine().matrix3))
    }

    /// The largest number on the way from a corner in the tree to the world.
    #[inline]
    fn magnitude(&self) -> f64 {
        let own = self.tree.local().magnitude;
        self.transform.map(Transform::affine).map_or(own, |affine| {
            (affine.matrix3.abs() * DVec3::splat(own) + affine.translation.abs()).max_element()
        })
    }

    /// How far rounding can have moved `point` or a corner, in the world.
    #[inline]
    fn rounding(&self, point: DVec3) -> f64 {
        SLOP * (self.magnitude() + point.abs().max_element())
    }

    /// Checks that the transform keeps the instance within the limit on coordinates.
    #[inline]
    fn check(&self) -> Result<()> {
        if self.transform.is_some() && self.magnitude() > MAX_COORDINATE {
            return Err(BEYOND_LIMIT.about("transform"));
        }
        Ok(())
    }

    #[inline]
    fn require(&self, kinds: &[Kind], reason: &'static str) -> Result<()> {
        let unsupported = Error::new(ErrorKind::Unsupported, reason).about("tree");
        kinds.contains(&self.tree.kind()).then_some(()).ok_or(unsupported)
    }
}

impl<'t> From<&'t Tree<'t>> for Instance<'t> {
    #[inline]
    fn from(tree: &'t Tree<'t>) -> Self {
        Self::new(tree, None)
    }
}

const BEYOND_LIMIT: Error = Error::new(ErrorKind::TooLarge, "a coordinate is beyond 1e60");

/// The argument `name`, if it is within the limit on coordinates.
#[inline(always)]
pub fn checked_point(name: &'static str, point: Point) -> Result<DVec3> {
    match point.0.abs().cmple(DVec3::splat(MAX_COORDINATE)).all() {
        true => Ok(point.0),
        false if point.0.is_finite() => Err(BEYOND_LIMIT.about(name)),
        false => Err(Error::not_finite(name)),
    }
}

/// The argument `name`, if it is a distance. It may be infinite.
#[inline]
fn checked_distance(name: &'static str, distance: f64) -> Result<f64> {
    (distance >= 0.0).then_some(distance).ok_or(Error::invalid(name, "is negative or NaN"))
}

/// A bound on how much `matrix` lengthens a vector. It is tight for rotations with any scales.
fn stretch(matrix: &DMat3) -> f64 {
    let largest_row = |gram: DMat3| (gram.abs() * DVec3::ONE).max_element();
    let (matrix, transpose) = (*matrix, matrix.transpose());
    sqrt(largest_row(transpose * matrix).min(largest_row(matrix * transpose))) * (1.0 + SLOP)
}

/// `vector` with length 1, or zero.
#[inline]
fn unit(vector: DVec3) -> DVec3 {
    let square = vector.length_squared();
    match square.is_normal() {
        true => vector / sqrt(square),
        false => crate::math::Vector(vector).try_normalize().unwrap_or_default().0,
    }
}
