use crate::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::math::predicates::orient3d;
use hewn_kernel::mesh::{convex_hull, convex_hull_scratch};
use hewn_testkit::{Seed, check, random_vec3};

fn hull(points: &[[f64; 3]], limit: Option<usize>) -> Surface {
    within(convex_hull_scratch(points.len(), limit), |arena| {
        let hull = convex_hull(Coords::new(points), limit, arena)?;
        assert!(hull.vertices.is_sorted());
        let positions = hull.vertices.iter().map(|&source| points[source as usize]).collect();
        Ok(Surface { positions, triangles: hull.triangles.to_vec() })
    })
}

fn assert_wraps(hull: &Surface, points: &[[f64; 3]]) {
    assert!(hull.is_closed_manifold());
    assert_eq!(hull.triangles.len(), (2 * hull.positions.len()).saturating_sub(4));
    for [a, b, c] in hull.corners() {
        assert!(points.iter().all(|&point| orient3d(a, b, c, point.into()) <= 0.0));
    }
}

/// The points of a small lattice that alone lie farthest in some direction.
fn lattice_corners(points: &[[f64; 3]]) -> Vec<[f64; 3]> {
    let mut corners = Vec::new();
    for code in 0..25 * 25 * 25 {
        let direction = DVec3::from([code % 25, code / 25 % 25, code / 625].map(f64::from)) - 12.0;
        let reach = |point: &[f64; 3]| direction.dot((*point).into());
        let most = points.iter().map(reach).fold(f64::MIN, f64::max);
        let mut farthest = points.iter().filter(|point| reach(point) == most);
        let first = farthest.next().unwrap();
        if farthest.all(|other| other == first) && !corners.contains(first) {
            corners.push(*first);
        }
    }
    corners
}

#[test]
fn lattice_points_give_exactly_their_corners() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let sizes = [0; 3].map(|_| rng.u8(1..=4));
        let point = |_| sizes.map(|size| f64::from(rng.u8(..size.min(3))));
        let points: Vec<_> = (0..1 + seed.0 % 40).map(point).collect();
        let (hull, corners) = (hull(&points, None), lattice_corners(&points));
        assert_wraps(&hull, &points);
        assert_eq!(hull.positions.len(), corners.len());
        assert!(corners.iter().all(|corner| hull.positions.contains(corner)));
    }
    check(60, property as fn(Seed));
}

#[test]
fn nearly_flat_faces_are_wrapped_exactly_at_any_scale() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let turn = glam::DQuat::from_scaled_axis(random_vec3(rng));
        let scale = 10f64.powi(rng.i32(-30..=30));
        let shape = match rng.u8(..4) {
            0 => shapes::gridded_box(3, 4, 2),
            1 => shapes::cylinder(rng.u32(3..40)),
            2 => shapes::sheet(DVec3::ZERO, DVec3::X, DVec3::Y, 6),
            _ => shapes::grid(20, 1, |i, _| DVec3::X * f64::from(i)),
        };
        let points = shape.moved(|p| turn * p * scale).positions;
        assert_wraps(&hull(&points, None), &points);
        let limit = rng.usize(4..30);
        let limited = hull(&points, Some(limit));
        assert_wraps(&limited, &limited.positions);
        assert!(limited.triangles.len() <= limit);
    }
    check(200, property as fn(Seed));
}

#[test]
fn large_regular_shapes_keep_only_their_corners() {
    let sphere = shapes::sphere(5);
    assert_eq!(hull(&sphere.positions, None).positions, sphere.positions);
    assert_eq!(hull(&shapes::cylinder(5000).positions, None).positions.len(), 10_000);
    let block = hull(&shapes::gridded_box(30, 20, 10).positions, None);
    assert_eq!((block.triangles.len(), block.volume()), (12, 6000.0));
}

#[test]
fn a_limit_keeps_most_of_the_volume() {
    let sphere = shapes::sphere(5);
    let limited = hull(&sphere.positions, Some(255));
    assert_wraps(&limited, &limited.positions);
    assert_eq!(limited.triangles.len(), 254);
    assert!(limited.volume() > 0.94 * sphere.volume());
}

#[test]
fn fewer_dimensions_give_a_polygon_a_segment_or_a_point() {
    let square = hull(&shapes::sheet(DVec3::splat(1e9), DVec3::X, DVec3::ONE, 4).positions, None);
    assert_eq!((square.triangles.len(), square.volume()), (4, 0.0));
    assert!(square.is_closed_manifold() && (square.area() - 8f64.sqrt()).abs() < 1e-12);
    let disc = shapes::cylinder(100).moved(|p| p.with_z(0.0));
    assert_eq!(hull(&disc.positions, Some(21)).triangles.len(), 20);
    assert_eq!(
        hull(&[[1.0; 3], [3.0; 3], [0.0; 3], [2.0; 3]], None).positions,
        [[3.0; 3], [0.0; 3]]
    );
    assert_eq!(hull(&vec![[7.0; 3]; 1000], None).positions, [[7.0; 3]]);
    assert_eq!(hull(&[], None), Surface::default());
}

#[test]
fn bad_arguments_are_refused() {
    let refusal = |points: &[[f64; 3]], limit| {
        let error = convex_hull(Coords::new(points), limit, &mut Arena::new(&mut [])).unwrap_err();
        (error.kind, error.index)
    };
    assert_eq!(refusal(&CORNER, Some(3)), (ErrorKind::InvalidArgument, 0));
    assert_eq!(refusal(&[[0.0; 3], [f64::NAN; 3]], None), (ErrorKind::NotFinite, 1));
}
