use crate::samples::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::{Bounds, Point, Ray, Vector};
use hewn_kernel::shape::{Shape, Slabs};
use hewn_kernel::view::Coords;
use hewn_testkit::{Rng, Seed, check, random_vec3, shapes};

/// Awkward points at any scale, and perhaps far from the origin.
fn cloud(rng: &mut Rng) -> Vec<[f64; 3]> {
    let (scale, offset) =
        (10f64.powi(rng.i32(-30..=24)), random_vec3(rng) * [0.0, 1e6][rng.usize(..2)]);
    let points = awkward::<40>(rng).map(|point| ((point + offset) * scale).to_array());
    points[..rng.usize(1..=40)].to_vec()
}

fn holds(shape: &Shape, points: &[[f64; 3]]) -> bool {
    points.iter().all(|&point| shape.signed_distance(point.into()) <= 0.0)
}

fn area(shape: &Shape) -> f64 {
    Bounds { min: Point(-shape.half_size().0), max: Point(shape.half_size().0) }.area()
}

#[test]
fn no_sphere_is_smaller() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let points = cloud(&mut rng);
        let ball = Shape::sphere_around(Coords::new(&points)).unwrap();
        assert!(holds(&ball, &points));
        let (centre, radius) = (ball.centre().0, ball.half_size().0.x);
        let slack = 1e-7 * radius + 1e-15 * centre.length();
        for step in [1e-1, 1e-3, 1e-5] {
            let around =
                |at: DVec3| points.iter().map(|&p| at.distance(p.into())).fold(0.0, f64::max);
            let best = -best_direction(&mut rng, |way| -around(centre + way * step * radius));
            assert!(best >= radius - slack, "{best} < {radius}");
        }
    }
    check(100, property as fn(Seed));
}

#[test]
fn points_on_a_sphere_give_that_sphere() {
    let points: Vec<[f64; 3]> = shapes::sphere(4).corners().flatten().map(Into::into).collect();
    let ball = Shape::sphere_around(Coords::new(&points)).unwrap();
    assert!((ball.half_size().0.x - 1.0).abs() < 1e-7);
}

#[test]
fn an_oriented_box_holds_its_points_and_beats_the_aligned_one() {
    fn property(seed: Seed) {
        let points = cloud(&mut seed.rng());
        let fitted = Shape::box_around(Coords::new(&points)).unwrap();
        assert!(holds(&fitted, &points));
        let aligned = Bounds::around(points.iter().map(|&point| point.into()));
        let slack = 1e-8 * aligned.size().length() + 1e-14 * aligned.centre().0.length();
        assert!(area(&fitted) <= aligned.expanded(slack).area());
    }
    check(300, property as fn(Seed));
}

#[test]
fn a_turned_box_is_found_however_it_is_meshed() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let (pose, size) = (random_pose(&mut rng), [(); 3].map(|()| rng.i32(1..6)));
        let block = shapes::gridded_box(size[0], size[1], size[2]);
        let crowd = (0..200).map(|_| random_vec3(&mut rng).abs() / 4.0);
        let points = block.corners().flatten().chain(crowd);
        let points: Vec<[f64; 3]> = points.map(|point| (pose * Point(point)).into()).collect();
        let fitted = Shape::box_around(Coords::new(&points)).unwrap();
        assert!(area(&fitted) < block.area() * 1.001, "{size:?}: {fitted:?}");
    }
    check(100, property as fn(Seed));
}

#[test]
fn slabs_hold_the_hull_of_their_points() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let (points, faces) = (cloud(&mut rng), [6, 14, 18, 26][rng.usize(..4)]);
        let slabs = Slabs::around(Coords::new(&points), faces).unwrap();
        assert_eq!(2 * slabs.low.iter().filter(|low| low.is_finite()).count(), faces as usize);
        for &point in &points {
            let origin = Point(DVec3::from(points[0]) * (random_vec3(&mut rng) * 9.0));
            assert!(slabs.contains(point.into()));
            assert!(slabs.overlaps(&Slabs::around(Coords::new(&[point]), 26).unwrap()));
            assert!(slabs.ray_interval(&Ray::new(origin, Point::from(point) - origin)).is_some());
        }
    }
    check(300, property as fn(Seed));
}

#[test]
fn slabs_cut_the_corners_off_an_octahedron_s_box() {
    let around = |shift: f64, faces| {
        let points = shapes::sphere(0).moved(|point| point + shift).soup();
        Slabs::around(Coords::new(&points), faces).unwrap()
    };
    let overlaps = [6, 18, 14, 26].map(|faces| around(0.0, faces).overlaps(&around(0.75, faces)));
    assert_eq!(overlaps, [true, true, false, false]);
    let ray = Ray::new(Point::new(-2.0, 0.25, 0.25), Vector::X);
    let (enter, leave) = around(0.0, 14).ray_interval(&ray).unwrap();
    assert!((enter - 1.5).abs() < 1e-12 && (leave - 2.5).abs() < 1e-12);
    assert_eq!(
        around(0.0, 14).ray_interval(&Ray::new(Point::new(-2.0, 0.6, 0.6), Vector::X)),
        None
    );
}

#[test]
fn no_points_give_no_shape_and_empty_slabs() {
    let none = Coords::new::<f32>(&[]);
    assert_eq!(Shape::sphere_around(none).unwrap_err().kind, ErrorKind::TooFewPoints);
    assert_eq!(Shape::box_around(none).unwrap_err().kind, ErrorKind::TooFewPoints);
    let empty = Slabs::around(none, 18).unwrap();
    assert!(!empty.overlaps(&empty) && !empty.contains(Point::ORIGIN));
    assert_eq!(empty.ray_interval(&Ray::new(Point::ORIGIN, Vector::X)), None);
}
