use crate::brute::{Body, least};
use crate::fixtures::{KINDS, Placed, QUALITIES, Region, Soup, assert_within, visited};
use crate::rays::closed_surface;
use glam::DVec3;
use hewn_kernel::bvh::{Kind, Quality};
use hewn_kernel::math::{Bounds, Point, Sphere};
use hewn_kernel::query::{Instance, Sides};
use hewn_testkit::{Rng, Seed, Solid, Surface, check, random_vec3, shapes};

const ANY_DISTANCE: f64 = f64::INFINITY;

/// A point on an element, near one, anywhere in the region, or far away.
fn probe(placed: &Placed, region: Region, rng: &mut Rng) -> DVec3 {
    let on = |body: &Body| [body.faces[0][0], body.centre()];
    let start = rng.choice(&placed.bodies).map_or([region.centre; 2], on)[rng.usize(..2)];
    start + random_vec3(rng) * region.size * [0.0, 1e-4, 0.1, 1.0, 1e3][rng.usize(..5)]
}

#[test]
fn closest_points_and_spheres_agree_with_brute_force() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region::random(rng);
        let placed = Placed::random(KINDS[rng.usize(..5)], region, rng);
        let other = Soup::new(
            placed.soup.kind,
            placed.soup.points.clone(),
            false,
            QUALITIES[rng.usize(..2)],
        );
        let (other, slack) = (Placed::new(other, placed.transform), region.slack());
        for _ in 0..6 {
            let point = probe(&placed, region, rng);
            let distances: Vec<_> = placed.bodies.iter().map(|body| body.distance(point)).collect();
            let sphere = Sphere { centre: Point(point), radius: region.size * rng.f64() };
            let found = placed.query(|instance| visited(|keep| instance.in_sphere(&sphere, keep)));
            assert_within(&found, (0..).zip(distances.iter().copied()), sphere.radius, slack);

            let closest = |placed: &Placed, reach| {
                placed.query(|i| i.closest_point(Point(point), reach).unwrap())
            };
            assert_eq!(closest(&placed, sphere.radius).is_some(), !found.is_empty());
            assert_eq!(closest(&placed, ANY_DISTANCE), closest(&other, ANY_DISTANCE));
            let Some(near) = closest(&placed, ANY_DISTANCE) else {
                return assert!(distances.is_empty());
            };
            assert!((near.distance - least(distances.into_iter())).abs() <= slack);
            assert!(placed.bodies[near.element as usize].distance(near.point.0) <= slack);
            assert!((near.point.0 + near.normal.0 * near.distance).distance(point) <= slack);
            if placed.soup.kind != Kind::Boxes {
                let corners = placed.soup.elements().nth(near.element as usize).unwrap().1;
                let blend =
                    Point(corners.iter().zip(near.weights).map(|(&c, weight)| c * weight).sum());
                assert!(
                    (placed.transform.unwrap_or_default() * blend).0.distance(near.point.0)
                        <= slack
                );
            }
        }
    }
    check(300, property as fn(Seed));
}

#[test]
fn the_feature_is_a_vertex_an_edge_or_the_face() {
    let soup = Soup::new(Kind::Triangles, DVec3::AXES.into(), true, Quality::High);
    for (point, feature) in [([0., 3., 0.], 0b010), ([2., 0., 2.], 0b101), ([1., 1., 1.], 0b111)] {
        let closest = Instance::from(&soup.tree()).closest_point(point.into(), ANY_DISTANCE);
        assert_eq!(closest.unwrap().unwrap().feature(), feature);
    }
}

#[test]
fn boxes_agree_with_brute_force() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region { count: rng.usize(..30), ..Region::random(rng) };
        let placed = Placed::random(KINDS[rng.usize(..5)], region, rng);
        let corners =
            [probe(&placed, region, rng).lerp(region.point(rng), 0.01), region.point(rng)];
        let (solid, slack) =
            (Body::new(Kind::Boxes, &corners, |point| point), region.slack() * 1e2);
        let found =
            placed.query(|i| visited(|keep| i.in_box(&Bounds::around(corners.map(Point)), keep)));
        for (element, body) in (0..).zip(&placed.bodies) {
            let distance =
                if solid.holds(body.centre()) { 0.0 } else { body.distance_to(&solid, slack) };
            // An overlap has no depth here, so it is taken as clear if brute force finds any.
            assert_eq!(found.contains(&element), distance < slack, "{element} at {distance:e}");
        }
    }
    check(100, property as fn(Seed));
}

#[test]
fn signs_agree_with_the_winding_number() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region::random(rng);
        let placed =
            Placed::new(Soup::of(&closed_surface(region, rng), rng), region.transform(rng));
        let world = Surface::from_corners(placed.bodies.iter().map(|body| body.faces[0]));
        for _ in 0..20 {
            // In line with a vertex, so that the way out passes through it.
            let mask = [DVec3::AXES[rng.usize(..3)], DVec3::ONE][rng.usize(..2)];
            let vertex = DVec3::from(*rng.choice(&world.positions).unwrap());
            let point = vertex + random_vec3(rng) * mask * region.size * rng.f64();
            let distance = world.distance(point);
            if distance > region.slack() {
                let is_inside = world.winding(point).abs() > 0.5;
                let right = if is_inside { -distance } else { distance };
                assert_eq!(placed.query(|instance| instance.contains(Point(point))), Ok(is_inside));
                for sides in [Sides::Solid, Sides::Sheet] {
                    let found =
                        placed.query(|i| i.signed_distance(Point(point), ANY_DISTANCE, sides));
                    let found = found.unwrap().unwrap();
                    assert!((found.distance - right).abs() <= region.slack(), "{sides:?}");
                    assert!(
                        (found.point.0 + found.normal.0 * right).distance(point) <= region.slack()
                    );
                }
            }
        }
    }
    check(200, property as fn(Seed));
}

