//! The implicit shapes, and how they are placed.

use crate::math::{Bounds, Frame, Normal, Point, Transform, Vector, unit};
use crate::view::MAX_COORDINATE;
use crate::{Error, ErrorKind, Result};
use bytemuck::CheckedBitPattern;
use glam::DVec3;

/// How far axes may be from right angles and equal lengths: loose enough for an `f32` matrix.
const MAX_DISTORTION: f64 = 1e-5;

pub(super) const WORLD: Frame = Frame { x: Vector::X, y: Vector::Y, z: Vector::Z };

/// Which solid a [`Shape`] is, in the shape's own frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum ShapeKind {
    /// All that lies at or below z = 0.
    HalfPlane = 1,
    /// A ball.
    Sphere = 2,
    /// A cylinder along z, with flat ends.
    Cylinder = 3,
    /// All that lies within the radius of a segment along z.
    Capsule = 4,
    /// A box.
    Box = 5,
}

/// A convex solid that is given by a formula and placed in space. Any of its sizes may be 0.
///
/// ```
/// use hewn_kernel::math::{Point, Transform, Vector};
/// use hewn_kernel::shape::Shape;
///
/// let ball = Shape::sphere(Point::ORIGIN, 1.0)?.transformed(&Transform::translate(Vector::X)?)?;
/// assert_eq!(ball.signed_distance(Point::new(4.0, 0.0, 0.0)), 2.0);
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    kind: ShapeKind,
    centre: Point,
    frame: Frame,
    half_size: DVec3,
}

impl Shape {
    /// All that lies on or behind the plane through `point`. `normal` points out of it.
    pub fn half_plane(point: Point, normal: Normal) -> Result<Self> {
        let frame = Frame::from_z(unit(Vector(normal.0), "normal")?)?;
        Self::new(ShapeKind::HalfPlane, point, frame, Vector::default())
    }

    /// A ball.
    pub fn sphere(centre: Point, radius: f64) -> Result<Self> {
        Self::new(ShapeKind::Sphere, centre, WORLD, Vector(DVec3::splat(radius)))
    }

    /// A cylinder whose flat ends are centred on two different points.
    pub fn cylinder(from: Point, to: Point, radius: f64) -> Result<Self> {
        Self::about_axis(ShapeKind::Cylinder, [from, to], to - from, radius)
    }

    /// All that lies within `radius` of a segment.
    pub fn capsule(from: Point, to: Point, radius: f64) -> Result<Self> {
        let axis = if from == to { Vector::Z } else { to - from };
        Self::about_axis(ShapeKind::Capsule, [from, to], axis, radius)
    }

    /// A box along the world's axes, which reaches `half_size` to each side of `centre`.
    pub fn cuboid(centre: Point, half_size: Vector) -> Result<Self> {
        Self::new(ShapeKind::Box, centre, WORLD, half_size)
    }

    /// A shape from its parts, as the methods of the same names give them.
    #[inline(always)]
    pub fn new(kind: ShapeKind, centre: Point, frame: Frame, half_size: Vector) -> Result<Self> {
        let size = half_size.0;
        if !(centre.0.is_finite() && size.is_finite()) {
            return Err(Error::not_finite("shape"));
        }
        if centre.0.abs().max(size).max_element() > MAX_COORDINATE {
            return Err(Error::new(ErrorKind::TooLarge, "a number is beyond 1e60").about("shape"));
        }
        if size.min_element() < 0.0 {
            return Err(Error::invalid("shape", "a size is negative"));
        }
        if !keeps_round(kind, size, 0.0) {
            return Err(Error::invalid("shape", "its radii differ"));
        }
        if !is_orthonormal([frame.x, frame.y, frame.z], 1e-12) {
            return Err(Error::invalid("shape", "its axes are not unit vectors at right angles"));
        }
        Ok(Self { kind, centre, frame, half_size: size })
    }

    fn about_axis(
        kind: ShapeKind,
        [from, to]: [Point; 2],
        axis: Vector,
        radius: f64,
    ) -> Result<Self> {
        let half_size = Vector::new(radius, radius, from.distance(to) / 2.0);
        Self::new(kind, from.lerp(to, 0.5), Frame::from_z(unit(axis, "axis")?)?, half_size)
    }

