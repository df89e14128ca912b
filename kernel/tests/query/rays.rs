use crate::brute::{clear_crossing, least};
use crate::fixtures::{Placed, QUALITIES, Region, Soup, listed};
use glam::DVec3;
use hewn_kernel::ErrorKind;
use hewn_kernel::bvh::{Kind, Quality};
use hewn_kernel::math::{Point, Ray, Transform, Vector};
use hewn_kernel::memory::Arena;
use hewn_kernel::query::{Hit, Instance};
use hewn_testkit::{Rng, Seed, Surface, block, check, random_vec3, shapes};

const WITH_FACES: [Kind; 4] = [Kind::Triangles, Kind::Triangles, Kind::Tetrahedra, Kind::Boxes];

pub fn ray(origin: DVec3, direction: DVec3) -> Ray {
    Ray::new(Point(origin), Vector(direction))
}

fn all_hits(instance: &Instance<'_>, ray: &Ray) -> Vec<Hit> {
    instance.all_hits(ray, &mut Arena::new(&mut block(1 << 16))).unwrap().to_vec()
}

/// Along an axis, along a diagonal, or any way at all.
fn direction(rng: &mut Rng) -> DVec3 {
    let free = random_vec3(rng);
    [DVec3::AXES[rng.usize(..3)] * free.signum(), free.signum(), free, free][rng.usize(..4)]
}

/// A closed surface in a region.
pub fn closed_surface(region: Region, rng: &mut Rng) -> Surface {
    let surface = match rng.u8(..3) {
        0 => shapes::sphere(rng.u32(..3)),
        1 => shapes::bumpy_torus(12, 8),
        _ => shapes::perforated_plate(2, 1).moved(|point| point / 4.0 - 0.5),
    };
    surface.moved(|point| region.centre + point * region.size)
}

#[test]
fn hits_agree_with_brute_force() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region::random(rng);
        let placed = Placed::random(WITH_FACES[rng.usize(..4)], region, rng);
        for _ in 0..8 {
            let target = rng.choice(&placed.bodies).map_or(region.centre, |body| body.centre());
            let step = direction(rng) * region.size;
            let (t_min, t_max) =
                (rng.f64() * 3.0 - 2.0, [f64::INFINITY, rng.f64() * 2.0][rng.usize(..2)]);
            let ray = Ray { t_min, t_max, ..ray(target - step, step) };
            placed.query(|instance| assert_casts(&placed, &instance, &ray, region.slack()));
        }
    }
    check(300, property as fn(Seed));
}

fn assert_casts(placed: &Placed, instance: &Instance<'_>, ray: &Ray, slack: f64) {
    let (first, all) = (instance.first_hit(ray).unwrap(), all_hits(instance, ray));
    assert_eq!(instance.any_hit(ray).unwrap(), first.is_some());
    assert!(all.is_sorted_by(|a, b| a.t <= b.t));
    for hit in all.iter().chain(&first) {
        let body = &placed.bodies[hit.element as usize];
        assert!((ray.t_min..=ray.t_max).contains(&hit.t) && first.unwrap().t <= hit.t);
        assert!(body.surface_distance(ray.at(hit.t).0) <= slack);
        assert!(!body.is_solid || hit.normal.0.dot(ray.at(hit.t).0 - body.centre()) >= -slack);
        if let [[a, b, c]] = body.faces[..] {
            assert!((a + (b - a) * hit.u + (c - a) * hit.v).distance(ray.at(hit.t).0) <= slack);
        }
    }
    for (element, body) in (0..).zip(&placed.bodies) {
        for t in body.faces.iter().filter_map(|&face| clear_crossing(ray, face, slack)) {
            let is_found = all.iter().any(|hit| hit.element == element && (hit.t - t).abs() < 1e-5);
            assert!(is_found || t < ray.t_min + 1e-5 || t > ray.t_max - 1e-5);
        }
    }
}

