use crate::*;

#[test]
fn a_frame_is_right_handed_for_a_direction_of_any_length() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let direction = if rng.bool() { random_vec3(rng) } else { -DVec3::AXES[rng.usize(..3)] };
        let frame = Frame::from_z(Vector(direction * 10f64.powi(rng.i32(-300..=300)))).unwrap();
        assert_close(frame.z.0, direction.normalize());
        assert_close(frame.x.cross(frame.y).0, frame.z.0);
        assert_close(frame.to_local(frame.x).0, DVec3::X);
        let vector = Vector(random_vec3(rng));
        assert_close(frame.to_world(frame.to_local(vector)).0, vector.0);
    }
    check(300, property as fn(Seed));
    assert_eq!(Frame::from_z(Vector::default()).unwrap_err().kind, ErrorKind::InvalidArgument);
    assert_eq!(Frame::from_z(Vector(DVec3::NAN)).unwrap_err().kind, ErrorKind::NotFinite);
}

#[test]
fn points_measure_and_blend() {
    let (a, b) = (Point::new(1.0, 1.0, 1.0), Point::new(3.0, 4.0, 7.0));
    assert_eq!((a.distance(b), a.distance_squared(b)), (7.0, 49.0));
    assert_eq!([a.lerp(b, 0.0), a.lerp(b, 1.0), a + (b - a)], [a, b, b]);
    assert_eq!(Point::weighted_sum([(0.75, a), (0.25, b)]), Point::new(1.5, 1.75, 2.5));
    assert_eq!(Normal::new(0.0, 0.0, 2.0).facing(a - b), Normal::new(0.0, 0.0, -2.0));
}

#[test]
fn a_differential_scales_about_its_ray() {
    let ray = Ray::new(Point::new(1.0, 0.0, 0.0), Vector::Z);
    let spread = |step: f64| RayDifferential {
        ray,
        origins: [Vector::X, Vector::Y].map(|side| ray.origin + side * step),
        directions: [Vector::X, Vector::Y].map(|side| ray.direction + side * step),
    };
    assert_eq!(spread(2.0).scaled(0.25), spread(0.5));
}
