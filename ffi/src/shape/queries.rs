//! Bounds, distances and rays of shapes.

use crate::call::call;
use crate::{HewnBounds, HewnError, HewnInterval, HewnRay, HewnShape, HewnStatus};
use hewn_kernel::shape::SurfacePoint;

/// A point on a shape's surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnSurfacePoint {
    /// Where it is.
    pub point: [f64; 3],
    /// The outward unit normal.
    pub normal: [f64; 3],
    /// The signed distance from a point, which is negative inside, or the `t` of a ray.
    pub distance: f64,
}

/// The smallest box around a shape. A half-plane's is unbounded, on all sides but at most one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_bounds(
    result: *mut HewnBounds,
    shape: *const HewnShape,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.shape("shape", shape)?.bounds();
        call.answer(result, bounds.into())
    })
}

/// The point of a shape's surface that is closest to `point`, and the signed distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_closest_point(
    result: *mut HewnSurfacePoint,
    shape: *const HewnShape,
    point: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let SurfacePoint { point, normal, distance } =
            call.shape("shape", shape)?.closest_point(call.point("point", point)?);
        call.answer(
            result,
            HewnSurfacePoint { point: point.into(), normal: normal.into(), distance },
        )
    })
}

/// Where `ray` first crosses a shape's surface. From inside, that is on its way out. For a miss,
/// the distance is infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_first_hit(
    result: *mut HewnSurfacePoint,
    shape: *const HewnShape,
    ray: *const HewnRay,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let found = match call.shape("shape", shape)?.first_hit(&call.moderate_ray(ray)?) {
            Some(hit) => HewnSurfacePoint {
                point: hit.point.into(),
                normal: hit.normal.into(),
                distance: hit.t,
            },
            None => HewnSurfacePoint { distance: f64::INFINITY, ..Default::default() },
        };
        call.answer(result, found)
    })
}

/// Where `ray` is inside a shape, within its own interval.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_ray_interval(
    result: *mut HewnInterval,
    shape: *const HewnShape,
    ray: *const HewnRay,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let interval = call.shape("shape", shape)?.ray_interval(&call.moderate_ray(ray)?);
        call.answer(result, interval.into())
    })
}
