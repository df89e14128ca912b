//! A whole mesh against a shape.

use super::simplex_shape;
use crate::bvh::{Kind, Member, Tree};
use crate::math::{Bounds, Point, Transform};
use crate::shape::{Contact, Shape, ShapeKind};
use crate::{Error, ErrorKind, NONE, Result};

/// Visits the contact of each point, segment or triangle of `tree` that is within `margin` of
/// `shape`, until `visit` fails.
///
/// `transform` places the tree in the world, and may scale, shear and mirror it. The order is the
/// tree's own. At worst it tests every element once.
pub fn mesh_shape(
    tree: &Tree<'_>,
    transform: Option<&Transform>,
    shape: &Shape,
    margin: f64,
    visit: impl FnMut(Contact) -> Result<()>,
) -> Result<()> {
    if margin.is_nan() {
        return Err(Error::not_finite("margin"));
    }
    match tree.kind() {
        Kind::Points => each_contact::<1>(tree, transform, shape, margin, visit),
        Kind::Segments => each_contact::<2>(tree, transform, shape, margin, visit),
        Kind::Triangles => each_contact::<3>(tree, transform, shape, margin, visit),
        Kind::Tetrahedra | Kind::Boxes => {
            let reason = "only points, segments and triangles make contacts";
            Err(Error::new(ErrorKind::Unsupported, reason).about("tree"))
        }
    }
}

fn each_contact<const N: usize>(
    tree: &Tree<'_>,
    transform: Option<&Transform>,
    shape: &Shape,
    margin: f64,
    mut visit: impl FnMut(Contact) -> Result<()>,
) -> Result<()> {
    let mut test = |member: Member<'_>| {
        let corners = member.corners::<N>().map(Point);
        let corners = transform.map_or(corners, |&transform| corners.map(|at| transform * at));
        simplex_shape(corners, shape, margin)
            .map_or(Ok(()), |found| visit(Contact { elements: [member.element(), NONE], ..found }))
    };
    let region = shape.bounds().expanded(margin.max(0.0));
    let is_near = |node: &Bounds| node.overlaps(&region) && least_gap(node, shape) <= margin;
    match transform {
        Some(&transform) => tree.search(|node| is_near(&(transform * *node)), test),
        // Only a sphere is sure to fill much of its box.
        None if shape.kind() == ShapeKind::Sphere => tree.near(&region, &mut test),
        None => tree.search(is_near, test),
    }
}

/// The gap between `bounds` and the plane that touches the shape nearest to their centre.
#[inline]
fn least_gap(bounds: &Bounds, shape: &Shape) -> f64 {
    let half_size = (bounds.max - bounds.min) * 0.5;
    let surface = shape.closest_point(bounds.min + half_size);
    surface.distance - surface.normal.0.abs().dot(half_size.0)
}
