//! Axis-aligned boxes.

use crate::call::{Call, call, finite};
use crate::{HewnError, HewnRay, HewnStatus};
use hewn_kernel::math::Bounds;
use hewn_kernel::query::checked_point;
use hewn_kernel::{Error, ErrorKind, Result};

/// An axis-aligned box that includes its faces. It is empty if `min` exceeds `max` on any axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnBounds {
    /// The lowest corner.
    pub min: [f64; 3],
    /// The highest corner.
    pub max: [f64; 3],
}

/// The sizes of a box. They are all 0 for an empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnBoundsMeasures {
    /// The centre of the box and of its bounding sphere.
    pub centre: [f64; 3],
    /// The radius of the bounding sphere.
    pub radius: f64,
    /// The diagonal from `min` to `max`.
    pub size: [f64; 3],
    /// The volume.
    pub volume: f64,
    /// The area of the six faces.
    pub area: f64,
    /// The longest axis, as 0, 1 or 2. The first wins a tie.
    pub longest_axis: u32,
    /// 1 if the box is empty, and otherwise 0.
    pub is_empty: u32,
}

/// Where a ray is inside a volume.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnInterval {
    /// The `t` at which it enters, or infinity for a miss.
    pub enter: f64,
    /// The `t` at which it leaves, or minus infinity for a miss.
    pub leave: f64,
}

impl From<Bounds> for HewnBounds {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

impl From<Option<(f64, f64)>> for HewnInterval {
    fn from(interval: Option<(f64, f64)>) -> Self {
        let (enter, leave) = interval.unwrap_or((f64::INFINITY, f64::NEG_INFINITY));
        Self { enter, leave }
    }
}

impl Call<'_> {
    /// A box, which may be empty or unbounded but holds no NaN.
    #[inline]
    pub(crate) fn bounds(
        &mut self,
        name: &'static str,
        bounds: *const HewnBounds,
    ) -> Result<Bounds> {
        let HewnBounds { min, max } = self.value(name, bounds)?;
        if min.iter().chain(&max).any(|coordinate| coordinate.is_nan()) {
            return Err(Error::new(ErrorKind::NotFinite, "a coordinate is NaN").about(name));
        }
        Ok(Bounds { min: min.into(), max: max.into() })
    }
}

/// The box that holds nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_empty(
    result: *mut HewnBounds,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| { call.answer(result, Bounds::EMPTY.into()) })
}

/// The smallest box that holds `bounds` and `point`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_include(
    result: *mut HewnBounds,
    bounds: *const HewnBounds,
    point: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.bounds("bounds", bounds)?;
        let point = call.triple("point", point)?;
        call.answer(result, bounds.including(point).into())
    })
}

/// The smallest box that holds `a` and `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_union(
    result: *mut HewnBounds,
    a: *const HewnBounds,
    b: *const HewnBounds,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.bounds("a", a)?, call.bounds("b", b)?);
        call.answer(result, a.union(&b).into())
    })
}

/// The points that are in both `a` and `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_intersection(
    result: *mut HewnBounds,
    a: *const HewnBounds,
    b: *const HewnBounds,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.bounds("a", a)?, call.bounds("b", b)?);
        call.answer(result, a.intersection(&b).into())
    })
}

/// The box with each face moved out by `margin`, or in if it is negative. Empty stays empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_expand(
    result: *mut HewnBounds,
    bounds: *const HewnBounds,
    margin: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.bounds("bounds", bounds)?;
        call.answer(result, bounds.expanded(finite("margin", margin)?).into())
    })
}

/// 1 if `a` and `b` share a point, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_overlap(
    result: *mut u32,
    a: *const HewnBounds,
    b: *const HewnBounds,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.bounds("a", a)?, call.bounds("b", b)?);
        call.answer(result, a.overlaps(&b).into())
    })
}

/// 1 if `point` is in or on the box, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_contain(
    result: *mut u32,
    bounds: *const HewnBounds,
    point: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.bounds("bounds", bounds)?;
        let point = call.triple("point", point)?;
        call.answer(result, bounds.contains(point).into())
    })
}

/// 1 if all of `b` is in `a`, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_enclose(
    result: *mut u32,
    a: *const HewnBounds,
    b: *const HewnBounds,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.bounds("a", a)?, call.bounds("b", b)?);
        call.answer(result, a.encloses(&b).into())
    })
}

/// The volume, area, longest axis and bounding sphere of a box that is empty or within 1e60.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_measure(
    result: *mut HewnBoundsMeasures,
    bounds: *const HewnBounds,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.bounds("bounds", bounds)?;
        if !bounds.is_empty() {
            checked_point("bounds", bounds.min).and(checked_point("bounds", bounds.max))?;
        }
        let measures = HewnBoundsMeasures {
            centre: bounds.centre().into(),
            radius: bounds.bounding_sphere().map_or(0.0, |sphere| sphere.radius),
            size: bounds.size().into(),
            volume: bounds.volume(),
            area: bounds.area(),
            longest_axis: bounds.longest_axis() as u32,
            is_empty: bounds.is_empty().into(),
        };
        call.answer(result, measures)
    })
}

/// Where `ray` is inside the box, within its own interval. A ray along a face is inside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_bounds_ray_interval(
    result: *mut HewnInterval,
    bounds: *const HewnBounds,
    ray: *const HewnRay,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.bounds("bounds", bounds)?;
        let ray = call.ray(ray)?;
        call.answer(result, bounds.ray_interval(&ray).into())
    })
}
