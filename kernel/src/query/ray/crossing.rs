//! The watertight test of a ray against a triangle.
//!
//! The corners are projected along the ray, each by itself, so all the triangles round a vertex see
//! it at one place. Exact signs in that plane then leave no gap between them.

use crate::bvh::power_of_two_below;
use crate::math::Ray;
use crate::math::predicates::{orient2d, orient3d};
use glam::{DVec2, DVec3};

/// Where a ray meets a triangle or its border.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub t: f64,
    pub u: f64,
    pub v: f64,
    /// Whether it comes from the side from which the corners turn anticlockwise.
    pub enters: bool,
    /// Whether it would still meet the triangle if it were moved aside by next to nothing.
    pub counts: bool,
}

/// The view along a ray.
pub(super) struct Sight {
    origin: DVec3,
    axes: [usize; 3],
    /// The direction in the order of `axes`, scaled exactly to about length 1.
    heading: DVec3,
    /// The direction along the main axis.
    speed: f64,
    t_min: f64,
    pub t_max: f64,
}

/// The axes in their cyclic order, ending with that along which `ray` runs most.
#[inline(always)]
pub(super) fn axes(ray: &Ray) -> [usize; 3] {
    let DVec3 { x, y, z } = ray.direction.0.abs();
    // Without branches, which random rays would make unpredictable.
    let is_z = usize::from((z > x) & (z > y));
    let main = 2 * is_z + (usize::from(y > x) & (is_z ^ 1));
    [(0b00_10_01 >> (2 * main) & 3).min(2), (0b01_00_10 >> (2 * main) & 3).min(2), main.min(2)]
}

#[inline(always)]
fn reordered(vector: DVec3, axes: [usize; 3]) -> DVec3 {
    let vector = vector.to_array();
    DVec3::new(vector[axes[0]], vector[axes[1]], vector[axes[2]])
}

impl Sight {
    #[inline(always)]
    pub fn new(ray: &Ray) -> Self {
        let axes = axes(ray);
        let step = reordered(ray.direction.0, axes);
        let heading = step * power_of_two_below(step.z).recip();
        Self {
            origin: ray.origin.0,
            axes,
            heading,
            speed: step.z,
            t_min: ray.t_min,
            t_max: ray.t_max,
        }
    }

    /// `None` for a miss, which a ray in the triangle's plane always is.
    #[inline(always)]
    pub fn crossing(&self, corners: [DVec3; 3]) -> Option<Crossing> {
        let ((a, az), (b, bz), (c, cz)) =
            (self.project(corners[0]), self.project(corners[1]), self.project(corners[2]));
        let side = |from, to| orient2d(from, to, DVec2::ZERO);
        let (areas, depths) =
            (DVec3::new(side(b, c), side(c, a), side(a, b)), DVec3::new(az, bz, cz));
        let area = areas.element_sum();
        let weights = areas * area.recip();
        if !(areas * area.signum()).cmpge(DVec3::ZERO).all() || !weights.is_finite() {
            return None;
        }
        let enters = (area < 0.0) == (self.speed > 0.0);
        let mut t = weights.dot(depths) / self.speed;
        if (depths.min_element() <= 0.0) & (depths.max_element() >= 0.0) {
            t = self.with_exact_sign(t, corners, enters);
        }
        let owns = |part: f64, from: DVec2, to: DVec2| {
            part != 0.0 || ((from.y, to.x) > (to.y, from.x)) == (area > 0.0)
        };
        let counts = owns(areas.x, b, c) && owns(areas.y, c, a) && owns(areas.z, a, b);
        let (u, v) = (weights.y.abs(), weights.z.abs());
        (self.t_min <= t && t <= self.t_max).then_some(Crossing { t, u, v, enters, counts })
    }

    /// Where a corner is seen, and its depth. Nothing is divided, so round numbers stay exact.
    #[inline(always)]
    fn project(&self, corner: DVec3) -> (DVec2, f64) {
        let offset = reordered(corner - self.origin, self.axes);
        (offset.truncate() * self.heading.z - self.heading.truncate() * offset.z, offset.z)
    }

    /// Rounding must not move a triangle from just behind the origin to just ahead of it.
    fn with_exact_sign(&self, t: f64, [a, b, c]: [DVec3; 3], enters: bool) -> f64 {
        match orient3d(a, b, c, self.origin) {
            0.0 => 0.0,
            height if (height > 0.0) == enters => t.max(f64::MIN_POSITIVE),
            _ => t.min(-f64::MIN_POSITIVE),
        }
    }
}
