//! Brute-force measures of a surface.

use crate::Surface;
use glam::DVec3;
use std::collections::HashMap;

impl Surface {
    /// The sum of the triangles' areas.
    pub fn area(&self) -> f64 {
        self.corners().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    /// The signed volume, which is positive for a closed, outward surface.
    pub fn volume(&self) -> f64 {
        let origin = self.positions.first().map_or(DVec3::ZERO, |&first| first.into());
        self.corners().map(|[a, b, c]| (a - origin).dot((b - a).cross(c - a)) / 6.0).sum()
    }

    /// How often each edge is used forwards and backwards, by its lower and higher vertex.
    pub fn edge_uses(&self) -> HashMap<[u32; 2], [u32; 2]> {
        let mut uses = HashMap::<_, [u32; 2]>::new();
        for (from, to) in self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            uses.entry([from.min(to), from.max(to)]).or_default()[usize::from(from > to)] += 1;
        }
        uses
    }

    /// Whether each edge is used as often forwards as backwards.
    pub fn is_closed(&self) -> bool {
        self.edge_uses().values().all(|[forwards, backwards]| forwards == backwards)
    }

    /// Whether each edge is used exactly once each way.
    pub fn is_closed_manifold(&self) -> bool {
        self.edge_uses().values().all(|&uses| uses == [1, 1])
    }

    /// The distance from `point` to the nearest triangle.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.corners()
            .map(|corners| distance_to_triangle(point, corners))
            .fold(f64::INFINITY, f64::min)
    }

    /// The generalised winding number at `point`: 1 inside a solid and 0 outside.
    pub fn winding(&self, point: DVec3) -> f64 {
        let half_solid_angle = |corners: [DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize());
            a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        self.corners().map(half_solid_angle).sum::<f64>() / std::f64::consts::TAU
    }
}

/// The distance from `point` to a triangle, which may have no area.
pub fn distance_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let sides = [(a, b), (b, c), (c, a)];
    let length = |k: usize| sides[k % 3].0.distance_squared(sides[k % 3].1);
    let longest = (0..3).find(|&k| length(k) >= length(k + 1).max(length(k + 2))).unwrap_or(0);
    // Rounding tilts the normal of a sliver, but this one only about the sliver's length.
    let along = (sides[longest].1 - sides[longest].0).normalize_or_zero();
    let normal = (b - a).cross(c - a).reject_from_normalized(along);
    if sides.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs() / normal.length();
    }
    let to_side = |(from, to): (DVec3, DVec3)| {
        let t = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        ((point - from) - (to - from) * t.clamp(0.0, 1.0)).length()
    };
    sides.map(to_side).into_iter().fold(f64::INFINITY, f64::min)
}
