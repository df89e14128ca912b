//! Whole numbers that are nearly in line, and too large for their products to fit in an `f64`.

use crate::*;
use glam::Vec3Swizzles;
use hewn_kernel::math::predicates::*;
use std::array::from_fn;

type Whole = [i128; 3];

fn minus(a: Whole, b: Whole) -> Whole {
    from_fn(|k| a[k] - b[k])
}

fn cross(a: Whole, b: Whole) -> Whole {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

fn determinant([a, b, c]: [Whole; 3]) -> i128 {
    cross(a, b).iter().zip(c).map(|(normal, c)| normal * c).sum()
}

/// The points times a power of two, which changes no sign.
fn real<const N: usize>(points: [Whole; N], rng: &mut Rng) -> [DVec3; N] {
    let scale = 2f64.powi(rng.i32(-130..60));
    points.map(|point| DVec3::from(point.map(|c| c as f64)) * scale)
}

#[track_caller]
fn assert_sign(found: f64, right: i128) {
    assert_eq!(found.partial_cmp(&0.0), Some(right.cmp(&0)));
}

#[test]
fn orientations_are_exact() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let [origin, step]: [Whole; 2] = from_fn(|_| from_fn(|_| rng.i128(-1 << 35..1 << 35)));
        let points @ [a, b, c, d]: [Whole; 4] = from_fn(|_| {
            let (along, is_off) = (rng.i128(-9..9), rng.bool());
            from_fn(|k| origin[k] + along * step[k] + if is_off { rng.i128(-1..=1) } else { 0 })
        });
        let ([p, q, r, s], normal) = (real(points, rng), cross(minus(b, a), minus(c, a)));
        assert_sign(orient2d(p.xy(), q.xy(), r.xy()), normal[2]);
        assert_sign(orient3d(p, q, r, s), determinant([b, c, d].map(|point| minus(point, a))));
        assert_eq!(collinear(p, q, r), normal == [0; 3]);
    }
    check(5000, property as fn(Seed));
}

#[test]
fn the_circle_test_is_exact() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let [x, y, centre] = from_fn(|_| rng.i128(0..1 << 28));
        let mut ring = [[x, y], [-y, x], [y, x], [-x, y], [x, -y], [-y, -x]];
        rng.shuffle(&mut ring);
        ring[0][0] += rng.i128(-1..=1);
        let points @ [a, b, c, d]: [Whole; 4] = from_fn(|k| [ring[k][0] + centre, ring[k][1], 0]);
        let lifted = [a, b, c].map(|point| minus(point, d)).map(|[x, y, _]| [x, y, x * x + y * y]);
        let [p, q, r, s] = real(points, rng).map(DVec3::xy);
        assert_sign(incircle(p, q, r, s), determinant(lifted));
    }
    check(5000, property as fn(Seed));
}
