//! Rays and ray differentials.

use super::{Point, Vector};
use bytemuck::{Pod, Zeroable};

/// The points `origin + t * direction` for `t` from `t_min` to `t_max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Ray {
    /// The point at `t = 0`.
    pub origin: Point,
    /// The step for each unit of `t`. It may have any length.
    pub direction: Vector,
    /// Where the ray starts.
    pub t_min: f64,
    /// Where the ray ends.
    pub t_max: f64,
    /// The moment at which the ray is cast. Hewn carries it for the host.
    pub time: f64,
}

impl Ray {
    /// The ray from `origin` to infinity, at time 0.
    #[inline]
    pub const fn new(origin: Point, direction: Vector) -> Self {
        Self { origin, direction, t_min: 0.0, t_max: f64::INFINITY, time: 0.0 }
    }

    /// Whether the origin and direction are finite, and neither end is NaN.
    #[inline]
    pub fn is_finite(&self) -> bool {
        let has_ends = !self.t_min.is_nan() && !self.t_max.is_nan();
        has_ends && self.origin.0.is_finite() && self.direction.0.is_finite()
    }

    /// The point at `t`.
    #[inline]
    pub fn at(&self, t: f64) -> Point {
        self.origin + self.direction * t
    }
}

/// A ray with the rays of the next samples in x and y, which give its footprint on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayDifferential {
    /// The main ray.
    pub ray: Ray,
    /// The origins of the x and y rays.
    pub origins: [Point; 2],
    /// The directions of the x and y rays.
    pub directions: [Vector; 2],
}

impl RayDifferential {
    /// The differential for samples that are `spacing` times as far apart.
    #[must_use]
    pub fn scaled(&self, spacing: f64) -> Self {
        let Ray { origin, direction, .. } = self.ray;
        Self {
            ray: self.ray,
            origins: self.origins.map(|other| origin + (other - origin) * spacing),
            directions: self.directions.map(|other| direction + (other - direction) * spacing),
        }
    }
}
