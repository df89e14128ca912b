use crate::samples::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::{Normal, Point, Ray, Transform, Vector};
use hewn_kernel::shape::Shape;
use hewn_testkit::{Seed, check};

#[test]
fn distances_and_bounds_match_the_supporting_planes() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let (shape, [point]) = (random_shape(KINDS[rng.usize(1..5)], &mut rng), awkward(&mut rng));
        let closest = shape.closest_point(Point(point));
        let gap = |direction: DVec3| point.dot(direction) - reach(&shape, direction);
        assert!((gap(closest.normal.0) - closest.distance).abs() < 1e-12);
        assert!(best_direction(&mut rng, gap) <= closest.distance + 1e-12);
        assert!(shape.signed_distance(closest.point).abs() < 1e-12);
        let corner =
            |sign: f64| DVec3::from(DVec3::AXES.map(|axis| sign * reach(&shape, axis * sign)));
        assert!(shape.bounds().min.0.distance(corner(-1.0)) < 1e-12);
        assert!(shape.bounds().max.0.distance(corner(1.0)) < 1e-12);
    }
    check(300, property as fn(Seed));
}

#[test]
fn rays_are_inside_where_the_distance_is_negative() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let (shape, [from, to]) =
            (random_shape(KINDS[rng.usize(..5)], &mut rng), awkward(&mut rng));
        let ray = Ray { t_max: 1.0, ..Ray::new(Point(from), Vector(to - from)) };
        let distance = |t: f64| shape.signed_distance(ray.at(t));
        let Some((enter, leave)) = shape.ray_interval(&ray) else {
            return assert!(least(distance) > -1e-12 && shape.first_hit(&ray).is_none());
        };
        assert!(distance(enter).abs() < 1e-12 || (enter == 0.0 && distance(enter) < 0.0));
        assert!(distance(leave).abs() < 1e-12 || (leave == 1.0 && distance(leave) < 0.0));
        let Some(hit) = shape.first_hit(&ray) else {
            return assert_eq!((enter, leave), (0.0, 1.0));
        };
        assert!(hit.t == enter || (enter == 0.0 && hit.t == leave));
        assert!(hit.point.distance(ray.at(hit.t)) < 1e-12);
        assert!(enter == 0.0 || hit.normal.dot(ray.direction) < 1e-6, "{shape:?} {ray:?} {hit:?}");
    }
    check(3000, property as fn(Seed));
}

#[test]
fn a_ray_in_the_face_of_a_box_hits() {
    let cube = Shape::cuboid(Point::ORIGIN, Vector::new(1.0, 1.0, 1.0)).unwrap();
    let ray = Ray::new(Point::new(-3.0, 1.0, 0.0), Vector::new(1.0, -0.0, 0.0));
    assert_eq!(cube.ray_interval(&ray), Some((2.0, 4.0)));
}

#[test]
fn a_distant_ray_hits_a_small_sphere() {
    let ball = Shape::sphere(Point::ORIGIN, 5e-3).unwrap();
    let hit = ball.first_hit(&Ray::new(Point::new(-1e7, 3e-3, 0.0), Vector::X)).unwrap();
    assert!(hit.point.distance(Point::new(-4e-3, 3e-3, 0.0)) < 1e-8);
}

#[test]
fn a_half_plane_is_bounded_only_along_its_normal() {
    let bounds =
        Shape::half_plane(Point::new(1.0, 2.0, 3.0), Normal::new(0.0, -1.0, 0.0)).unwrap().bounds();
    assert_eq!((bounds.min.0, bounds.max.0), (DVec3::NEG_INFINITY.with_y(2.0), DVec3::INFINITY));
}

#[test]
fn a_transform_must_keep_the_kind() {
    let scaled = |shape: Shape, x, y, z| {
        let result = shape.transformed(&Transform::scale(Vector::new(x, y, z)).unwrap());
        result.map(|shape| shape.bounds().max.0.to_array()).map_err(|error| error.kind)
    };
    let (from, to) = (Point::new(0.0, 0.0, -1.0), Point::new(0.0, 0.0, 1.0));
    let cube = Shape::cuboid(Point::ORIGIN, Vector::new(1.0, 1.0, 1.0)).unwrap();
    let (rod, pill) =
        (Shape::cylinder(from, to, 1.0).unwrap(), Shape::capsule(from, to, 1.0).unwrap());
    assert_eq!(scaled(cube, -1.0, 2.0, 3.0), Ok([1.0, 2.0, 3.0]));
    assert_eq!(scaled(rod, 2.0, -2.0, 3.0), Ok([2.0, 2.0, 3.0]));
    assert_eq!(scaled(pill, 2.0, 2.0, -2.0), Ok([2.0, 2.0, 4.0]));
    let turned = cube.transformed(&Transform::rotate_degrees(Vector::Z, 30.0).unwrap()).unwrap();
    for refused in
        [scaled(rod, 1.0, 2.0, 1.0), scaled(pill, 1.0, 1.0, 2.0), scaled(turned, 1.0, 2.0, 1.0)]
    {
        assert_eq!(refused, Err(ErrorKind::Unsupported));
    }
}

#[test]
fn bad_shapes_are_refused() {
    let message = |shape: hewn_kernel::Result<Shape>| shape.unwrap_err().to_string();
    let origin = Point::ORIGIN;
    assert_eq!(message(Shape::sphere(origin, -1.0)), "shape: a size is negative");
    assert_eq!(message(Shape::sphere(origin, f64::NAN)), "shape: a number is NaN or infinite");
    assert_eq!(message(Shape::cylinder(origin, origin, 1.0)), "axis: has no length");
    assert_eq!(message(Shape::half_plane(origin, Normal::default())), "normal: has no length");
}
