//! The contact of two points, segments or triangles.

use super::intersect::intersect;
use crate::math::{Normal, Point};
use crate::query::element::{Element, across};
use crate::query::unit;
use crate::shape::Contact;
use crate::shape::closest::{Spot, closer, edge, face_normal, point_triangle, segment_segment};
use glam::DVec3;

type Triangle = [DVec3; 3];

/// Below this, a direction is as much along one face's normal as the other's, so either way will do.
const UNDECIDED: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Tolerances {
    /// The widest gap that is a contact.
    pub margin: f64,
    /// The widest gap that has no direction.
    pub rounding: f64,
}

pub(super) fn between(a: &Element<'_>, b: &Element<'_>, within: Tolerances) -> Option<Contact> {
    let (first, second) = (a.face(0), b.face(0));
    let parting = || part(first, second, [a.normal(0), b.normal(0)], within.rounding);
    let ([on_first, on_second], normal, depth) = if intersect(first, second) {
        let (normal, depth) = parting();
        (closest(first.map(|corner| corner + normal * depth), second), normal, depth.max(0.0))
    } else {
        let (spots, distance) =
            (within.margin > 0.0).then(|| gap(first, second, within.margin))??;
        let has_direction = distance > within.rounding;
        let normal =
            if has_direction { unit(spots[0].point - spots[1].point) } else { parting().0 };
        (spots, normal, 0.0 - distance)
    };
    let weights = [(a, on_first), (b, on_second)].map(|(element, spot)| {
        let [u, v, w, _] = element.corner_weights(0, spot.weights);
        [u, v, w]
    });
    let [_, u, v] = on_first.weights;
    let point = first[0] + (first[1] - first[0]) * u + (first[2] - first[0]) * v;
    let elements = [a.index(), b.index()];
    Some(Contact { point: Point(point), normal: Normal(normal), depth, weights, elements })
}

/// The closest points of triangles that do not meet, and their distance, if it is within `margin`.
pub(super) fn gap(a: Triangle, b: Triangle, margin: f64) -> Option<([Spot; 2], f64)> {
    let centres = (a[0] - b[0]) + (a[1] - b[1]) + (a[2] - b[2]);
    let is_clear_along = |axis: DVec3| {
        let [forwards, backwards] = overlaps(a, b, axis);
        let clearance = -forwards.min(backwards);
        clearance > 0.0 && clearance * 0.999 > margin * axis.length()
    };
    if is_clear_along(centres) || is_clear_along(face_normal(a)) || is_clear_along(face_normal(b)) {
        return None;
    }
    let spots = closest(a, b);
    let distance = spots[0].point.distance(spots[1].point);
    (distance <= margin).then_some((spots, distance))
}

/// The closest points of triangles that at most touch.
fn closest(a: Triangle, b: Triangle) -> [Spot; 2] {
    let corner = |corners: &Triangle, index| Spot::along(edge(corners, index), 0.0).on_edge(index);
    let mut best = [corner(&a, 0), corner(&b, 0)];
    for i in 0..3 {
        best = closer(best, [corner(&a, i), point_triangle(a[i], b)]);
        best = closer(best, [point_triangle(b[i], a), corner(&b, i)]);
        for j in 0..3 {
            let [on_a, on_b] = segment_segment(edge(&a, i), edge(&b, j));
            best = closer(best, [on_a.on_edge(i), on_b.on_edge(j)]);
        }
    }
    best
}

/// How far `a` must move along `axis` to be clear of `b`, and how far against it.
#[inline(always)]
fn overlaps(a: Triangle, b: Triangle, axis: DVec3) -> [f64; 2] {
    let along = |[p, q, r]: Triangle| {
        DVec3::new(axis.dot(p - b[0]), axis.dot(q - b[0]), axis.dot(r - b[0]))
    };
    let (a, b) = (along(a), along(b));
    [b.max_element() - a.min_element(), a.max_element() - b.min_element()]
}

/// The direction in which `a` is soonest clear of `b`, and how far that is.
///
/// Each axis is taken the way that moves `a` out of the front of `b` and `b` out of the front of
/// `a`. Where depths are level to within `rounding`, the axis that does so best wins.
fn part(a: Triangle, b: Triangle, [a_normal, b_normal]: [DVec3; 2], rounding: f64) -> (DVec3, f64) {
    let sides = |[p, q, r]: Triangle| [q - p, r - q, p - r];
    let (a_sides, b_sides) = (sides(a), sides(b));
    let longest = a_sides.into_iter().chain(b_sides).fold(DVec3::ZERO, |longest, side| {
        if side.length_squared() > longest.length_squared() { side } else { longest }
    });
    let of_edges = a_sides.into_iter().flat_map(|side| b_sides.map(|other| side.cross(other)));
    let in_plane = [(a_sides, a_normal), (b_sides, b_normal)]
        .into_iter()
        .flat_map(|(sides, normal)| sides.map(|side| side.cross(normal)));

    let axes = [b_normal, a_normal].into_iter().chain(of_edges).chain(in_plane).map(unit);
    let ways: heapless::Vec<_, 34> = axes
        .filter(|&axis| axis != DVec3::ZERO)
        .flat_map(|axis| [axis, -axis].into_iter().zip(overlaps(a, b, axis)))
        .collect();

    let (mut least, mut best) = (f64::INFINITY, None);
    for &(way, depth) in &ways {
        let (out_of_b, out_of_a) = (way.dot(b_normal), -way.dot(a_normal));
        let cost = depth - rounding * out_of_a.min(out_of_b);
        if out_of_a + out_of_b > -UNDECIDED && cost < least {
            (least, best) = (cost, Some(way));
        }
    }
    let Some(normal) = best else { return (across(longest), 0.0) };
    // On the way, an axis that was passed over may part them sooner.
    let ahead = ways.iter().map(|&(way, depth)| (way.dot(normal), depth));
    let travels = ahead.filter(|&(rate, _)| rate > UNDECIDED).map(|(rate, depth)| depth / rate);
    (normal, travels.fold(f64::INFINITY, f64::min))
}
