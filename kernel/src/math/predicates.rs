//! Exact geometric signs.
//!
//! Each function tries plain arithmetic first, inline, and works exactly only when rounding could
//! have changed the sign. The error bounds are Shewchuk's. The sign is exact; the size is not.

use super::exact::{ExactSum, sign, sign_of_products};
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
    rounded_orient2d(a, b, c).unwrap_or_else(|| exact(a, b, c))
}

/// A number with the sign of [`orient2d`]. It is slower on ties, but takes far less flash and stack.
#[inline]
pub(crate) fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    #[cold]
    #[inline(never)]
    fn exact(a: DVec2, b: DVec2, c: DVec2) -> f64 {
        let terms = [[a.x, b.y], [b.x, c.y], [c.x, a.y], [-a.y, b.x], [-b.y, c.x], [-c.y, a.x]];
        sign_of_products(&terms)
    }
    rounded_orient2d(a, b, c).unwrap_or_else(|| exact(a, b, c))
}

/// Twice the triangle's area, unless rounding could have changed its sign.
#[inline(always)]
fn rounded_orient2d(a: DVec2, b: DVec2, c: DVec2) -> Option<f64> {
    let (left, right) = ((a.x - c.x) * (b.y - c.y), (a.y - c.y) * (b.x - c.x));
    let error = (3.0 + 16.0 * HALF_ULP) * HALF_ULP * (left + right).abs();
    ((left - right).abs() >= error).then_some(left - right)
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
        incircle_in_integers([a, b, c, d]).unwrap_or_else(|| incircle_at_any_scale([a, b, c, d]))
    }
    let (u, v, w) = (a - d, b - d, c - d);
    let [uu, vv, ww] = [u.length_squared(), v.length_squared(), w.length_squared()];
    let power = uu * v.perp_dot(w) + vv * w.perp_dot(u) + ww * u.perp_dot(v);
    // This is quicker than the sum of the terms' sizes, and no smaller.
    let error = 11.0 * HALF_ULP * (uu * (vv + ww) + vv * ww);
    if power.abs() >= error { power } else { exact(a, b, c, d) }
}

/// The sign of [`incircle`] from coordinates cut to one 60-bit scale, which nearly all fit.
/// Rectangles and circles are ties or near ties throughout, and this decides them many times sooner.
#[inline(always)]
fn incircle_in_integers(points: [DVec2; 4]) -> Option<f64> {
    const HALF: u32 = 62;
    let numbers: [f64; 8] = bytemuck::cast(points);
    let exponent = numbers.iter().fold(0, |most, number| most.max(number.abs().to_bits())) >> 52;
    let scale = f64::from_bits((1023 + 1022 + 60 - exponent) << 52);
    let mut whole = [0; 8];
    if !(60..1023 + 60).contains(&exponent) {
        return None;
    }
    let mut fits = true;
    for (whole, number) in whole.iter_mut().zip(numbers) {
        *whole = (number * scale) as i64;
        fits &= *whole as f64 == number * scale;
    }
    let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
    let halves = |number: i128| ((number >> HALF) as i64, number as i64 & ((1 << HALF) - 1));
    let offset = |k: usize| (whole[2 * (k % 3)] - whole[6], whole[2 * (k % 3) + 1] - whole[7]);
    let (mut high, mut middle, mut low) = (0, 0, 0);
    for k in 0..3 {
        let (u, v, w) = (offset(k), offset(k + 1), offset(k + 2));
        let lift = halves(times(u.0, u.0) + times(u.1, u.1));
        let area = halves(times(v.0, w.1) - times(v.1, w.0));
        high += times(lift.0, area.0);
        middle += times(lift.0, area.1) + times(lift.1, area.0);
        low += times(lift.1, area.1);
    }
    middle += low >> HALF;
    high += middle >> HALF;
    if !fits {
        return with_cut_parts(high as f64, points.map(|point| point * scale));
    }
    let has_remainder = halves(middle | low).1 != 0;
    Some(sign(high, has_remainder))
}

