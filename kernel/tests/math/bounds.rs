use crate::*;

/// A box on a small lattice, which is often flat or empty.
fn lattice_box(rng: &mut Rng) -> Bounds {
    let mut corner = |low: i8| Point::from([0; 3].map(|_| f64::from(rng.i8(low..low + 3))));
    Bounds { min: corner(0), max: corner(1) }
}

fn held(bounds: &Bounds) -> Vec<Point> {
    let lattice = (0..64).map(|code| [code % 4, code / 4 % 4, code / 16].map(f64::from));
    let holds = |p: &[f64; 3]| (0..3).all(|k| (bounds.min.0[k]..=bounds.max.0[k]).contains(&p[k]));
    lattice.filter(holds).map(Point::from).collect()
}

#[test]
fn boxes_behave_as_their_sets_of_points() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (a, b) = (lattice_box(rng), lattice_box(rng));
        let shared: Vec<_> = held(&a).into_iter().filter(|p| held(&b).contains(p)).collect();
        assert_eq!(a.is_empty(), held(&a).is_empty());
        assert_eq!(a.intersection(&b), Bounds::around(shared.clone()));
        assert_eq!(a.union(&b), Bounds::around([held(&a), held(&b)].concat()));
        assert_eq!((a.overlaps(&b), a.encloses(&b)), (!shared.is_empty(), shared == held(&b)));
        assert_eq!(a.contains(b.min), held(&a).contains(&b.min));
        assert_eq!(a.including(b.min), Bounds::around(held(&a).into_iter().chain([b.min])));
    }
    check(500, property as fn(Seed));
}

#[test]
fn a_box_has_its_textbook_measures() {
    let bounds = between([3.0, 1.0, 7.0], [1.0, 7.0, 4.0]);
    assert_eq!((bounds.volume(), bounds.area(), bounds.longest_axis()), (36.0, 72.0, 1));
    assert_eq!(
        bounds.bounding_sphere(),
        Some(Sphere { centre: Point::new(2.0, 4.0, 5.5), radius: 3.5 })
    );
    assert_eq!(bounds.expanded(1.0), between([0.0, 0.0, 3.0], [4.0, 8.0, 8.0]));
    assert_eq!([bounds.expanded(-1.5), Bounds::EMPTY.expanded(f64::INFINITY)], [Bounds::EMPTY; 2]);
    assert_eq!(
        (Bounds::EMPTY.volume(), Bounds::EMPTY.area(), Bounds::EMPTY.bounding_sphere()),
        (0.0, 0.0, None)
    );
    assert!(between([-0.0; 3], [-0.0; 3]).min.0.x.is_sign_positive());
}

#[test]
fn a_ray_is_in_the_box_just_within_its_interval() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let direction = [0; 3].map(|_| [-2.0, -1.0, -0.0, 0.0, 1.0, 2.0][rng.usize(..6)]);
        let (bounds, origin) = (lattice_box(rng), lattice_box(rng).min);
        let ray = Ray {
            t_min: -f64::from(rng.u8(..2)),
            t_max: 2.0,
            ..Ray::new(origin, direction.into())
        };
        // Every crossing is at a multiple of a half.
        let steps = (-2..=4).map(|halves| f64::from(halves) / 2.0);
        let inside: Vec<_> =
            steps.filter(|&t| t >= ray.t_min && bounds.contains(ray.at(t))).collect();
        assert_eq!(bounds.ray_interval(&ray), inside.first().copied().zip(inside.last().copied()));
    }
    check(2000, property as fn(Seed));
}

#[test]
fn a_ray_in_a_face_or_through_a_corner_hits() {
    let cube = between([0.0; 3], [1.0; 3]);
    let ray = Ray::new(Point::new(-1.0, 0.0, 1.0), Vector::new(1.0, -0.0, -0.0));
    assert_eq!(cube.ray_interval(&ray), Some((1.0, 2.0)));
    assert_eq!(cube.ray_interval(&Ray { origin: Point(DVec3::NAN), ..ray }), None);

    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (corner, origin) = (random_vec3(rng), random_vec3(rng));
        let ray = Ray::new(Point(origin), Vector(corner - origin));
        assert!(between(corner, random_vec3(rng)).ray_interval(&ray).is_some());
    }
    check(500, property as fn(Seed));
}