#[test]
fn beyond_the_edge_of_a_thin_wedge_with_unequal_triangles_is_outside() {
    let (from, to, slope) = (DVec3::ZERO, DVec3::Y, 1f64.to_radians().tan());
    let (top, bottom) =
        (DVec3::new(-100.0, 0.5, 100.0 * slope), DVec3::new(-0.01, 0.5, -0.01 * slope));
    let faces = [[from, to, top], [to, from, bottom], [from, top, bottom], [to, bottom, top]];
    let soup = Soup::of(&Surface::from_corners(faces), &mut Rng::with_seed(1));
    for (y, degrees) in
        [0.0, 0.5, 1.0].into_iter().flat_map(|y| [-88, -45, 0, 45, 88].map(|d| (y, d)))
    {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        for sides in [Sides::Solid, Sides::Sheet] {
            let point = Point::new(cosine * 1e-3, y, sine * 1e-3);
            let found = Instance::from(&soup.tree()).signed_distance(point, ANY_DISTANCE, sides);
            assert!((found.unwrap().unwrap().distance - 1e-3).abs() < 1e-9);
        }
    }
}

#[test]
fn every_point_of_a_block_of_tetrahedra_is_in_one() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let solid = Solid::voxels([3; 3], |_| true);
        let corners =
            solid.tetrahedra.iter().flatten().map(|&v| solid.positions[v as usize].into());
        let region = Region { centre: DVec3::splat(1.5), size: 1.0, count: 0 };
        let placed =
            Placed::new(Soup::any(Kind::Tetrahedra, corners.collect(), rng), region.transform(rng));
        for _ in 0..50 {
            let free = region.centre + random_vec3(rng) * 2.0;
            let own = [free, (free * 2.0).round() / 2.0][rng.usize(..2)];
            let point = placed.transform.unwrap_or_default() * Point(own);
            let beyond = (own - region.centre).abs().max_element() - 1.5;
            match placed.query(|instance| instance.locate(point).unwrap()) {
                None => assert!(beyond > 0.0 || beyond == 0.0 && placed.transform.is_some()),
                Some(found) => {
                    let corners = placed.soup.elements().nth(found.element as usize).unwrap().1;
                    let blend: DVec3 = corners.iter().zip(found.weights).map(|(&c, w)| c * w).sum();
                    assert!(
                        blend.abs_diff_eq(own, 1e-12) && found.weights.iter().all(|&w| w >= 0.0)
                    );
                }
            }
        }
    }
    check(40, property as fn(Seed));
}

#[test]
fn a_swept_sphere_stops_at_its_first_touch() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region { count: rng.usize(..40), ..Region::random(rng) };
        let placed = Placed::random(KINDS[rng.usize(..5)], region, rng);
        let (from, slack) = (region.point(rng), region.slack() * 10.0);
        let to = from.lerp(probe(&placed, region, rng), 2.0);
        let radius = region.size * [1e-5, 0.02, 0.2][rng.usize(..3)];
        if placed.bodies.iter().any(|body| body.distance(from) < radius + slack) {
            return;
        }
        let sweep = placed.query(|i| i.sweep_sphere(Point(from), Point(to), radius).unwrap());
        let end = from.lerp(to, sweep.map_or(1.0, |sweep| sweep.fraction));
        assert!(
            placed.bodies.iter().all(|body| body.distance_to_segment(from, end) >= radius - slack)
        );
        if let Some(contact) = sweep.map(|sweep| sweep.contact) {
            assert!(placed.bodies[contact.elements[1] as usize].distance(contact.point.0) <= slack);
            assert!((contact.point.0 + contact.normal.0 * radius).distance(end) <= slack);
        }
    }
    check(400, property as fn(Seed));
}

#[test]
fn a_tool_that_is_pushed_and_slid_for_ever_stays_in_a_closed_surface() {
    let (rng, cage) = (&mut Rng::with_seed(1), shapes::sphere(2));
    let soup = Soup::new(Kind::Triangles, cage.corners().flatten().collect(), false, Quality::High);
    for radius in [0.0, 1e-9, 0.1] {
        let mut tool = DVec3::ZERO;
        for _ in 0..1000 {
            let goal = tool + random_vec3(rng) * [1e-6, 0.1, 1e3][rng.usize(..3)];
            let sweep = Instance::from(&soup.tree()).sweep_sphere(Point(tool), Point(goal), radius);
            tool = tool.lerp(goal, sweep.unwrap().map_or(1.0, |sweep| sweep.fraction));
            let clearance =
                cage.corners().map(|[a, b, c]| (b - a).cross(c - a).normalize().dot(a - tool));
            assert!(least(clearance) >= radius - 1e-10);
        }
    }
}

#[test]
fn a_resting_sphere_may_slide_and_leave_but_not_sink() {
    let floor = Soup::of(
        &shapes::sheet(DVec3::ZERO, DVec3::X * 4.0, DVec3::Y * 4.0, 4),
        &mut Rng::with_seed(1),
    );
    let fraction = |step: DVec3| {
        let from = DVec3::new(0.7, 1.2, 0.5);
        let sweep =
            Instance::from(&floor.tree()).sweep_sphere(Point(from), Point(from + step), 0.5);
        sweep.unwrap().map(|sweep| sweep.fraction)
    };
    assert_eq!([DVec3::Z, -DVec3::Z].map(fraction), [None, Some(0.0)]);
    assert_eq!([DVec3::X * 2.0, DVec3::new(2.0, 1.3, 0.0)].map(fraction), [None; 2]);
}