#[test]
fn no_ray_slips_through_an_edge_or_a_vertex() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region::random(rng);
        let soup = Soup::of(&closed_surface(region, rng), rng);
        let placed = Placed::new(soup, region.transform(rng));
        for _ in 0..60 {
            let [a, b, _] = rng.choice(&placed.bodies).unwrap().faces[0];
            let target = [a, a.midpoint(b), a.lerp(b, rng.f64())][rng.usize(..3)];
            let step = direction(rng).normalize() * region.size * [8.0, 1e6][rng.usize(..2)];
            let ray = ray(target - step, step);
            let (all, first) = placed.query(|i| (all_hits(&i, &ray), i.first_hit(&ray).unwrap()));
            assert!(all.len().is_multiple_of(2), "{ray:?} has {all:?}");
            assert!(all.first().is_none_or(|hit| first.unwrap().t <= hit.t));
        }
    }
    check(300, property as fn(Seed));
}

#[test]
fn a_ray_from_inside_always_hits() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region::random(rng);
        let ball = shapes::sphere(2).moved(|point| region.centre + point * region.size);
        let soup = Soup::of(&ball, rng);
        let origin = region.centre + random_vec3(rng) * region.size * [0.0, 0.5][rng.usize(..2)];
        for (_, corners) in soup.elements() {
            let ray = ray(origin, corners[0].lerp(corners[1], [0.0, 0.5][rng.usize(..2)]) - origin);
            let hit = Instance::from(&soup.tree()).first_hit(&ray).unwrap();
            assert!((hit.unwrap().t - 1.0).abs() < 1e-9);
        }
    }
    check(100, property as fn(Seed));
}

/// Rays that fan out from one place or run side by side, through vertices too, with some strays.
fn bundle(placed: &Placed, region: Region, rng: &mut Rng) -> Vec<Ray> {
    let eye = region.centre + direction(rng) * region.size * [0.1, 3.0, 1e5][rng.usize(..3)];
    let [parting, spread] = [(); 2].map(|()| region.size * [0.0, 1e-3, 0.05, 0.5][rng.usize(..4)]);
    let mut target = region.centre;
    let next = |index: usize| {
        if index.is_multiple_of(32) {
            target = rng.choice(&placed.bodies).map_or(target, |body| body.faces[0][0]);
        }
        let origin = eye + random_vec3(rng) * parting;
        let ray = ray(origin, target + random_vec3(rng) * spread - origin);
        match rng.u8(..100) {
            0 => Ray { direction: -ray.direction, ..ray },
            1..4 => Ray { t_min: rng.f64() * 3.0 - 2.0, t_max: rng.f64() * 2.0, ..ray },
            _ => ray,
        }
    };
    (0..150).map(next).filter(|ray| ray.direction.0 != DVec3::ZERO).collect()
}

#[test]
fn batches_and_other_trees_give_the_same_bits() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region::random(rng);
        let soup = match rng.bool() {
            true => Soup::of(&closed_surface(region, rng), rng),
            false => Soup::random(WITH_FACES[rng.usize(..4)], region, rng),
        };
        let other = Soup::new(soup.kind, soup.points.clone(), false, QUALITIES[rng.usize(..2)]);
        let placed = Placed::new(soup, region.transform(rng));
        let rays = bundle(&placed, region, rng);
        let singly: Vec<_> = Placed::new(other, placed.transform).query(|other| {
            rays.iter().map(|ray| other.first_hit(ray).unwrap()).enumerate().collect()
        });
        placed.query(|instance| {
            let mut right = singly.iter().copied();
            instance
                .first_hits(&rays, |index, hit| assert_eq!(right.next(), Some((index, hit))))
                .unwrap();
            assert_eq!(right.next(), None);
            instance
                .any_hits(&rays, |index, hits| assert_eq!(hits, singly[index].1.is_some()))
                .unwrap();
        });
    }
    check(400, property as fn(Seed));
}

#[test]
fn instances_are_found_through_a_tree_of_their_boxes() {
    let rng = &mut Rng::with_seed(1);
    let ball = Soup::of(&shapes::sphere(1), rng);
    let tree = ball.tree();
    let places = [(); 60].map(|()| Transform::translate(Vector(random_vec3(rng) * 6.0)).unwrap());
    let instances = places.each_ref().map(|place| Instance::new(&tree, Some(place)));
    let corners = instances.iter().flat_map(|one| [one.bounds().min.0, one.bounds().max.0]);
    let boxes = Soup::new(Kind::Boxes, corners.collect(), false, Quality::Fast);
    for _ in 0..300 {
        let ray = ray(random_vec3(rng) * 8.0, direction(rng));
        let right = least(instances.iter().filter_map(|one| Some(one.first_hit(&ray).unwrap()?.t)));
        let first = Instance::from(&boxes.tree())
            .first_hit_within(&ray, |index, ray| instances[index as usize].first_hit(ray));
        assert_eq!(first.unwrap().map_or(f64::INFINITY, |(_, hit)| hit.t), right);
    }
}

