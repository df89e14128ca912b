use crate::*;

#[test]
fn a_triangle_goes_if_it_is_no_thicker_than_the_tolerance() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (scale, turn) =
            (10f64.powi(rng.i32(-30..=30)), glam::DQuat::from_scaled_axis(random_vec3(rng)));
        let heights: Vec<_> = (0..20).map(|_| 0.1 * rng.f64()).collect();
        let sliver = |&height: &f64| {
            let mut corners = [DVec3::ZERO, DVec3::X, DVec3::new(0.9 * rng.f64(), height, 0.0)];
            rng.shuffle(&mut corners);
            corners.map(|corner| (turn * corner * scale).to_array())
        };
        let soup: Vec<_> = heights.iter().flat_map(sliver).collect();
        let (mesh, mut memory) =
            (Mesh::soup(Coords::new(&soup)).unwrap(), block(remove_degenerate_scratch(20)));
        let kept = remove_degenerate(&mesh, 0.05 * scale, &mut Arena::new(&mut memory)).unwrap();
        assert_eq!(kept, Vec::from_iter((0..20).filter(|&t| heights[t as usize] > 0.05)));
    }
    check(100, property as fn(Seed));
}

#[test]
fn no_tolerance_means_exactly_no_area() {
    let [a, b] = [0.1, 0.7].map(DVec3::splat);
    assert!(is_degenerate([a, b, DVec3::splat(1e9)], 0.0) && is_degenerate([a, a, a], 0.0));
    assert!(!is_degenerate([a, b, a.with_x(0.1f64.next_up())], 0.0));
}
