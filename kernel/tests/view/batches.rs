use crate::*;
use hewn_testkit::shapes;

fn random_transform(rng: &mut Rng) -> Transform {
    Transform::translate(Vector(random_vec3(rng))).unwrap()
        * Transform::rotate(Vector(random_vec3(rng)), rng.f64()).unwrap()
        * Transform::scale(Vector(random_vec3(rng) + DVec3::new(-2.0, 2.0, 3.0))).unwrap()
}

fn random_points<T: Real>(count: usize, rng: &mut Rng) -> Vec<[T; 3]> {
    (0..count).map(|_| random_vec3(rng).to_array().map(T::rounded)).collect()
}

/// Each point twice, with numbers around it that must stay as they are.
fn records<T: Real>(points: &[[T; 3]]) -> Vec<[T; 8]> {
    let gap = T::rounded(99.0);
    points.iter().map(|&[x, y, z]| [gap, x, y, z, x, y, z, gap]).collect()
}

fn column_major<T: Real>(points: &[[T; 3]]) -> Vec<T> {
    (0..3).flat_map(|axis| points.iter().map(move |point| point[axis])).collect()
}

fn run(kind: u8, batch: Batch<'_>, transform: &Transform) -> Option<Bounds> {
    match kind {
        0 => batch.transform_points(transform),
        1 => batch.transform_vectors(transform),
        2 => batch.transform_normals(transform),
        _ => return Some(batch.transform_points_with_bounds(transform)),
    }
    None
}

fn one_element(kind: u8, element: DVec3, transform: Transform) -> DVec3 {
    match kind {
        1 => (transform * Vector(element)).0,
        2 => (transform * Normal(element)).0.normalize(),
        _ => (transform * Point(element)).0,
    }
}

fn every_layout_gives_the_same_bits<From: Real, To: Real>(seed: Seed) {
    let rng = &mut seed.rng();
    let (kind, count, transform) = (rng.u8(..4), rng.usize(..70), random_transform(rng));
    let points = random_points::<From>(count, rng);
    let (interleaved, matrix) = (records(&points), column_major(&points));
    let mut right = random_points::<To>(count, rng);
    for index in 0..count {
        let (from, to) = (Coords::new(&points[index..=index]), &mut right[index..=index]);
        run(kind, Batch::new(from, CoordsMut::new(to)).unwrap(), &transform);
        let exact = one_element(kind, from.vec3(0), transform);
        assert!(Coords::new(to).vec3(0).abs_diff_eq(exact, 16.0 * To::SCALAR.epsilon()));
    }
    let bounds = (kind == 3).then(|| Bounds::around(Coords::new(&right).iter().map(Point::from)));
    for from in [
        Coords::new(&points),
        Coords::interleaved(&interleaved, size_of::<From>(), From::SCALAR).unwrap(),
        Coords::column_major(&matrix),
    ] {
        assert_eq!(from.bounds(), Ok(Bounds::around(from.iter().map(Point::from))));
        let mut packed = random_points::<To>(count, rng);
        let mut strided = records(&packed);
        let mut expected = strided.clone();
        expected.iter_mut().zip(&right).for_each(|(record, new)| record[1..4].copy_from_slice(new));
        let field = CoordsMut::interleaved(&mut strided, size_of::<To>(), To::SCALAR).unwrap();
        for to in [CoordsMut::new(&mut packed), field] {
            assert_eq!(run(kind, Batch::new(from, to).unwrap(), &transform), bounds);
        }
        assert!(packed == right && strided == expected);
    }
}

#[test]
fn strides_and_lanes_change_no_bit() {
    check(200, every_layout_gives_the_same_bits::<f32, f32> as fn(Seed));
    check(200, every_layout_gives_the_same_bits::<f64, f64> as fn(Seed));
    check(100, every_layout_gives_the_same_bits::<f32, f64> as fn(Seed));
    check(100, every_layout_gives_the_same_bits::<f64, f32> as fn(Seed));
}

#[test]
fn one_pass_in_place_equals_two_passes() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (count, transform) = (rng.usize(..1500), random_transform(rng));
        let [mut positions, mut normals] = [0; 2].map(|_| random_points::<f32>(count, rng));
        let mut apart = [positions.clone(), normals.clone()];
        let batch = |from, to| Batch::new(Coords::new(from), CoordsMut::new(to)).unwrap();
        let [moved, turned] = &mut apart;
        let bounds = batch(&positions, moved).transform_points_with_bounds(&transform);
        batch(&normals, turned).transform_normals(&transform);
        let [a, b] =
            [&mut positions, &mut normals].map(|list| Batch::in_place(CoordsMut::new(list)));
        assert_eq!(transform_vertices(&transform, a, b), Ok(bounds));
        assert_eq!([positions, normals], apart);
    }
    check(30, property as fn(Seed));
}

#[test]
fn normals_of_any_length_come_out_as_units() {
    let mut normals = [1e-30, 1e-20, 1.0, 1e20, 1e30, 0.0f32]
        .map(|size| [3.0 * size, 0.0, -4.0 * size])
        .repeat(5);
    let scale = Transform::scale(Vector(DVec3::splat(1e-30))).unwrap();
    Batch::in_place(CoordsMut::new(&mut normals)).transform_normals(&scale);
    for (index, normal) in Coords::new(&normals).iter().enumerate() {
        let right = if index % 6 == 5 { DVec3::ZERO } else { DVec3::new(0.6, 0.0, -0.8) };
        assert!(right.abs_diff_eq(normal.into(), 1e-6), "{index}: {normal:?}");
    }
}

#[test]
fn a_nan_stays_and_is_left_out_of_the_box() {
    for index in 0..20 {
        let mut points = [[-0.0f32, 1.0, 2.0]; 20];
        points[index][0] = f32::NAN;
        let batch = Batch::in_place(CoordsMut::new(&mut points));
        let bounds = batch.transform_points_with_bounds(&Transform::IDENTITY);
        assert_eq!(bounds, Bounds::around([Point::new(0.0, 1.0, 2.0)]));
        assert!(points[index][0].is_nan() && bounds.min.0.x.is_sign_positive());
    }
}

#[test]
fn a_mirrored_cube_stays_outward() {
    let mut cube = shapes::gridded_box(1, 1, 1).moved(|p| p - 0.5);
    let (mut normals, mirror) = (cube.positions.clone(), Vector::new(-1.0, 2.0, 3.0));
    let bounds = transform_mesh(
        &Transform::scale(mirror).unwrap(),
        CoordsMut::new(&mut cube.positions),
        Some(CoordsMut::new(&mut normals)),
        IndicesMut::new(&mut cube.triangles),
    );
    assert_eq!((bounds.unwrap().volume(), cube.volume()), (6.0, 6.0));
    for (position, normal) in cube.positions.into_iter().zip(normals) {
        assert!(DVec3::from(position).recip().normalize().abs_diff_eq(normal.into(), 1e-15));
    }
}

#[test]
fn a_mesh_that_would_overflow_is_left_alone() {
    let mut points = [[1e30f32; 3]; 3];
    let grow = Transform::scale(Vector(DVec3::splat(1e10))).unwrap();
    let refusal =
        transform_mesh(&grow, CoordsMut::new(&mut points), None, IndicesMut::new(&mut [[0, 1, 2]]));
    assert_eq!((refusal.unwrap_err().kind, points), (ErrorKind::TooLarge, [[1e30; 3]; 3]));
}
