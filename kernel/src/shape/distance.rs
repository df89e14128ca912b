//! Signed distances to shapes.

use super::{Shape, ShapeKind};
use crate::math::{Normal, Point, sqrt};
use glam::DVec3;

/// The point of a shape's surface that is closest to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfacePoint {
    /// Where it is.
    pub point: Point,
    /// The unit direction in which the signed distance grows fastest.
    pub normal: Normal,
    /// The signed distance, which is negative inside.
    pub distance: f64,
}

impl Shape {
    /// The distance from `point` to the surface. It is negative inside.
    #[inline]
    pub fn signed_distance(&self, point: Point) -> f64 {
        self.field(self.local(point.0)).0
    }

    /// The point of the surface that is closest to `point`, which may be inside.
    #[inline(always)]
    pub fn closest_point(&self, point: Point) -> SurfacePoint {
        let (distance, normal) = self.field(self.local(point.0));
        let normal = self.world_normal(normal);
        SurfacePoint { point: Point(point.0 - normal.0 * distance), normal, distance }
    }

    /// The signed distance and its unit gradient, in the shape's own frame.
    #[inline(always)]
    pub(crate) fn field(&self, point: DVec3) -> (f64, DVec3) {
        let size = self.half_size().0;
        let rounded = |offset: DVec3| {
            let (length, direction) = polar(offset);
            (length - size.x, direction)
        };
        match self.kind() {
            ShapeKind::HalfPlane => (point.z, DVec3::Z),
            ShapeKind::Sphere => rounded(point),
            ShapeKind::Capsule => rounded(point.with_z(point.z - point.z.min(size.z).max(-size.z))),
            ShapeKind::Box => {
                let (distance, normal) = past_corner(point.abs() - size);
                (distance, normal.copysign(point))
            }
            ShapeKind::Cylinder => {
                let (radial, outward) = rounded(point.with_z(0.0));
                let beyond = DVec3::new(radial, f64::NEG_INFINITY, point.z.abs() - size.z);
                let (distance, normal) = past_corner(beyond);
                (distance, (outward * normal.x).with_z(normal.z.copysign(point.z)))
            }
        }
    }
}

/// The length and direction of `vector`. With no length, the direction is x.
#[inline(always)]
pub(crate) fn polar(vector: DVec3) -> (f64, DVec3) {
    let square = vector.length_squared();
    if square < f64::MIN_POSITIVE {
        return (0.0, DVec3::X);
    }
    let length = sqrt(square);
    (length, vector / length)
}

/// The field of the octant in which no coordinate is positive.
#[inline(always)]
fn past_corner(point: DVec3) -> (f64, DVec3) {
    let outside = point.max(DVec3::ZERO);
    if outside.length_squared() >= f64::MIN_POSITIVE {
        return polar(outside);
    }
    (point.max_element(), DVec3::AXES[point.max_position()])
}
