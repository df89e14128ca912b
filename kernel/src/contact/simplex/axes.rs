//! The direction in which a simplex and a shape are farthest apart, or overlap least.

use crate::shape::closest::face_normal;
use crate::shape::{Shape, ShapeKind, polar};
use glam::{DVec2, DVec3};

/// A unit direction from a shape to a simplex, and the gap between the two along it.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub normal: DVec3,
    pub gap: f64,
}

impl Axis {
    /// The best axis for a single point.
    #[inline(always)]
    pub fn at(point: DVec3, shape: &Shape) -> Self {
        let (gap, normal) = shape.field(point);
        Self { normal, gap }
    }
}

/// The best of the axes that a pair of features can give, or any whose gap exceeds `enough`.
///
/// It is the best of all directions where the two overlap, and has a positive gap where they do
/// not, unless a corner is nearest to a cylinder's rim.
pub(super) fn widest_gap<const N: usize>(corners: &[DVec3; N], shape: &Shape, enough: f64) -> Axis {
    let best = Axis { normal: DVec3::Z, gap: f64::NEG_INFINITY };
    let mut search = Search { corners, shape, best };
    if let [a, b, c] = corners[..] {
        search.try_both_ways(face_normal([a, b, c]));
    }
    let is_cylinder = shape.kind() == ShapeKind::Cylinder;
    let sides = if is_cylinder { &[DVec3::Z][..] } else { &DVec3::AXES };
    sides.iter().for_each(|&side| search.try_both_ways(side));
    if is_cylinder {
        corners.iter().for_each(|corner| search.try_both_ways(corner.with_z(0.0)));
    }
    for [from, to] in super::edges(corners) {
        if search.best.gap > enough {
            break;
        }
        sides.iter().for_each(|&side| search.try_both_ways((to - from).cross(side)));
        if is_cylinder {
            search.try_rims(from, polar(to - from).1);
        }
    }
    search.best
}

struct Search<'a, const N: usize> {
    corners: &'a [DVec3; N],
    shape: &'a Shape,
    best: Axis,
}

impl<const N: usize> Search<'_, N> {
    /// Any direction gives a true gap, so one that is only rounding error does no harm.
    #[inline(always)]
    fn try_both_ways(&mut self, direction: DVec3) {
        let normal = polar(direction).1;
        let heights = self.corners.map(|corner| corner.dot(normal));
        let low = heights.into_iter().fold(heights[0], |a, b| if b < a { b } else { a });
        let high = heights.into_iter().fold(heights[0], |a, b| if b > a { b } else { a });
        let gap = (if low >= -high { low } else { -high }) - self.shape.reach(normal);
        if gap > self.best.gap {
            self.best = Axis { normal: if low >= -high { normal } else { -normal }, gap };
        }
    }

    /// Tries the normals from a cylinder's rims to the line through `point` along the unit `step`.
    /// Seen along the line, each rim is an ellipse.
    fn try_rims(&mut self, point: DVec3, step: DVec3) {
        let size = self.shape.half_size().0;
        let major = polar(DVec3::Z.cross(step)).1;
        let major = if major.dot(point) < 0.0 { -major } else { major };
        let radii = DVec2::new(size.x, size.x * step.z.abs());
        for minor in [step.cross(major), major.cross(step)] {
            let seen = DVec2::new(point.dot(major), point.dot(minor) - size.z * minor.z.abs());
            if let Some(normal) = ellipse_normal(radii, seen) {
                self.try_both_ways(major * normal.x + minor * normal.y);
            }
        }
    }
}

/// The normal of an ellipse's first quadrant where it comes locally nearest to `point`, if it does.
///
/// Each step points from the centre of curvature to `point`. That is Newton's method on a concave
/// function, so from the minor axis it closes in on the answer from one side.
fn ellipse_normal(radii: DVec2, point: DVec2) -> Option<DVec2> {
    let squares = radii * radii;
    let mut normal = DVec2::new(1e-12, 1.0);
    for _ in 0..24 {
        let angle = (normal * radii).normalize_or_zero();
        let evolute =
            angle * angle * angle * (squares.x - squares.y) / radii.max(DVec2::splat(1e-150));
        let next = DVec2::new(point.x - evolute.x, point.y + evolute.y).try_normalize()?;
        if next.x <= 0.0 || next.y < 0.0 {
            return (next.y > 0.0).then_some(DVec2::Y);
        }
        if next.distance_squared(normal) < 1e-20 && next.x < 2.0 * normal.x {
            return Some(next);
        }
        normal = next;
    }
    Some(normal)
}
