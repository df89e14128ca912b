//! Planes.

use crate::math::{Normal, Point, Vector, unit};
use crate::{Error, Result};
use glam::DVec3;

/// The points `p` with `normal . p == offset`. The normal points from its back to its front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub(super) normal: DVec3,
    pub(super) offset: f64,
}

impl Plane {
    /// The plane `normal . p == offset`. The normal may have any length but zero.
    pub fn new(normal: Normal, offset: f64) -> Result<Self> {
        let direction = unit(Vector(normal.0), "plane")?.0;
        let axis = direction.abs().max_position();
        let offset = offset / normal.0[axis] * direction[axis];
        let plane = Self { normal: direction, offset };
        offset.is_finite().then_some(plane).ok_or(Error::not_finite("plane"))
    }

    /// The plane through `point`. The normal may have any length but zero.
    pub fn through(point: Point, normal: Normal) -> Result<Self> {
        let direction = unit(Vector(normal.0), "plane")?.0;
        Self::new(Normal(direction), direction.dot(point.0))
    }

    /// The plane halfway between two different sites, with `own` at its back. Swapping them
    /// gives exactly the opposite plane.
    #[inline]
    pub(super) fn between(own: DVec3, other: DVec3) -> Self {
        let normal = Vector(other - own).try_normalize().unwrap_or(Vector::X).0;
        Self { normal, offset: normal.dot((own + other) * 0.5) }
    }

    /// The same plane, facing the other way.
    pub(super) fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// The plane, moved by `offset`.
    pub(super) fn moved(self, offset: DVec3) -> Self {
        Self { offset: self.offset + self.normal.dot(offset), ..self }
    }

    /// How far `point` is in front.
    #[inline(always)]
    pub(super) fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}
