//! The closest points of points, segments and triangles.
//!
//! Any segment may have no length and any triangle no area. Directions are made perpendicular
//! before they are multiplied, so distances stay right to rounding error on slivers and on nearly
//! parallel segments.

use glam::DVec3;

/// A point of a segment or triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// Where it is.
    pub point: DVec3,
    /// The weight of each corner. None is negative, and the third is 0 on a segment.
    pub weights: [f64; 3],
}

/// The smallest part of a simplex that holds a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The corner with this number.
    Vertex(u8),
    /// The edge from the corner with this number to the next.
    Edge(u8),
    /// The inside of the triangle.
    Face,
}

impl Spot {
    /// The corner, edge or face that the point is in.
    #[inline]
    pub fn feature(&self) -> Feature {
        match self.weights.map(|weight| weight > 0.0) {
            [true, true, true] => Feature::Face,
            [true, true, false] => Feature::Edge(0),
            [false, true, true] => Feature::Edge(1),
            [true, false, true] => Feature::Edge(2),
            [_, false, false] => Feature::Vertex(0),
            [false, true, false] => Feature::Vertex(1),
            [false, false, true] => Feature::Vertex(2),
        }
    }

    /// The point a fraction `t` of the way along a segment. The ends are exact.
    #[inline(always)]
    pub(crate) fn along([a, b]: [DVec3; 2], t: f64) -> Self {
        Self { point: if t == 1.0 { b } else { a + (b - a) * t }, weights: [1.0 - t, t, 0.0] }
    }

    /// A spot of the triangle's `edge`, as a spot of the triangle.
    #[inline(always)]
    pub(crate) fn on_edge(self, edge: usize) -> Self {
        let [from, to, _] = self.weights;
        let weights = match edge {
            0 => [from, to, 0.0],
            1 => [0.0, from, to],
            _ => [to, 0.0, from],
        };
        Self { weights, ..self }
    }
}

/// The ends of the edge that starts at the corner `index`.
#[inline(always)]
pub(crate) fn edge<const N: usize>(corners: &[DVec3; N], index: usize) -> [DVec3; 2] {
    [corners[index], corners[(index + 1) % N]]
}

/// A normal of any length that stays perpendicular to a sliver. It may be zero.
#[inline(always)]
pub(crate) fn face_normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(Line::along(b - a).across(c - a))
}

/// The point of a segment that is closest to `point`.
#[inline(always)]
pub fn point_segment(point: DVec3, segment: [DVec3; 2]) -> Spot {
    let step = segment[1] - segment[0];
    Spot::along(segment, fraction((point - segment[0]).dot(step), step.length_squared()))
}

/// The point of a triangle that is closest to `point`.
#[inline]
pub fn point_triangle(point: DVec3, triangle: [DVec3; 3]) -> Spot {
    let [a, b, c] = triangle;
    let (base, side, offset) = (Line::along(b - a), c - a, point - a);
    let height = base.across(side);
    let v = base.across(offset).dot(height) / height.length_squared();
    let u = base.steps(offset) - v * base.steps(side);
    let w = 1.0 - u - v;
    // With no area the weights are NaN, or the base is a point, and every edge is a candidate.
    let is_within = [v, w, u].map(|weight| weight >= 0.0 && base.inverse_square > 0.0);
    if is_within == [true; 3] {
        return Spot { point: a + base.step * u + side * v, weights: [w, u, v] };
    }
    let mut best = (f64::INFINITY, Spot::along([a, b], 0.0));
    for (index, &is_within) in is_within.iter().enumerate() {
        if !is_within {
            let spot = point_segment(point, edge(&triangle, index));
            let square = spot.point.distance_squared(point);
            if square < best.0 {
                best = (square, spot.on_edge(index));
            }
        }
    }
    best.1
}

/// The closest points of two segments, in their order.
#[inline]
pub fn segment_segment(first: [DVec3; 2], second: [DVec3; 2]) -> [Spot; 2] {
    let line = Line::along(first[1] - first[0]);
    let drift = line.across(second[1] - second[0]);
    let t = fraction(line.across(first[0] - second[0]).dot(drift), drift.length_squared());
    let on_first = point_segment(Spot::along(second, t).point, first);
    [on_first, point_segment(on_first.point, second)]
}

/// The closest points of a segment and a triangle, in that order. They are equal where the
/// segment passes through the inside of the triangle.
pub fn segment_triangle(segment: [DVec3; 2], triangle: [DVec3; 3]) -> [Spot; 2] {
    let over_face = |t: f64| {
        let spot = Spot::along(segment, t);
        [spot, point_triangle(spot.point, triangle)]
    };
    let normal = face_normal(triangle);
    let [from, to] = segment.map(|end| (end - triangle[0]).dot(normal));
    let crosses = from.min(to) < 0.0 && from.max(to) > 0.0;
    // Only the part of the segment that is nearest to the plane can be nearest to the face.
    let best =
        over_face(if crosses { from / (from - to) } else { f64::from(to.abs() < from.abs()) });
    match best[1].feature() {
        Feature::Face if crosses => [Spot { point: best[1].point, ..best[0] }, best[1]],
        Feature::Face if from != to => best,
        _ => (0..3).fold(best, |best, index| {
            let [on_segment, on_edge] = segment_segment(segment, edge(&triangle, index));
            closer(best, [on_segment, on_edge.on_edge(index)])
        }),
    }
}

/// Whichever pair is closer together. The first wins a tie.
#[inline(always)]
pub(crate) fn closer(first: [Spot; 2], second: [Spot; 2]) -> [Spot; 2] {
    let square = |[a, b]: &[Spot; 2]| a.point.distance_squared(b.point);
    if square(&second) < square(&first) { second } else { first }
}

/// `part / whole` within 0 and 1. It is 0 if both are.
#[inline(always)]
fn fraction(part: f64, whole: f64) -> f64 {
    let ratio = part / whole;
    let ratio = if ratio > 0.0 { ratio } else { 0.0 };
    if ratio < 1.0 { ratio } else { 1.0 }
}

/// A direction to split vectors along. With no length, all of a vector is across it.
#[derive(Clone, Copy)]
struct Line {
    step: DVec3,
    inverse_square: f64,
}

impl Line {
    #[inline(always)]
    fn along(step: DVec3) -> Self {
        let square = step.length_squared();
        Self { step, inverse_square: if square >= f64::MIN_POSITIVE { 1.0 / square } else { 0.0 } }
    }

    #[inline(always)]
    fn steps(self, vector: DVec3) -> f64 {
        vector.dot(self.step) * self.inverse_square
    }

    #[inline(always)]
    fn across(self, vector: DVec3) -> DVec3 {
        vector - self.step * self.steps(vector)
    }
}
