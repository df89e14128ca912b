//! Points, frames and rays.

use crate::call::{Call, call, finite};
use crate::{HewnCoords, HewnError, HewnStatus};
use hewn_kernel::math::{Frame, Point, Ray, RayDifferential};
use hewn_kernel::query::checked_point;
use hewn_kernel::view::MAX_COORDINATE;
use hewn_kernel::{Error, Result};

/// The points `origin + t * direction` for `t` from `t_min` to `t_max`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnRay {
    /// The point at `t = 0`.
    pub origin: [f64; 3],
    /// The step for each unit of `t`. It may have any length.
    pub direction: [f64; 3],
    /// Where the ray starts.
    pub t_min: f64,
    /// Where the ray ends: `INFINITY` if it does not.
    pub t_max: f64,
    /// The moment at which the ray is cast. Hewn carries it for the host.
    pub time: f64,
}

/// The rays of the next samples in x and y, which give a ray's footprint on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnRayDifferential {
    /// The origin of the x ray.
    pub x_origin: [f64; 3],
    /// The direction of the x ray.
    pub x_direction: [f64; 3],
    /// The origin of the y ray.
    pub y_origin: [f64; 3],
    /// The direction of the y ray.
    pub y_direction: [f64; 3],
}

/// Three unit vectors at right angles, with `x` cross `y` equal to `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnFrame {
    /// The first tangent.
    pub x: [f64; 3],
    /// The second tangent.
    pub y: [f64; 3],
    /// The direction that the frame was made from.
    pub z: [f64; 3],
}

impl From<Ray> for HewnRay {
    #[inline]
    fn from(Ray { origin, direction, t_min, t_max, time }: Ray) -> Self {
        Self { origin: origin.into(), direction: direction.into(), t_min, t_max, time }
    }
}

impl From<HewnRay> for Ray {
    #[inline]
    fn from(HewnRay { origin, direction, t_min, t_max, time }: HewnRay) -> Self {
        Self { origin: origin.into(), direction: direction.into(), t_min, t_max, time }
    }
}

impl From<RayDifferential> for HewnRayDifferential {
    fn from(rays: RayDifferential) -> Self {
        let [x_origin, y_origin] = rays.origins.map(Into::into);
        let [x_direction, y_direction] = rays.directions.map(Into::into);
        Self { x_origin, x_direction, y_origin, y_direction }
    }
}

impl Call<'_> {
    /// Three finite numbers, as a point, vector or normal.
    #[inline]
    pub(crate) fn triple<T: From<[f64; 3]>>(
        &mut self,
        name: &'static str,
        data: *const f64,
    ) -> Result<T> {
        self.numbers(name, data).map(T::from)
    }

    /// A ray with a finite origin and direction, and no NaN in its interval.
    #[inline]
    pub(crate) fn ray(&mut self, ray: *const HewnRay) -> Result<Ray> {
        let ray = Ray::from(self.value("ray", ray)?);
        ray.is_finite().then_some(ray).ok_or(Error::not_finite("ray"))
    }

    /// A point within the limit on coordinates.
    #[inline]
    pub(crate) fn point(&mut self, name: &'static str, data: *const f64) -> Result<Point> {
        checked_point(name, self.triple(name, data)?).map(Point)
    }

    /// A ray whose numbers can be squared.
    #[inline]
    pub(crate) fn moderate_ray(&mut self, ray: *const HewnRay) -> Result<Ray> {
        let ray = self.ray(ray)?;
        checked_point("ray", ray.origin)?;
        match ray.direction.0.abs().max_element() {
            0.0 | 1e-60..=MAX_COORDINATE => Ok(ray),
            _ => Err(Error::invalid("ray", "the direction is below 1e-60 or beyond 1e60")),
        }
    }

    pub(crate) fn ray_differential(
        &mut self,
        ray: *const HewnRay,
        differential: *const HewnRayDifferential,
    ) -> Result<RayDifferential> {
        let numbers: [f64; 12] = self.numbers("differential", differential.cast())?;
        let [x_origin, x_direction, y_origin, y_direction]: [[f64; 3]; 4] = bytemuck::cast(numbers);
        Ok(RayDifferential {
            ray: self.ray(ray)?,
            origins: [x_origin.into(), y_origin.into()],
            directions: [x_direction.into(), y_direction.into()],
        })
    }
}

/// The distance between the points `a` and `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_point_distance(
    distance: *mut f64,
    a: *const f64,
    b: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b): (Point, Point) = (call.triple("a", a)?, call.triple("b", b)?);
        call.answer(distance, a.distance(b))
    })
}

/// The point that is the sum of each of `points` times its entry in `weights`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_weighted_sum(
    sum: *mut f64,
    points: *const HewnCoords,
    weights: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let points = call.coords::<3>("points", points)?;
        points.check_coordinates()?;
        let weights = call.slice("weights", weights, points.len())?;
        let total =
            Point::weighted_sum(weights.iter().copied().zip(points.iter().map(Point::from)));
        if !total.0.is_finite() {
            return Err(Error::not_finite("weights"));
        }
        call.answer(sum.cast(), total)
    })
}

/// A frame whose `z` points along the vector `direction`, which may have any length but zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_frame_from_z(
    frame: *mut HewnFrame,
    direction: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let Frame { x, y, z } = Frame::from_z(call.triple("direction", direction)?)?;
        call.answer(frame, HewnFrame { x: x.into(), y: y.into(), z: z.into() })
    })
}

/// The point of `ray` at `t`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_ray_at(
    point: *mut f64,
    ray: *const HewnRay,
    t: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let at = call.ray(ray)?.at(finite("t", t)?);
        call.answer(point.cast(), at)
    })
}

/// The differential of `ray` for samples that are `spacing` times as far apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_ray_scale_differential(
    scaled: *mut HewnRayDifferential,
    ray: *const HewnRay,
    differential: *const HewnRayDifferential,
    spacing: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let rays = call.ray_differential(ray, differential)?;
        call.answer(scaled, rays.scaled(finite("spacing", spacing)?).into())
    })
}
