use crate::*;
use glam::{DAffine3, DMat3, DMat4, DQuat};

/// A product of each kind of factor, and whether it mirrors.
fn random_transform(rng: &mut Rng) -> (Transform, bool) {
    let factors =
        DVec3::from([0; 3].map(|_| (0.2 + 3.0 * rng.f64()) * if rng.bool() { 1.0 } else { -1.0 }));
    let transform = Transform::translate(Vector(random_vec3(rng) * 10.0)).unwrap()
        * Transform::rotate(Vector(random_vec3(rng)), 7.0 * rng.f64()).unwrap()
        * Transform::scale(Vector(factors)).unwrap()
        * Transform::from_quaternion(DQuat::from_vec4(random_vec3(rng).extend(0.3))).unwrap();
    (transform, factors.element_product() < 0.0)
}

#[test]
fn the_inverse_undoes_and_normals_stay_at_right_angles() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (transform, mirrors) = random_transform(rng);
        let [a, b, c] = [0; 3].map(|_| Point(random_vec3(rng)));
        let rebuilt = Transform::from_matrix((*transform.affine()).into()).unwrap();
        for inverse in [transform.inverse(), rebuilt.inverse()] {
            assert_close((inverse * (transform * a)).0, a.0);
        }
        assert_close((transform * (b - a)).0, (transform * b - transform * a).0);

        let normal = transform * Normal((b - a).cross(c - a).0);
        let face = (transform * (b - a)).cross(transform * (c - a));
        assert_eq!(transform.mirrors(), mirrors);
        assert_close(normal.0.normalize(), face.0.normalize() * if mirrors { -1.0 } else { 1.0 });
    }
    check(300, property as fn(Seed));
}

#[test]
fn boxes_and_rays_follow_their_points() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (transform, bounds) =
            (random_transform(rng).0, between(random_vec3(rng), random_vec3(rng)));
        assert_eq!(transform * bounds, Bounds::around(corners(&bounds).map(|p| transform * p)));
        assert_eq!(transform * Bounds::EMPTY, Bounds::EMPTY);

        let ray = Ray { t_min: 1.0, t_max: 2.0, time: 3.0, ..Ray::new(bounds.min, bounds.size()) };
        let rays = transform
            * RayDifferential { ray, origins: [bounds.max; 2], directions: [Vector::X; 2] };
        assert_close(rays.ray.at(1.5).0, (transform * ray.at(1.5)).0);
        assert_eq!([rays.ray.t_min, rays.ray.t_max, rays.ray.time], [1.0, 2.0, 3.0]);
        assert_eq!(
            (rays.origins[1], rays.directions[1]),
            (transform * bounds.max, transform * Vector::X)
        );
    }
    check(300, property as fn(Seed));
    let slab = between([f64::NEG_INFINITY, 0.0, 0.0], [f64::INFINITY, 1.0, 1.0]);
    assert_eq!(Transform::IDENTITY * slab, slab);
}

#[test]
fn rotations_agree_and_quarter_turns_are_exact() {
    let half = 0.35f64;
    let right = DVec3::new(0.7f64.cos(), 0.7f64.sin(), 0.0);
    for length in [1e-200, 1.0, 1e200] {
        let quaternion = DQuat::from_xyzw(0.0, 0.0, half.sin(), half.cos()) * length;
        for turn in [
            Transform::rotate(Vector::Z * length, 0.7),
            Transform::rotate_degrees(Vector::Z * length, 0.7f64.to_degrees() - 720.0),
            Transform::from_quaternion(quaternion),
        ] {
            assert_close((turn.unwrap() * Vector::X).0, right);
        }
    }
    let quarter = Transform::rotate_degrees(Vector::X * 3.0, -270.0).unwrap();
    assert_eq!(quarter * Point::new(1.0, 2.0, 3.0), Point::new(1.0, -3.0, 2.0));
    let shift = Transform::translate(Vector::Y).unwrap();
    assert_eq!((quarter * shift) * Point::ORIGIN, Point::new(0.0, 0.0, 1.0));
}

#[test]
fn an_axis_a_hair_off_is_not_snapped() {
    let turn = Transform::rotate_degrees(Vector::new(1.0, 1e-9, 0.0), 180.0).unwrap();
    assert_close((turn * Vector::X).0, DVec3::new(1.0, 2e-9, 0.0));
}

#[test]
fn a_camera_is_rigid_in_either_hand() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let ([eye, target], up) =
            ([0; 2].map(|_| Point(random_vec3(rng))), Vector(random_vec3(rng) * 5.0));
        let cameras = [
            (Transform::look_at_rh(eye, target, up), -1.0),
            (Transform::look_at_lh(eye, target, up), 1.0),
        ];
        for (camera, ahead) in cameras.map(|(camera, ahead)| (camera.unwrap(), ahead)) {
            assert_close((camera * eye).0, DVec3::ZERO);
            assert_close((camera * target).0, DVec3::Z * ahead * eye.distance(target));
            assert!((camera * up).0.x.abs() < 1e-11 && (camera * up).0.y > 0.0);
            let turn = camera.affine().matrix3;
            assert!(
                (turn * turn.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-12) && !camera.mirrors()
            );
        }
    }
    check(300, property as fn(Seed));
}

#[test]
fn a_camera_needs_an_up_that_is_off_its_line_of_sight() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (eye, up) = (Point(random_vec3(rng)), Vector(random_vec3(rng)));
        assert_eq!(Transform::look_at_rh(eye, eye, up).unwrap_err().subject, "line of sight");
        let target = Point::ORIGIN + up * 3.0;
        assert_eq!(Transform::look_at_lh(Point::ORIGIN, target, up).unwrap_err().subject, "up");
    }
    check(100, property as fn(Seed));
}

#[test]
fn bad_matrices_are_refused() {
    let refusal = |matrix: DMat4| Transform::from_matrix(matrix).unwrap_err().kind;
    let counting = DMat3::from_cols_array(&[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
    assert_eq!(refusal(DMat4::from_mat3(counting)), ErrorKind::Singular);
    assert_eq!(refusal(DMat4::from_mat3(DMat3::ZERO)), ErrorKind::Singular);
    assert_eq!(
        refusal(DMat4 { z_axis: [0.0, 0.0, 1.0, -1.0].into(), ..DMat4::IDENTITY }),
        ErrorKind::Projective
    );
    assert_eq!(refusal(DMat4::from_translation(DVec3::NAN)), ErrorKind::NotFinite);
    assert_eq!(
        Transform::scale(Vector::new(1.0, -0.0, 1.0)).unwrap_err().kind,
        ErrorKind::Singular
    );
    assert_eq!(Transform::rotate(Vector::X, f64::INFINITY).unwrap_err().kind, ErrorKind::NotFinite);
    assert_eq!(Transform::rotate(Vector::default(), 1.0).unwrap_err().subject, "axis");
    assert!(Transform::from_quaternion(DQuat::from_array([0.0; 4])).is_err());
}

#[test]
fn no_scale_is_mistaken_for_singular() {
    for factors in [[1e-30; 3], [1e30; 3], [1e-30, 1.0, 1e30]].map(DVec3::from) {
        let matrix = DAffine3::from_rotation_x(1.0) * DAffine3::from_scale(factors);
        let transform = Transform::from_affine(matrix).unwrap();
        assert_close(
            (transform.inverse() * (transform * Vector::X)).0 * factors / factors.x,
            DVec3::X,
        );
    }
}
