//! Axis-aligned boxes.

use super::{Point, Ray, Vector};
use glam::DVec3;

/// An axis-aligned box that includes its faces. It is empty if `min` exceeds `max` on any axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Point,
    /// The highest corner.
    pub max: Point,
}

/// A solid ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    /// The centre.
    pub centre: Point,
    /// The radius.
    pub radius: f64,
}

impl Bounds {
    /// The box that holds nothing.
    pub const EMPTY: Self = Self { min: Point(DVec3::INFINITY), max: Point(DVec3::NEG_INFINITY) };

    /// The box from `min` to `max`, with one spelling for the empty box and one for zero.
    #[inline]
    pub(crate) fn tidy(min: DVec3, max: DVec3) -> Self {
        let bounds = Self { min: Point(min + 0.0), max: Point(max + 0.0) };
        if bounds.is_empty() { Self::EMPTY } else { bounds }
    }

    /// The smallest box that holds `points`, such as two opposite corners in any order.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let (min, max) = (points.into_iter())
            .fold((Self::EMPTY.min.0, Self::EMPTY.max.0), |(lo, hi), p| (lo.min(p.0), hi.max(p.0)));
        Self::tidy(min, max)
    }

    /// Whether the box holds no point.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.min.0.cmple(self.max.0).all()
    }

    /// The smallest box that holds this one and `point`.
    #[inline]
    #[must_use]
    pub fn including(&self, point: Point) -> Self {
        self.union(&Self { min: point, max: point })
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        let [a, b] = [self, other].map(|bounds| Self::tidy(bounds.min.0, bounds.max.0));
        Self { min: Point(a.min.0.min(b.min.0)), max: Point(a.max.0.max(b.max.0)) }
    }

    /// The points that are in both.
    #[inline]
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self::tidy(self.min.0.max(other.min.0), self.max.0.min(other.max.0))
    }

    /// The box with each face moved out by `margin`, or in if it is negative. Empty stays empty.
    #[inline]
    #[must_use]
    pub fn expanded(&self, margin: f64) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self::tidy(self.min.0 - margin, self.max.0 + margin)
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.0.max(other.min.0).cmple(self.max.0.min(other.max.0)).all()
    }

    /// Whether `point` is in the box or on it.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        (self.min.0.cmple(point.0) & point.0.cmple(self.max.0)).all()
    }

    /// Whether all of `other` is in the box.
    #[inline]
    pub fn encloses(&self, other: &Self) -> bool {
        other.is_empty() || (self.contains(other.min) && self.contains(other.max))
    }

    /// The diagonal from `min` to `max`, or zero if the box is empty.
    #[inline]
    pub fn size(&self) -> Vector {
        if self.is_empty() { Vector::default() } else { self.max - self.min }
    }

    /// The centre, or the origin if the box is empty.
    #[inline]
    pub fn centre(&self) -> Point {
        if self.is_empty() { Point::ORIGIN } else { self.min.lerp(self.max, 0.5) }
    }

    /// The volume.
    #[inline]
    pub fn volume(&self) -> f64 {
        self.size().0.element_product()
    }

    /// The area of the six faces.
    #[inline]
    pub fn area(&self) -> f64 {
        let DVec3 { x, y, z } = self.size().0;
        2.0 * (x * y + y * z + z * x)
    }

    /// The longest axis, as 0, 1 or 2. The first wins a tie.
    #[inline]
    pub fn longest_axis(&self) -> usize {
        self.size().0.max_position()
    }

    /// The smallest sphere around the box, or `None` if it is empty.
    pub fn bounding_sphere(&self) -> Option<Sphere> {
        let centre = self.centre();
        let farthest = (self.max - centre).0.max((centre - self.min).0);
        (!self.is_empty()).then(|| Sphere { centre, radius: farthest.length() })
    }

    /// The values of `t` at which `ray` enters and leaves the box, within its own interval.
    ///
    /// Rounding never turns a hit into a miss, so a ray along a face or through an edge hits.
    pub fn ray_interval(&self, ray: &Ray) -> Option<(f64, f64)> {
        if self.is_empty() || !ray.is_finite() {
            return None;
        }
        let (mut enter, mut leave) = (ray.t_min, ray.t_max);
        for axis in 0..3 {
            let low = self.min.0[axis] - ray.origin.0[axis];
            let high = self.max.0[axis] - ray.origin.0[axis];
            let step = ray.direction.0[axis];
            if step != 0.0 {
                let (a, b) = (low / step, high / step);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        // Each end has been rounded twice.
        let rounding = 2.0 * f64::EPSILON * enter.abs().min(leave.abs());
        (enter <= leave || enter - leave <= rounding).then_some((enter, leave.max(enter)))
    }
}
