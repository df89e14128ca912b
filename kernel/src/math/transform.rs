//! Affine transforms.

use super::{Bounds, Normal, Point, Ray, RayDifferential, Vector, unit};
use crate::{Error, ErrorKind, Result};
use core::ops::Mul;
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4};

const SINGULAR: Error = Error::new(ErrorKind::Singular, "the transform has no inverse");

/// An invertible affine map that carries its inverse.
///
/// `a * b` applies `b` first. A transform also multiplies points, vectors, normals, rays and boxes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    forward: DAffine3,
    backward: DAffine3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { forward: DAffine3::IDENTITY, backward: DAffine3::IDENTITY };

    /// Moves by `offset`.
    pub fn translate(offset: Vector) -> Result<Self> {
        Self::from_affine(DAffine3::from_translation(offset.0))
    }

    /// Scales each axis about the origin. A negative factor mirrors.
    pub fn scale(factors: Vector) -> Result<Self> {
        Self::from_pair(DAffine3::from_scale(factors.0), DAffine3::from_scale(factors.0.recip()))
    }

    /// Turns about `axis` through the origin: about z, a positive angle takes x towards y.
    pub fn rotate(axis: Vector, radians: f64) -> Result<Self> {
        Self::from_rotation(DMat3::from_axis_angle(unit(axis, "axis")?.0, radians))
    }

    /// [`rotate`](Self::rotate) in degrees. Quarter turns about x, y or z are exact.
    pub fn rotate_degrees(axis: Vector, degrees: f64) -> Result<Self> {
        let axis = unit(axis, "axis")?.0;
        let turn = DMat3::from_axis_angle(axis, libm::fmod(degrees, 360.0).to_radians());
        let exact = libm::fmod(degrees, 90.0) == 0.0 && axis.abs().element_sum() == 1.0;
        let rounded = DMat3::from_cols_array(&turn.to_cols_array().map(libm::round));
        Self::from_rotation(if exact { rounded } else { turn })
    }

    /// The rotation of a quaternion of any length but zero.
    pub fn from_quaternion(rotation: DQuat) -> Result<Self> {
        let parts = DVec4::from(rotation);
        if !parts.is_finite() {
            return Err(Error::not_finite("quaternion"));
        }
        let parts = (parts / parts.abs().max_element()).try_normalize().ok_or(SINGULAR)?;
        Self::from_rotation(DMat3::from_quat(DQuat::from_vec4(parts)))
    }

    /// From world space to that of a camera at `eye` that looks along its -z, with y up.
    pub fn look_at_rh(eye: Point, target: Point, up: Vector) -> Result<Self> {
        Self::camera(eye, eye - target, up)
    }

    /// From world space to that of a camera at `eye` that looks along its +z, with y up.
    pub fn look_at_lh(eye: Point, target: Point, up: Vector) -> Result<Self> {
        Self::camera(eye, target - eye, up)
    }

    /// From a 4 x 4 matrix whose last row is (0, 0, 0, 1).
    pub fn from_matrix(matrix: DMat4) -> Result<Self> {
        if !matrix.as_ref().iter().all(|number| number.is_finite()) {
            return Err(Error::not_finite("transform"));
        }
        if matrix.row(3) != DVec4::W {
            return Err(Error::new(ErrorKind::Projective, "the last row is not (0, 0, 0, 1)"));
        }
        Self::from_affine(DAffine3::from_mat4(matrix))
    }

    /// From an affine matrix. It is singular if its determinant is no more than rounding error.
    pub fn from_affine(forward: DAffine3) -> Result<Self> {
        if forward.is_finite() && is_singular(&forward.matrix3) {
            return Err(SINGULAR);
        }
        Self::from_pair(forward, forward.inverse())
    }

    /// From a matrix and its inverse, as [`affine`](Self::affine) gave them.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn from_pair(forward: DAffine3, backward: DAffine3) -> Result<Self> {
        if !is_finite(&forward) {
            return Err(Error::not_finite("transform"));
        }
        if !is_finite(&backward) || forward.matrix3.determinant() == 0.0 {
            return Err(SINGULAR);
        }
        Ok(Self { forward, backward })
    }

    fn from_rotation(rotation: DMat3) -> Result<Self> {
        Self::from_pair(DAffine3::from_mat3(rotation), DAffine3::from_mat3(rotation.transpose()))
    }

    fn camera(eye: Point, z: Vector, up: Vector) -> Result<Self> {
        let z = unit(z, "line of sight")?;
        let side = unit(up, "up")?.cross(z);
        if side.length() <= 4.0 * f64::EPSILON {
            return Err(Error::invalid("up", "is along the line of sight"));
        }
        // Rounding can leave a short cross product well off the right angle.
        let x = unit(side - z * side.dot(z), "up")?;
        let axes = DMat3::from_cols(x.0, z.cross(x).0, z.0);
        Self::from_pair(
            DAffine3::from_mat3_translation(axes.transpose(), axes.transpose() * (0.0 - eye.0)),
            DAffine3::from_mat3_translation(axes, eye.0),
        )
    }

    /// The matrix.
    #[inline]
    pub fn affine(&self) -> &DAffine3 {
        &self.forward
    }

    /// The transform that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { forward: self.backward, backward: self.forward }
    }

    /// Whether it swaps left and right, so that faces must be rewound to stay outward.
    #[inline]
    pub fn mirrors(&self) -> bool {
        self.forward.matrix3.determinant() < 0.0
    }

    /// The inverse transpose, which keeps normals at right angles to their surface.
    #[inline]
    pub(crate) fn normal_matrix(&self) -> DMat3 {
        self.backward.matrix3.transpose()
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// With one branch in place of twelve, since every C call checks its transform.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn is_finite(affine: &DAffine3) -> bool {
    let DAffine3 { matrix3: m, translation } = *affine;
    ((m.x_axis * 0.0 + m.y_axis * 0.0) + (m.z_axis * 0.0 + translation * 0.0)).element_sum() == 0.0
}

