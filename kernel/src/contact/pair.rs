//! Shapes against each other.

use super::simplex_shape;
use crate::math::{Point, Vector};
use crate::shape::{Contact, Shape, ShapeKind};
use crate::{Error, ErrorKind, Result};
use glam::{DMat3, DVec3};

/// The contact of two shapes, if they are within `margin`.
///
/// A sphere or capsule meets any shape, and a half-plane any but another. Other pairs are
/// [`Unsupported`](ErrorKind::Unsupported).
#[inline(always)]
pub fn shape_shape(first: &Shape, second: &Shape, margin: f64) -> Result<Option<Contact>> {
    check_pair(first.kind(), second.kind())?;
    let is_swapped = simplicity(first.kind()) < simplicity(second.kind());
    let (simple, other) = if is_swapped { (second, first) } else { (first, second) };
    let contact = core_shape(simple, other, margin);
    Ok(if is_swapped { contact.map(|contact| contact.swapped()) } else { contact })
}

/// Whether two boxes, or two shapes that [`shape_shape`] takes, share a point.
pub fn shapes_overlap(first: &Shape, second: &Shape) -> Result<bool> {
    match (first.kind(), second.kind()) {
        (ShapeKind::Box, ShapeKind::Box) => Ok(boxes_overlap(first, second)),
        _ => shape_shape(first, second, 0.0).map(|contact| contact.is_some()),
    }
}

/// Checks that [`shape_shape`] takes shapes of these kinds.
#[inline(always)]
fn check_pair(first: ShapeKind, second: ShapeKind) -> Result<()> {
    let is_round = |kind| matches!(kind, ShapeKind::Sphere | ShapeKind::Capsule);
    let one_is_plane = (first == ShapeKind::HalfPlane) != (second == ShapeKind::HalfPlane);
    let reason = "two shapes need a sphere, a capsule or just one half-plane among them";
    let is_supported = is_round(first) || is_round(second) || one_is_plane;
    is_supported.then_some(()).ok_or(Error::new(ErrorKind::Unsupported, reason))
}

/// The simpler shape of a pair is the one that a point or segment stands in for.
#[inline(always)]
fn simplicity(kind: ShapeKind) -> u8 {
    match kind {
        ShapeKind::HalfPlane => 0,
        ShapeKind::Cylinder | ShapeKind::Box => 1,
        ShapeKind::Capsule => 2,
        ShapeKind::Sphere => 3,
    }
}

/// Tests a sphere's centre, a capsule's axis, or the lowest point of a shape over a half-plane.
#[inline(always)]
fn core_shape(simple: &Shape, other: &Shape, margin: f64) -> Option<Contact> {
    let (centre, frame, size) = (simple.centre(), simple.frame(), simple.half_size().0);
    let (contact, radius) = match simple.kind() {
        ShapeKind::Sphere => (simplex_shape([centre], other, margin + size.x)?, size.x),
        ShapeKind::Capsule => {
            let axis = [centre - frame.z * size.z, centre + frame.z * size.z];
            (simplex_shape(axis, other, margin + size.x)?, size.x)
        }
        _ => {
            let lowest = simple.support(frame.to_local(-other.frame().z).0);
            (simplex_shape([centre + frame.to_world(Vector(lowest))], other, margin)?, 0.0)
        }
    };
    let point = Point(contact.point.0 - contact.normal.0 * radius);
    Some(Contact { point, depth: contact.depth + radius, weights: [[0.0; 3]; 2], ..contact })
}

/// Whether none of the 15 axes from the boxes' faces and edges parts them.
fn boxes_overlap(first: &Shape, second: &Shape) -> bool {
    let frame = second.frame();
    let sides = [frame.x, frame.y, frame.z].map(|side| first.frame().to_local(side).0);
    let to_second = DMat3::from_cols(sides[0], sides[1], sides[2]).transpose();
    let offset = first.local(second.centre().0);
    let overlap_along = |axis: DVec3| {
        let reach = first.half_size().0.dot(axis.abs())
            + second.half_size().0.dot((to_second * axis).abs());
        offset.dot(axis).abs() <= reach * (1.0 + 8.0 * f64::EPSILON)
    };
    DVec3::AXES.into_iter().chain(sides).all(overlap_along)
        && sides
            .iter()
            .all(|side| DVec3::AXES.map(|own| side.cross(own)).into_iter().all(overlap_along))
}
