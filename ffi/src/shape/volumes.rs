//! Bounding volumes that are fitted to points.

use crate::call::{Call, call};
use crate::{HewnCoords, HewnError, HewnInterval, HewnRay, HewnShape, HewnStatus};
use hewn_kernel::shape::{Shape, Slabs};
use hewn_kernel::{Error, ErrorKind, Result};

/// A k-DOP: the points whose sums of coordinates lie between limits.
///
/// The 13 sums are x, y, z; x+y, x-y, x+z, x-z, y+z, y-z; and x+y+z, x+y-z, x-y+z, x-y-z. Those
/// that a volume does not use have infinite limits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnSlabs {
    /// The least value of each sum.
    pub low: [f64; 13],
    /// The greatest value of each sum.
    pub high: [f64; 13],
}

impl Call<'_> {
    fn slabs(&mut self, name: &'static str, slabs: *const HewnSlabs) -> Result<Slabs> {
        let HewnSlabs { low, high } = self.value(name, slabs)?;
        match low.iter().chain(&high).any(|limit| limit.is_nan()) {
            true => Err(Error::new(ErrorKind::NotFinite, "a limit is NaN").about(name)),
            false => Ok(Slabs { low, high }),
        }
    }
}

/// The smallest sphere that holds `points`, of which there must be at least one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_sphere(
    result: *mut HewnShape,
    points: *const HewnCoords,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let sphere = Shape::sphere_around(call.coords("points", points)?)?;
        call.answer(result, sphere.into())
    })
}

/// A tight oriented box that holds `points`, of which there must be at least one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_box(
    result: *mut HewnShape,
    points: *const HewnCoords,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let oriented = Shape::box_around(call.coords("points", points)?)?;
        call.answer(result, oriented.into())
    })
}

/// The k-DOP around `points` that has 6, 14, 18 or 26 `faces`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_slabs(
    result: *mut HewnSlabs,
    points: *const HewnCoords,
    faces: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let Slabs { low, high } = Slabs::around(call.coords("points", points)?, faces)?;
        call.answer(result, HewnSlabs { low, high })
    })
}

/// 0 if a slab separates `a` and `b`, and otherwise 1. They may have different numbers of faces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_slabs_overlap(
    result: *mut u32,
    a: *const HewnSlabs,
    b: *const HewnSlabs,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let overlap = call.slabs("a", a)?.overlaps(&call.slabs("b", b)?);
        call.answer(result, overlap.into())
    })
}

/// 1 if `point` is in or on the volume, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_slabs_contain(
    result: *mut u32,
    slabs: *const HewnSlabs,
    point: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let contains = call.slabs("slabs", slabs)?.contains(call.point("point", point)?);
        call.answer(result, contains.into())
    })
}

/// Where `ray` is inside the volume, within its own interval.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_slabs_ray_interval(
    result: *mut HewnInterval,
    slabs: *const HewnSlabs,
    ray: *const HewnRay,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let interval = call.slabs("slabs", slabs)?.ray_interval(&call.moderate_ray(ray)?);
        call.answer(result, interval.into())
    })
}