/// The sign of [`incircle`] for scaled points that are not all whole, such as a circle's at a
/// quarter turn, if their fractions' first-order effect decides it. `high` is 2^-124 times its value
/// without them, rounded down.
#[inline(never)]
fn with_cut_parts(high: f64, points: [DVec2; 4]) -> Option<f64> {
    const UNIT: f64 = (1u128 << 124) as f64;
    let fraction = |point: DVec2| point - DVec2::from(point.to_array().map(|c| c as i64 as f64));
    let offsets = [0, 1, 2].map(|k| points[k] - points[3]);
    let changes = [0, 1, 2].map(|k| fraction(points[k]) - fraction(points[3]));
    let (mut power, mut reach) = (high * UNIT, 0f64);
    for ranks in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        let ([u, v, w], [du, dv, dw]) = (ranks.map(|k| offsets[k]), ranks.map(|k| changes[k]));
        power += 2.0 * u.dot(du) * v.perp_dot(w);
        power += u.length_squared() * (dv.perp_dot(w) + v.perp_dot(dw));
        reach = reach.max(u.abs().max_element());
    }
    // The first-order terms add up to 96 cubes of the reach at most, and the rest to 73 units.
    let error = 96.0 * 32.0 * HALF_ULP * reach * reach * reach + 128.0 * UNIT;
    (power.abs() > error).then(|| power.signum())
}

/// The sign of [`incircle`], term by term. The one in `robust` takes 25 KB of stack.
#[inline(never)]
fn incircle_at_any_scale([a, b, c, d]: [DVec2; 4]) -> f64 {
    let mut sum = ExactSum::ZERO;
    for [lifted, p, q, r] in [[a, b, c, d], [b, c, a, d], [c, a, b, d], [d, b, a, c]] {
        for (from, to) in [(p, q), (q, r), (r, p)] {
            for along in lifted.to_array() {
                sum.add([along, along, from.x, to.y]);
                sum.add([along, along, -from.y, to.x]);
            }
        }
    }
    sum.sign()
}

/// Whether the angle at `corner` is less than a right one.
pub(crate) fn is_acute(a: DVec2, corner: DVec2, b: DVec2) -> bool {
    let parts = (a - corner) * (b - corner);
    if parts.element_sum().abs() > 8.0 * HALF_ULP * parts.abs().element_sum() {
        return parts.element_sum() > 0.0;
    }
    let terms = |a: f64, c: f64, b: f64| [[a, b], [a, -c], [b, -c], [c, c]];
    sign_of_products([terms(a.x, corner.x, b.x), terms(a.y, corner.y, b.y)].as_flattened()) > 0.0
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

#[cfg(test)]
mod tests {
    use super::*;
    use hewn_testkit::{Seed, check};

    #[test]
    fn turn_agrees_with_robust_on_and_near_a_line() {
        check(
            20_000,
            (|seed: Seed| {
                let rng = &mut seed.rng();
                let (slope, rise) = (f64::from(rng.i8(-4..4)) / f64::from(rng.u8(1..4)), rng.f64());
                let [a, b, c] = [(); 3].map(|()| {
                    let x = (rng.f64() - 0.5) * libm::exp10(rng.i32(-20..20).into());
                    DVec2::new(x, x * slope + (2.0 * rise - 1.0).max(0.0))
                });
                let expected = robust::orient2d(flat(a), flat(b), flat(c));
                assert_eq!(turn(a, b, c).partial_cmp(&0.0), expected.partial_cmp(&0.0));
            }) as fn(Seed),
        );
    }

    #[test]
    fn incircle_agrees_with_robust_on_ties_and_near_ties() {
        check(
            20_000,
            (|seed: Seed| {
                let rng = &mut seed.rng();
                let (scale, centre) =
                    (libm::exp10(rng.i32(-40..40).into()), rng.f64() * f64::from(rng.u8(..3)));
                let (corner, is_rectangle) = (DVec2::new(rng.f64(), rng.f64()), rng.bool());
                let [a, b, c, d] =
                    [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|signs| {
                        let eighths = if rng.bool() { 8.0 * rng.f64() } else { rng.u8(..8).into() };
                        let way = DVec2::from_angle(eighths * core::f64::consts::FRAC_PI_4);
                        (if is_rectangle { corner * DVec2::from(signs) } else { way } + centre)
                            * scale
                    });
                let expected = robust::incircle(flat(a), flat(b), flat(c), flat(d));
                for found in [incircle(a, b, c, d), incircle_at_any_scale([a, b, c, d])] {
                    assert_eq!(found.partial_cmp(&0.0), expected.partial_cmp(&0.0));
                }
            }) as fn(Seed),
        );
    }
}
