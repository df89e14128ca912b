//! Rays against shapes.

use super::{Shape, ShapeKind};
use crate::math::{Normal, Point, Ray};
use glam::DVec3;

/// Where a ray crosses a shape's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeHit {
    /// The ray's parameter there.
    pub t: f64,
    /// The point.
    pub point: Point,
    /// The outward unit normal.
    pub normal: Normal,
}

impl Shape {
    /// The values of `t` at which `ray` enters and leaves the solid, within its own interval.
    pub fn ray_interval(&self, ray: &Ray) -> Option<(f64, f64)> {
        self.line_span(ray).within(ray)
    }

    /// Where `ray` first crosses the surface. From inside, that is on its way out.
    pub fn first_hit(&self, ray: &Ray) -> Option<ShapeHit> {
        let span = self.line_span(ray);
        span.within(ray)?;
        let enters = span.enter >= ray.t_min && span.enter.is_finite();
        let t = if enters { span.enter } else { span.leave };
        if t > ray.t_max || !t.is_finite() {
            return None;
        }
        let surface = self.closest_point(ray.at(t));
        // On a shape with no thickness, only the ray can tell which side was hit.
        let has_faces = matches!(self.kind(), ShapeKind::Box | ShapeKind::Cylinder);
        let is_flat = has_faces && self.half_size().0.min_element() == 0.0;
        let normal = if is_flat { surface.normal.facing(-ray.direction) } else { surface.normal };
        Some(ShapeHit { t, point: surface.point, normal })
    }

    /// Where the ray's whole line is inside.
    fn line_span(&self, ray: &Ray) -> Span {
        let (origin, step) = (self.local(ray.origin.0), self.frame().to_local(ray.direction).0);
        let size = self.half_size().0;
        let slab = |axis: usize| Span::slab(origin[axis], step[axis], -size[axis], size[axis]);
        let tube = || Span::ball(origin.with_z(0.0), step.with_z(0.0), size.x).and(slab(2));
        let ball = |z: f64| Span::ball(origin - DVec3::Z * z, step, size.x);
        match self.kind() {
            ShapeKind::HalfPlane => Span::slab(origin.z, step.z, f64::NEG_INFINITY, 0.0),
            ShapeKind::Sphere => ball(0.0),
            ShapeKind::Cylinder => tube(),
            ShapeKind::Capsule => tube().or(ball(size.z)).or(ball(-size.z)),
            ShapeKind::Box => slab(0).and(slab(1)).and(slab(2)),
        }
    }
}

/// The values of `t` for which the line `origin + t * step` is inside a convex solid.
#[derive(Clone, Copy)]
pub(super) struct Span {
    enter: f64,
    leave: f64,
}

impl Span {
    pub const ALL: Self = Self { enter: f64::NEG_INFINITY, leave: f64::INFINITY };
    const EMPTY: Self = Self { enter: f64::INFINITY, leave: f64::NEG_INFINITY };

    #[inline]
    pub fn slab(origin: f64, step: f64, low: f64, high: f64) -> Self {
        if step == 0.0 || low > high {
            return if low <= origin && origin <= high { Self::ALL } else { Self::EMPTY };
        }
        let (a, b) = ((low - origin) / step, (high - origin) / step);
        Self { enter: a.min(b), leave: a.max(b) }
    }

    /// Measured from the line's closest approach, which stays accurate for a distant origin.
    #[inline]
    pub fn ball(origin: DVec3, step: DVec3, radius: f64) -> Self {
        let square = step.length_squared();
        let middle = if square > 0.0 { -origin.dot(step) / square } else { 0.0 };
        let room = radius * radius - (origin + step * middle).length_squared();
        if room < 0.0 {
            return Self::EMPTY;
        }
        let half = if square > 0.0 { libm::sqrt(room / square) } else { f64::INFINITY };
        Self { enter: middle - half, leave: middle + half }
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        let both = Self { enter: self.enter.max(other.enter), leave: self.leave.min(other.leave) };
        // Each end has been rounded twice, which must not lose a ray through an edge.
        let rounding = 2.0 * f64::EPSILON * both.enter.abs().min(both.leave.abs());
        match both.enter - both.leave {
            gap if gap <= 0.0 => both,
            gap if gap <= rounding && gap.is_finite() => Self { leave: both.enter, ..both },
            _ => Self::EMPTY,
        }
    }

    /// The span in a convex union.
    #[inline]
    fn or(self, other: Self) -> Self {
        Self { enter: self.enter.min(other.enter), leave: self.leave.max(other.leave) }
    }

    /// The part that is within the ray's own interval.
    #[inline]
    pub fn within(self, ray: &Ray) -> Option<(f64, f64)> {
        let (enter, leave) = (self.enter.max(ray.t_min), self.leave.min(ray.t_max));
        (enter <= leave && ray.is_finite()).then_some((enter, leave))
    }
}
