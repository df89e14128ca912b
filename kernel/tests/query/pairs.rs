use crate::brute::{Body, Triangle, least};
use crate::fixtures::{KINDS, Placed, Region, Soup, assert_within, listed, visited};
use glam::{DQuat, DVec3};
use hewn_kernel::bvh::Kind;
use hewn_kernel::math::{Transform, Vector};
use hewn_kernel::query::Instance;
use hewn_testkit::{Rng, Seed, check, shapes};

const THIN: [Kind; 4] = [Kind::Points, Kind::Segments, Kind::Triangles, Kind::Triangles];

fn each_pair<'p>(
    a: &'p Placed,
    b: &'p Placed,
) -> impl Iterator<Item = ([u32; 2], &'p Body, &'p Body)> {
    (0..).zip(&a.bodies).flat_map(|(i, a)| (0..).zip(&b.bodies).map(move |(j, b)| ([i, j], a, b)))
}

fn pairs(a: &Placed, b: &Placed, margin: f64) -> Vec<[u32; 2]> {
    a.query(|a| b.query(|b| visited(|keep| a.pairs(&b, margin, keep))))
}

#[test]
fn near_pairs_and_their_contacts_agree_with_brute_force() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region { count: rng.usize(..80), ..Region::random(rng) };
        let [a, b] = [(); 2].map(|()| Placed::random(THIN[rng.usize(..4)], region, rng));
        let (margin, slack) = (region.size * [0.0, 0.01, 0.15][rng.usize(..3)], region.slack());
        let found = pairs(&a, &b, margin);
        let distances =
            each_pair(&a, &b).map(|(pair, a, b)| (pair, a.distance_to(b, margin + slack)));
        assert_within(&found, distances, margin, slack);

        let mut contacts = a.query(|a| b.query(|b| listed(|keep| a.contacts(&b, margin, keep))));
        contacts.sort_by_key(|contact| contact.elements);
        assert!(contacts.iter().map(|contact| contact.elements).eq(found));
        for contact in contacts {
            let [first, second] =
                [(&a, 0), (&b, 1)].map(|(of, k)| &of.bodies[contact.elements[k] as usize]);
            let on = |body: &Body, k: usize| {
                (0..3).map(|c| body.faces[0][c] * contact.weights[k][c]).sum()
            };
            assert!(contact.point.0.distance(on(first, 0)) <= slack);
            assert!(contact.other_point().0.distance(on(second, 1)) <= slack);
            assert!(
                (first.distance_to(second, f64::INFINITY) + contact.depth.min(0.0)).abs() <= slack
            );
            let beyond = contact.normal.0 * (contact.depth + 1e-3 * region.size);
            let parted = Body::from(first.faces[0].map(|corner| corner + beyond));
            assert!(parted.distance_to(second, slack) > slack);
        }
    }
    check(150, property as fn(Seed));
}

#[test]
fn the_closest_contact_has_the_least_distance() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region { count: rng.usize(1..20), ..Region::random(rng) };
        let [a, b] = [(); 2].map(|()| Placed::random(THIN[rng.usize(..4)], region, rng));
        let contact =
            a.query(|a| b.query(|b| a.closest_contact(&b, f64::INFINITY))).unwrap().unwrap();
        let gap = (-contact.depth).max(0.0);
        let right =
            least(each_pair(&a, &b).map(|(_, a, b)| a.distance_to(b, gap + region.slack())));
        assert!((gap - right).abs() <= region.slack());
    }
    check(200, property as fn(Seed));
}

#[test]
fn solids_and_boxes_pair_as_brute_force_does() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region { count: rng.usize(..15), ..Region::random(rng) };
        let solid = [Kind::Tetrahedra, Kind::Boxes][rng.usize(..2)];
        let [a, b] = [solid, KINDS[rng.usize(..5)]].map(|kind| Placed::random(kind, region, rng));
        let margin = region.size * 0.1;
        let distances =
            each_pair(&a, &b).map(|(pair, a, b)| (pair, a.distance_to(b, 2.0 * margin)));
        assert_within(&pairs(&a, &b, margin), distances, margin, region.slack());
    }
    check(50, property as fn(Seed));
}

/// Triangles on a small grid, so that many touch, share corners, are coplanar or have no area.
fn crowded(rng: &mut Rng) -> Placed {
    let size = [[3, 3, 3], [5, 5, 1], [4, 4, 2], [9, 2, 2]][rng.usize(..4)];
    let points =
        (0..36).map(|_| DVec3::from(size.map(|side| f64::from(rng.u32(..side))))).collect();
    Placed::new(Soup::any(Kind::Triangles, points, rng), None)
}

