//! Rays against shapes.

use super::{Shape, ShapeKind};
use crate::math::{Normal, Point, Ray, sqrt};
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
        LocalLine::new(self, ray).span().within(ray)
    }

    /// Where `ray` first crosses the surface. From inside, that is on its way out.
    #[inline(always)]
    pub fn first_hit(&self, ray: &Ray) -> Option<ShapeHit> {
        let line = LocalLine::new(self, ray);
        let span = line.span();
        span.within(ray)?;
        let enters = span.enter >= ray.t_min && span.enter.is_finite();
        let t = if enters { span.enter } else { span.leave };
        (t <= ray.t_max && t.is_finite()).then(|| ShapeHit {
            t,
            point: self.closest_point(ray.at(t)).point,
            normal: self.world_normal(line.normal(t, enters)),
        })
    }
}

/// A ray's whole line, in a shape's own frame.
struct LocalLine<'a> {
    shape: &'a Shape,
    origin: DVec3,
    step: DVec3,
}

impl<'a> LocalLine<'a> {
    #[inline(always)]
    fn new(shape: &'a Shape, ray: &Ray) -> Self {
        Self {
            shape,
            origin: shape.local(ray.origin.0),
            step: shape.frame().to_local(ray.direction).0,
        }
    }

    #[inline(always)]
    fn span(&self) -> Span {
        let Self { shape, origin, step } = *self;
        let size = shape.half_size().0;
        let tube = || Span::ball(origin.with_z(0.0), step.with_z(0.0), size.x).and(self.slab(2));
        let ball = |z: f64| Span::ball(origin - DVec3::Z * z, step, size.x);
        match shape.kind() {
            ShapeKind::HalfPlane => Span::slab(origin.z, step.z, f64::NEG_INFINITY, 0.0),
            ShapeKind::Sphere => ball(0.0),
            ShapeKind::Cylinder => tube(),
            ShapeKind::Capsule => tube().or(ball(size.z)).or(ball(-size.z)),
            ShapeKind::Box => self.slab(0).and(self.slab(1)).and(self.slab(2)),
        }
    }

    #[inline(always)]
    fn slab(&self, axis: usize) -> Span {
        let size = self.shape.half_size().0[axis];
        Span::slab(self.origin[axis], self.step[axis], -size, size)
    }

    /// The normal at one end of the span. On an edge, it is that of the face that the line crosses.
    fn normal(&self, t: f64, enters: bool) -> DVec3 {
        // A shape with no radius has no normal of its own, so it shows the one that faces the ray.
        let is_thin = self.shape.half_size().0.x == 0.0;
        let point = self.origin + self.step * if is_thin { t - 1.0 } else { t };
        let (mut flat_sides, on_round_side) = match self.shape.kind() {
            ShapeKind::Box => (0..3, point),
            ShapeKind::Cylinder => (2..3, point.with_z(0.0)),
            _ => (0..0, point),
        };
        let crossed =
            |&axis: &usize| t == if enters { self.slab(axis).enter } else { self.slab(axis).leave };
        match flat_sides.find(crossed) {
            Some(axis) if enters == (self.step[axis] < 0.0) => DVec3::AXES[axis],
            Some(axis) => -DVec3::AXES[axis],
            None => self.shape.field(on_round_side).1,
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
        let half = if square > 0.0 { sqrt(room / square) } else { f64::INFINITY };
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
