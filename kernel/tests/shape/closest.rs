use crate::samples::{awkward, least};
use hewn_kernel::glam::DVec3;
use hewn_kernel::shape::closest::*;
use hewn_testkit::{Seed, check};

fn assert_on(spot: Spot, corners: &[DVec3]) {
    let blend: DVec3 = corners.iter().zip(spot.weights).map(|(&corner, w)| corner * w).sum();
    assert!(spot.weights.iter().all(|&weight| weight >= 0.0), "{spot:?}");
    assert!((spot.weights.iter().sum::<f64>() - 1.0).abs() < 1e-15, "{spot:?}");
    assert!(blend.distance(spot.point) < 1e-14, "{spot:?}");
}

#[test]
fn point_and_triangle_match_a_search() {
    fn property(seed: Seed) {
        let [point, a, b, c] = awkward(&mut seed.rng());
        let spot = point_triangle(point, [a, b, c]);
        assert_on(spot, &[a, b, c]);
        let to_row = |u: f64| {
            let row = [a.lerp(b, u), c.lerp(b, u)];
            point_segment(point, row).point.distance(point)
        };
        assert!(spot.point.distance(point) <= least(to_row) + 1e-14);
    }
    check(600, property as fn(Seed));
}

#[test]
fn segments_match_a_search() {
    fn property(seed: Seed) {
        let [a, b, c, d] = awkward(&mut seed.rng());
        let [first, second] = segment_segment([a, b], [c, d]);
        assert_on(first, &[a, b]);
        assert_on(second, &[c, d]);
        let found = least(|s| least(|t| a.lerp(b, s).distance(c.lerp(d, t))));
        assert!(first.point.distance(second.point) <= found + 1e-14);
    }
    check(200, property as fn(Seed));
}

#[test]
fn segment_and_triangle_match_a_search() {
    fn property(seed: Seed) {
        let [p, q, a, b, c] = awkward(&mut seed.rng());
        let [first, second] = segment_triangle([p, q], [a, b, c]);
        assert_on(first, &[p, q]);
        assert_on(second, &[a, b, c]);
        let gap = |point: DVec3| point_triangle(point, [a, b, c]).point.distance(point);
        let found = least(|t| gap(p.lerp(q, t)));
        assert!(first.point.distance(second.point) <= found + 1e-14);
    }
    check(600, property as fn(Seed));
}

#[test]
fn features_are_named_at_any_scale() {
    for scale in [1e-30, 1.0, 1e30] {
        let triangle = [DVec3::ZERO, DVec3::X, DVec3::Y].map(|corner| corner * scale);
        let feature = |x, y| point_triangle(DVec3::new(x, y, 1.0) * scale, triangle).feature();
        assert_eq!(feature(0.2, 0.2), Feature::Face);
        let corners = [feature(-1.0, -1.0), feature(2.0, -1.0), feature(-1.0, 2.0)];
        assert_eq!(corners, [0, 1, 2].map(Feature::Vertex));
        let edges = [feature(0.5, -1.0), feature(1.0, 1.0), feature(-1.0, 0.5)];
        assert_eq!(edges, [0, 1, 2].map(Feature::Edge));
    }
}
