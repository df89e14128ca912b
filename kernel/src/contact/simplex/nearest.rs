//! The point of a simplex that is nearest to a shape.

use super::{edges, magnitude};
use crate::shape::closest::*;
use crate::shape::{Shape, ShapeKind, polar};
use glam::DVec3;

/// The point of a segment or triangle that is nearest to a sphere's centre, to a capsule's axis,
/// or to a box or cylinder that it is outside.
#[inline(always)]
pub(super) fn nearest<const N: usize>(corners: &[DVec3; N], shape: &Shape) -> Spot {
    let tip = DVec3::Z * shape.half_size().0.z;
    match (shape.kind(), &corners[..]) {
        (ShapeKind::Sphere, &[a, b]) => point_segment(DVec3::ZERO, [a, b]),
        (ShapeKind::Sphere, &[a, b, c]) => point_triangle(DVec3::ZERO, [a, b, c]),
        (ShapeKind::Capsule, &[a, b]) => segment_segment([-tip, tip], [a, b])[1],
        (ShapeKind::Capsule, &[a, b, c]) => segment_triangle([-tip, tip], [a, b, c])[1],
        _ => nearest_to_edged(corners, shape),
    }
}

/// It is on an edge, or else facing the part of the shape that reaches farthest towards the face.
fn nearest_to_edged<const N: usize>(corners: &[DVec3; N], shape: &Shape) -> Spot {
    let on_face = <[DVec3; 3]>::try_from(&corners[..]).ok().map(|triangle| {
        let normal = polar(face_normal(triangle)).1;
        let towards = if normal.dot(triangle[0]) < 0.0 { -normal } else { normal };
        point_triangle(shape.support(towards), triangle)
    });
    let on_edges = edges(corners).enumerate().map(|(k, ends)| along_edge(ends, shape).on_edge(k));
    let mut best = (f64::INFINITY, Spot::along(edge(corners, 0), 0.0));
    for spot in on_face.into_iter().chain(on_edges) {
        let distance = shape.field(spot.point).0;
        if distance < best.0 {
            best = (distance, spot);
        }
    }
    best.1
}

/// The squared distance is convex along a segment, so its slope crosses zero once. Secant steps
/// find that place at once where the slope is straight, and halving steps bound the work.
fn along_edge(ends: [DVec3; 2], shape: &Shape) -> Spot {
    let step = ends[1] - ends[0];
    let slope_at = |t: f64| {
        let (distance, normal) = shape.field(Spot::along(ends, t).point);
        (t, distance.max(0.0) * normal.dot(step))
    };
    let (mut low, mut high) = (slope_at(0.0), slope_at(1.0));
    if low.1 >= 0.0 || high.1 <= 0.0 {
        return Spot::along(ends, f64::from(low.1 < 0.0));
    }
    let level = f64::EPSILON * magnitude(&ends) * step.abs().element_sum();
    for round in 0..104 {
        let share = if round % 2 == 0 { low.1 / (low.1 - high.1) } else { 0.5 };
        let middle = slope_at(low.0 + (high.0 - low.0) * share);
        if middle.1.abs() <= level {
            return Spot::along(ends, middle.0);
        }
        *(if middle.1 < 0.0 { &mut low } else { &mut high }) = middle;
    }
    Spot::along(ends, low.0)
}
