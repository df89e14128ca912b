//! Points, rays, transforms, boxes and exact predicates, all in `f64`.

mod bounds;
mod exact;
mod frame;
mod point;
pub mod predicates;
mod ray;
mod transform;

pub use bounds::{Bounds, Sphere};
pub use frame::Frame;
pub(crate) use frame::unit;
pub use point::{Normal, Point, Vector};
pub use ray::{Ray, RayDifferential};
pub use transform::Transform;

/// The square root. On x86-64 `libm`'s is an SSE instruction in assembly, which stalls the AVX code
/// that it is inlined into.
#[inline(always)]
pub(crate) fn sqrt(value: f64) -> f64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = fearless_simd::Level::baseline().as_sse2() {
        use fearless_simd::prelude::*;
        return fearless_simd::f64x2::splat(simd, value).sqrt()[0];
    }
    libm::sqrt(value)
}

/// The normal of a triangle, as long as twice its area.
#[inline(always)]
pub(crate) fn area_normal([a, b, c]: [glam::DVec3; 3]) -> glam::DVec3 {
    (b - a).cross(c - a)
}