fn touch(a: &Body, b: &Body) -> bool {
    a.distance_to(b, 1e-9) < 1e-9
}

#[test]
fn touching_is_decided_exactly() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let (a, b) = (crowded(rng), crowded(rng));
        let right = each_pair(&a, &b).filter(|(_, a, b)| touch(a, b)).map(|(pair, ..)| pair);
        assert_eq!(pairs(&a, &b, 0.0), right.collect::<Vec<_>>());
    }
    check(100, property as fn(Seed));
}

/// Whether two triangles meet anywhere but at the corners and the edge that they share.
fn meet_elsewhere(a: Triangle, b: Triangle) -> bool {
    let has_area = |[a, b, c]: Triangle| (b - a).cross(c - a) != DVec3::ZERO;
    let (shared, own): (Vec<DVec3>, Vec<DVec3>) = a.iter().partition(|corner| b.contains(corner));
    let probe = match (&shared[..], &own[..]) {
        ([], _) => return touch(&a.into(), &b.into()),
        (&[corner], &[p, q]) => [p, q, q].map(|end| corner.lerp(end, 1e-3)),
        (&[from, to], &[tip]) => [from.midpoint(to).lerp(tip, 1e-3); 3],
        _ => a,
    };
    has_area(a) && has_area(b) && touch(&probe.into(), &b.into())
}

#[test]
fn neighbours_in_one_mesh_pair_only_where_they_cross() {
    fn property(seed: Seed) {
        let mesh = crowded(&mut seed.rng());
        let crossing = each_pair(&mesh, &mesh)
            .filter(|([i, j], a, b)| i < j && meet_elsewhere(a.faces[0], b.faces[0]));
        let right: Vec<_> = crossing.map(|(pair, ..)| pair).collect();
        assert_eq!(mesh.query(|mesh| visited(|keep| mesh.self_pairs(0.0, keep))), right);
        assert_eq!(
            mesh.query(|mesh| visited(|keep| mesh.self_contacts(0.0, &mut |c| keep(c.elements)))),
            right
        );
    }
    check(200, property as fn(Seed));
}

#[test]
fn pairs_within_a_soup_are_its_pairs_with_itself() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region { centre: DVec3::ZERO, ..Region::random(rng) };
        let placed = Placed::random(THIN[rng.usize(..4)], region, rng);
        let margin = region.size * [0.0, 0.1][rng.usize(..2)];
        let mut right = pairs(&placed, &placed, margin);
        right.retain(|[a, b]| a < b);
        assert_eq!(placed.query(|soup| visited(|keep| soup.self_pairs(margin, keep))), right);
    }
    check(100, property as fn(Seed));
}

#[test]
fn clean_surfaces_have_no_pairs_within() {
    let rng = &mut Rng::with_seed(1);
    for surface in
        [shapes::bumpy_torus(40, 20), shapes::perforated_plate(3, 2), shapes::cylinder(200)]
    {
        let soup = Soup::of(&surface.tilted(rng), rng);
        assert!(visited(|keep| Instance::from(&soup.tree()).self_pairs(0.0, keep)).is_empty());
    }
}

#[test]
fn turned_cubes_that_are_face_to_face_have_no_gap_and_a_usable_normal() {
    let rng = &mut Rng::with_seed(1);
    for axis in [Vector::Z, Vector::Y, Vector::new(1.0, 2.0, 3.0)] {
        for shift in [Vector::X, Vector::new(1.0, 0.3, 0.4)] {
            let turn = Transform::rotate_degrees(axis, 20.0).unwrap();
            let cube = shapes::gridded_box(1, 1, 1);
            let places = [turn, turn * Transform::translate(shift).unwrap()];
            let rotation = DQuat::from_axis_angle(axis.0.normalize(), 20f64.to_radians());
            let instanced = places.map(|place| Placed::new(Soup::of(&cube, rng), Some(place)));
            let baked = [DVec3::ZERO, shift.0].map(|shift| {
                Placed::new(Soup::of(&cube.moved(|point| rotation * (point + shift)), rng), None)
            });
            for [a, b] in [instanced, baked] {
                let contact =
                    a.query(|a| b.query(|b| a.closest_contact(&b, 1.0))).unwrap().unwrap();
                assert!(contact.depth.abs() < 1e-6, "{contact:?}");
                assert!(contact.normal.0.abs_diff_eq(rotation * -DVec3::X, 1e-5), "{contact:?}");
            }
        }
    }
}