fn is_singular(matrix: &DMat3) -> bool {
    use glam::Vec3Swizzles;
    let [a, b, c] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(DVec3::abs);
    let terms = c.dot(a.yzx() * b.zxy() + a.zxy() * b.yzx());
    matrix.determinant().abs() <= 4.0 * f64::EPSILON * terms
}

macro_rules! applies_to {
    ($type:ty, |$transform:ident, $value:ident| $result:expr) => {
        impl Mul<$type> for Transform {
            type Output = $type;

            #[inline]
            fn mul(self, $value: $type) -> $type {
                let $transform = self;
                $result
            }
        }
    };
}

applies_to!(Transform, |second, first| Transform {
    forward: second.forward * first.forward,
    backward: first.backward * second.backward,
});
applies_to!(Point, |t, point| Point(t.forward.transform_point3(point.0)));
applies_to!(Vector, |t, vector| Vector(t.forward.transform_vector3(vector.0)));
applies_to!(Normal, |t, normal| Normal(t.normal_matrix() * normal.0));
applies_to!(Ray, |t, ray| Ray { origin: t * ray.origin, direction: t * ray.direction, ..ray });
applies_to!(RayDifferential, |t, rays| RayDifferential {
    ray: t * rays.ray,
    origins: rays.origins.map(|origin| t * origin),
    directions: rays.directions.map(|direction| t * direction),
});
applies_to!(Bounds, |t, bounds| transform_box(&t.forward, &bounds));

/// The box around the eight corners, found one axis at a time.
fn transform_box(affine: &DAffine3, bounds: &Bounds) -> Bounds {
    if bounds.is_empty() {
        return Bounds::EMPTY;
    }
    let (mut min, mut max) = (DVec3::ZERO, DVec3::ZERO);
    for axis in 0..3 {
        let column = affine.matrix3.col(axis);
        // The select keeps 0 x infinity out of an unbounded box.
        let [a, b] = [bounds.min, bounds.max].map(|corner| {
            DVec3::select(column.cmpeq(DVec3::ZERO), column, column * corner.0[axis])
        });
        (min, max) = (min + a.min(b), max + a.max(b));
    }
    Bounds::tidy(min + affine.translation, max + affine.translation)
}
