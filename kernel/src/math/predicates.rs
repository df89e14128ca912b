//! Exact geometric signs.
//!
//! Each function tries plain arithmetic first, inline, and calls `robust` only when rounding could
//! have changed the sign. The error bounds are Shewchuk's. The sign is exact; the size is not.

use glam::{DVec2, DVec3, Vec3Swizzles};
use robust::{Coord, Coord3D};

const HALF_ULP: f64 = f64::EPSILON / 2.0;

fn flat(p: DVec2) -> Coord<f64> {
    Coord { x: p.x, y: p.y }
}

fn solid(p: DVec3) -> Coord3D<f64> {
    Coord3D { x: p.x, y: p.y, z: p.z }
}

/// Positive if `a`, `b`, `c` turn anticlockwise, and zero if they are on a line.
#[inline]
pub fn orient2d(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    #[cold]
    #[inline(never)]
    fn exact(a: DVec2, b: DVec2, c: DVec2) -> f64 {
        robust::orient2d(flat(a), flat(b), flat(c))
    }
    let (left, right) = ((a.x - c.x) * (b.y - c.y), (a.y - c.y) * (b.x - c.x));
    let error = (3.0 + 16.0 * HALF_ULP) * HALF_ULP * (left + right).abs();
    if (left - right).abs() >= error { left - right } else { exact(a, b, c) }
}

/// Positive if `d` is on the side of `a`, `b`, `c` that `(b - a) x (c - a)` points to, and zero if
/// the four are in a plane.
#[inline]
pub fn orient3d(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> f64 {
    #[cold]
    #[inline(never)]
    fn exact(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> f64 {
        robust::orient3d(solid(b), solid(c), solid(d), solid(a))
    }
    let (u, v, w) = (b - a, c - a, d - a);
    let left = DVec3::new(u.y * v.z, u.z * v.x, u.x * v.y);
    let right = DVec3::new(u.z * v.y, u.x * v.z, u.y * v.x);
    let volume = (left - right).dot(w);
    let error = (7.0 + 56.0 * HALF_ULP) * HALF_ULP * (left.abs() + right.abs()).dot(w.abs());
    if volume.abs() >= error { volume } else { exact(a, b, c, d) }
}

/// Positive if `d` is inside the circle through the anticlockwise `a`, `b`, `c`, and zero if on it.
#[inline]
pub fn incircle(a: DVec2, b: DVec2, c: DVec2, d: DVec2) -> f64 {
    #[cold]
    #[inline(never)]
    fn exact(a: DVec2, b: DVec2, c: DVec2, d: DVec2) -> f64 {
        robust::incircle(flat(a), flat(b), flat(c), flat(d))
    }
    let (u, v, w) = (a - d, b - d, c - d);
    let lifts = DVec3::new(u.length_squared(), v.length_squared(), w.length_squared());
    let left = DVec3::new(v.x * w.y, w.x * u.y, u.x * v.y);
    let right = DVec3::new(w.x * v.y, u.x * w.y, v.x * u.y);
    let power = (left - right).dot(lifts);
    let error = (10.0 + 96.0 * HALF_ULP) * HALF_ULP * (left.abs() + right.abs()).dot(lifts);
    if power.abs() >= error { power } else { exact(a, b, c, d) }
}

/// Whether the three points are on one line, as they are if two are equal.
#[inline]
pub fn collinear(a: DVec3, b: DVec3, c: DVec3) -> bool {
    #[cold]
    #[inline(never)]
    fn exact(a: DVec3, b: DVec3, c: DVec3) -> bool {
        [DVec3::xy, DVec3::yz, DVec3::zx].iter().all(|on| orient2d(on(a), on(b), on(c)) == 0.0)
    }
    let (u, v) = (b - a, c - a);
    let (left, right) = (u.yzx() * v.zxy(), u.zxy() * v.yzx());
    let error = 4.0 * HALF_ULP * (left + right).abs().element_sum();
    (left - right).abs().element_sum() <= error && exact(a, b, c)
}
