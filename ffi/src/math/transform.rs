//! Affine transforms.

use crate::call::{Call, call};
use crate::{HewnBounds, HewnError, HewnRay, HewnRayDifferential, HewnStatus};
use bytemuck::cast;
use hewn_kernel::glam::{DMat4, DQuat};
use hewn_kernel::math::{Point, Transform, Vector};
use hewn_kernel::{Error, Result};

/// The camera looks along its -z, as in OpenGL.
pub const HEWN_RIGHT_HANDED: u32 = 0;
/// The camera looks along its +z, as in Direct3D.
pub const HEWN_LEFT_HANDED: u32 = 1;

/// An invertible affine map. Make it with a `hewn_transform_*` call, which keeps both halves in step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnTransform {
    /// Four columns of three: the images of x, y and z, and then the translation.
    pub matrix: [f64; 12],
    /// The inverse, in the same order.
    pub inverse: [f64; 12],
}

impl From<Transform> for HewnTransform {
    #[inline]
    fn from(transform: Transform) -> Self {
        Self { matrix: cast(*transform.affine()), inverse: cast(*transform.inverse().affine()) }
    }
}

impl HewnTransform {
    #[inline(always)]
    pub(crate) fn checked(&self) -> Result<Transform> {
        Transform::from_pair(cast(self.matrix), cast(self.inverse))
    }
}

impl Call<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn transform(&mut self, transform: *const HewnTransform) -> Result<Transform> {
        self.value("transform", transform)?.checked()
    }
}

/// The transform that changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_identity(
    result: *mut HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| { call.answer(result, Transform::IDENTITY.into()) })
}

/// Moves by (`x`, `y`, `z`).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_translate(
    result: *mut HewnTransform,
    x: f64,
    y: f64,
    z: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| { call.answer(result, Transform::translate(Vector::new(x, y, z))?.into()) })
}

/// Scales each axis about the origin. A negative factor mirrors, and 0 is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_scale(
    result: *mut HewnTransform,
    x: f64,
    y: f64,
    z: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| { call.answer(result, Transform::scale(Vector::new(x, y, z))?.into()) })
}

/// Turns about the vector `axis`: about z, a positive angle takes x towards y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_rotate(
    result: *mut HewnTransform,
    axis: *const f64,
    radians: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let axis = call.triple("axis", axis)?;
        call.answer(result, Transform::rotate(axis, radians)?.into())
    })
}

/// `hewn_transform_rotate` in degrees. Quarter turns about x, y or z are exact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_rotate_degrees(
    result: *mut HewnTransform,
    axis: *const f64,
    degrees: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let axis = call.triple("axis", axis)?;
        call.answer(result, Transform::rotate_degrees(axis, degrees)?.into())
    })
}

/// The rotation of a quaternion of any length but zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_from_quaternion(
    result: *mut HewnTransform,
    x: f64,
    y: f64,
    z: f64,
    w: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.answer(result, Transform::from_quaternion(DQuat::from_xyzw(x, y, z, w))?.into())
    })
}

/// From the 16 numbers of a column-major 4 x 4 matrix. A singular or projective one is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_from_matrix(
    result: *mut HewnTransform,
    matrix: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let matrix = call.value("matrix", matrix.cast::<DMat4>())?;
        call.answer(result, Transform::from_matrix(matrix)?.into())
    })
}

/// From world space to that of a camera at the point `eye` that faces the point `target`, with y
/// towards the vector `up`. `hand` is `HEWN_RIGHT_HANDED` or `HEWN_LEFT_HANDED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_look_at(
    result: *mut HewnTransform,
    eye: *const f64,
    target: *const f64,
    up: *const f64,
    hand: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let look_at: fn(Point, Point, Vector) -> Result<Transform> = match hand {
            HEWN_RIGHT_HANDED => Transform::look_at_rh,
            HEWN_LEFT_HANDED => Transform::look_at_lh,
            _ => return Err(Error::invalid("hand", "is neither right nor left")),
        };
        let (eye, target) = (call.triple("eye", eye)?, call.triple("target", target)?);
        let up = call.triple("up", up)?;
        call.answer(result, look_at(eye, target, up)?.into())
    })
}

/// The transform that applies `first` and then `second`: the product `second * first`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_compose(
    result: *mut HewnTransform,
    second: *const HewnTransform,
    first: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let product = call.transform(second)? * call.transform(first)?;
        // The product of two valid transforms can still overflow.
        let product = Transform::from_pair(*product.affine(), *product.inverse().affine())?;
        call.answer(result, product.into())
    })
}

/// The transform that undoes `transform`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_invert(
    result: *mut HewnTransform,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let transform = call.transform(transform)?;
        call.answer(result, transform.inverse().into())
    })
}

/// 1 if the transform swaps left and right, so that faces must be rewound, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_transform_mirrors(
    result: *mut u32,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let transform = call.transform(transform)?;
        call.answer(result, transform.mirrors().into())
    })
}

/// Transforms a ray. Each `t` names the same point before and after.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_ray_transform(
    result: *mut HewnRay,
    ray: *const HewnRay,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let ray = call.transform(transform)? * call.ray(ray)?;
        call.answer(result, ray.into())
    })
}

/// Transforms the differential of `ray`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_ray_transform_differential(
    result: *mut HewnRayDifferential,
    ray: *const HewnRay,
    differential: *const HewnRayDifferential,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let rays = call.transform(transform)? * call.ray_differential(ray, differential)?;
        call.answer(result, rays.into())
    })
}

/// The smallest box around the transformed corners of `bounds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_transform(
    result: *mut HewnBounds,
    bounds: *const HewnBounds,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.transform(transform)? * call.bounds("bounds", bounds)?;
        call.answer(result, bounds.into())
    })
}