    /// The shape moved by `transform`, which must leave it a shape of its kind.
    ///
    /// Every shape may be moved, turned, mirrored and scaled evenly. A box may also be stretched
    /// along its own axes, a cylinder along its axis, and a half-plane in any way.
    pub fn transformed(&self, transform: &Transform) -> Result<Self> {
        let centre = *transform * self.centre;
        if self.kind == ShapeKind::HalfPlane {
            return Self::half_plane(centre, *transform * Normal(self.frame.z.0));
        }
        let axes = [self.frame.x, self.frame.y, self.frame.z].map(|axis| *transform * axis);
        let mut scale = DVec3::from(axes.map(Vector::length));
        let [x, y, z] = [axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z];
        // A capsule's ends are round, so it scales as a sphere does.
        let like = if self.kind == ShapeKind::Capsule { ShapeKind::Sphere } else { self.kind };
        if !is_orthonormal([x, y, z], MAX_DISTORTION) || !keeps_round(like, scale, MAX_DISTORTION) {
            let reason = "it would shear the shape, or squash what is round";
            return Err(Error::new(ErrorKind::Unsupported, reason).about("transform"));
        }
        match like {
            ShapeKind::Sphere => scale = DVec3::splat(scale.z),
            ShapeKind::Cylinder => scale.y = scale.x,
            _ => {}
        }
        let y = unit(z.cross(x), "transform")?;
        Self::new(self.kind, centre, Frame { x: y.cross(z), y, z }, Vector(self.half_size * scale))
    }

    /// Which solid it is.
    #[inline]
    pub fn kind(&self) -> ShapeKind {
        self.kind
    }

    /// The centre, or a point on a half-plane's surface.
    #[inline]
    pub fn centre(&self) -> Point {
        self.centre
    }

    /// Its own axes. z is a half-plane's normal, and the axis of a cylinder or capsule.
    #[inline]
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Half of each side of a box, or a sphere's radius three times. For a cylinder or capsule,
    /// the radius twice and then half the length of the axis.
    #[inline]
    pub fn half_size(&self) -> Vector {
        Vector(self.half_size)
    }

    /// The smallest box around the shape. A half-plane's is unbounded, on all sides but at most one.
    pub fn bounds(&self) -> Bounds {
        let reach = |axis: DVec3| self.reach(self.frame.to_local(Vector(axis)).0);
        let above = DVec3::from(DVec3::AXES.map(reach));
        let below = DVec3::from(DVec3::AXES.map(|axis| reach(-axis)));
        Bounds::tidy(self.centre.0 - below, self.centre.0 + above)
    }

    /// How far the shape reaches from its centre along a unit `direction` of its own frame.
    #[inline(always)]
    pub(crate) fn reach(&self, direction: DVec3) -> f64 {
        let size = self.half_size;
        match self.kind {
            ShapeKind::HalfPlane
                if direction.x == 0.0 && direction.y == 0.0 && direction.z > 0.0 =>
            {
                0.0
            }
            ShapeKind::HalfPlane => f64::INFINITY,
            ShapeKind::Sphere => size.x,
            ShapeKind::Cylinder => {
                size.x * direction.truncate().length() + size.z * direction.z.abs()
            }
            ShapeKind::Capsule => size.x + size.z * direction.z.abs(),
            ShapeKind::Box => size.dot(direction.abs()),
        }
    }

    /// The middle of the part of a bounded shape that reaches farthest along a unit `direction`,
    /// all in its own frame.
    #[inline]
    pub(crate) fn support(&self, direction: DVec3) -> DVec3 {
        let size = self.half_size;
        let corner =
            DVec3::select(direction.cmpeq(DVec3::ZERO), direction, size.copysign(direction));
        match self.kind {
            ShapeKind::HalfPlane | ShapeKind::Box => corner,
            ShapeKind::Sphere => direction * size.x,
            ShapeKind::Cylinder => {
                (direction.truncate().normalize_or_zero() * size.x).extend(corner.z)
            }
            ShapeKind::Capsule => direction * size.x + DVec3::Z * corner.z,
        }
    }

    /// The coordinates of `point` in the shape's own frame.
    #[inline(always)]
    pub(crate) fn local(&self, point: DVec3) -> DVec3 {
        self.frame.to_local(Point(point) - self.centre).0
    }

    /// A normal of the shape's own frame, in the world.
    #[inline(always)]
    pub(crate) fn world_normal(&self, normal: DVec3) -> Normal {
        Normal(self.frame.to_world(Vector(normal)).0)
    }
}

/// Whether `sizes` are equal, within a relative `tolerance`, wherever a shape of `kind` is round.
#[inline(always)]
fn keeps_round(kind: ShapeKind, sizes: DVec3, tolerance: f64) -> bool {
    let matches = |size: f64| (size - sizes.x).abs() <= tolerance * sizes.x;
    match kind {
        ShapeKind::HalfPlane | ShapeKind::Box => true,
        ShapeKind::Cylinder | ShapeKind::Capsule => matches(sizes.y),
        ShapeKind::Sphere => matches(sizes.y) && matches(sizes.z),
    }
}

#[inline(always)]
fn is_orthonormal([x, y, z]: [Vector; 3], tolerance: f64) -> bool {
    let stretch = DVec3::new(x.dot(x), y.dot(y), z.dot(z)) - 1.0;
    let shear = DVec3::new(x.dot(y), y.dot(z), z.dot(x));
    (stretch.abs() + shear.abs()).cmple(DVec3::splat(tolerance)).all()
}