#[test]
fn a_ray_through_two_tips_of_an_octahedron_crosses_twice() {
    let soup = Soup::of(&shapes::sphere(0), &mut Rng::with_seed(1));
    for axis in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let hits = all_hits(&Instance::from(&soup.tree()), &ray(axis * -3.0, axis));
        assert_eq!(hits.iter().map(|hit| hit.t).collect::<Vec<_>>(), [2.0, 4.0]);
    }
}

#[test]
fn a_ray_in_the_face_of_a_box_hits_it() {
    let triangles = Soup::of(&shapes::gridded_box(1, 1, 1), &mut Rng::with_seed(1));
    let solid = Soup::new(Kind::Boxes, vec![DVec3::ZERO, DVec3::ONE], true, Quality::High);
    for (soup, height) in [(&triangles, 0.0), (&triangles, 1.0), (&solid, 0.0), (&solid, 1.0)] {
        for zero in [0.0, -0.0] {
            let rays = [ray(DVec3::new(-1.0, 0.25, height), DVec3::new(1.0, zero, zero)); 40];
            let assert_hits = |hit: Option<Hit>| {
                assert_eq!(hit.map(|hit| (hit.t, hit.normal.0)), Some((1.0, -DVec3::X)));
            };
            assert_hits(Instance::from(&soup.tree()).first_hit(&rays[0]).unwrap());
            Instance::from(&soup.tree()).first_hits(&rays, |_, hit| assert_hits(hit)).unwrap();
        }
    }
}

#[test]
fn a_triangle_with_ten_micron_legs_is_hit() {
    let corners = vec![DVec3::ZERO, DVec3::X * 1e-5, DVec3::Y * 1e-5];
    let soup = Soup::new(Kind::Triangles, corners, true, Quality::High);
    let down = ray(DVec3::new(1e-5 / 3.0, 1e-5 / 3.0, 100.0), -DVec3::Z);
    assert!(
        (Instance::from(&soup.tree()).first_hit(&down).unwrap().unwrap().t - 100.0).abs() < 1e-12
    );
}

#[test]
fn bad_rays_and_trees_without_faces_are_refused() {
    let refusal = |kind, ray: Ray| {
        let soup = Soup::new(kind, DVec3::AXES.to_vec(), true, Quality::High);
        Instance::from(&soup.tree()).first_hit(&ray).unwrap_err().kind
    };
    assert_eq!(refusal(Kind::Points, ray(DVec3::ZERO, DVec3::X)), ErrorKind::Unsupported);
    assert_eq!(refusal(Kind::Triangles, ray(DVec3::ZERO, DVec3::ZERO)), ErrorKind::InvalidArgument);
    assert_eq!(refusal(Kind::Triangles, ray(DVec3::NAN, DVec3::X)), ErrorKind::NotFinite);
    assert_eq!(
        refusal(Kind::Triangles, ray(DVec3::X, DVec3::X.with_y(f64::NAN))),
        ErrorKind::NotFinite
    );
    assert_eq!(refusal(Kind::Triangles, ray(DVec3::X * 1e99, DVec3::X)), ErrorKind::TooLarge);
}

#[test]
fn eight_threads_on_one_tree_give_the_bits_of_one() {
    let soup = Soup::of(&shapes::bumpy_torus(24, 12), &mut Rng::with_seed(1));
    let (tree, moved) = (soup.tree(), Transform::translate(Vector::X * 0.3).unwrap());
    let answers = || {
        let (instance, rng) = (Instance::from(&tree), &mut Rng::with_seed(2));
        let probe = |_| {
            let (point, direction) = (random_vec3(rng), random_vec3(rng));
            let signed = instance.signed_distance(Point(point), 9.0, Default::default());
            (all_hits(&instance, &ray(point, direction)), signed.unwrap())
        };
        let contacts =
            listed(|keep| instance.contacts(&Instance::new(&tree, Some(&moved)), 0.01, keep));
        ((0..300).map(probe).collect::<Vec<_>>(), contacts)
    };
    let alone = answers();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert!(answers() == alone));
        }
    });
}
