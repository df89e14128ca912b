use crate::samples::*;
use hewn_kernel::bvh::{Elements, Quality, Tree};
use hewn_kernel::contact::*;
use hewn_kernel::glam::DVec3;
use hewn_kernel::math::{Normal, Point, Transform, Vector};
use hewn_kernel::memory::Arena;
use hewn_kernel::shape::{Shape, ShapeKind};
use hewn_kernel::view::{Coords, Mesh};
use hewn_kernel::{ErrorKind, NONE};
use hewn_testkit::{Rng, Seed, block, check, random_vec3};

/// Checks that the contact's move parts the two, that none is shorter, and that it ends on `second`.
fn assert_shortest(
    contact: &Contact,
    lowest: impl Fn(DVec3) -> f64,
    second: &Shape,
    rng: &mut Rng,
) {
    let (normal, context) = (contact.normal.0, format!("{contact:?} with {second:?}"));
    assert!((normal.length() - 1.0).abs() < 1e-12, "{context}");
    assert!(second.signed_distance(contact.other_point()).abs() < 1e-6, "{context}");
    assert!((contact.point.0.dot(normal) - lowest(normal)).abs() < 1e-6, "{context}");
    if second.kind() == ShapeKind::HalfPlane {
        return assert!(normal.distance(second.frame().z.0) < 1e-12, "{context}");
    }
    let gap = |direction: DVec3| lowest(direction) - reach(second, direction);
    assert!((gap(normal) + contact.depth).abs() < 1e-6, "{context}");
    assert!(best_direction(rng, gap) <= 1e-9 - contact.depth, "{context}");
}

fn simplex_is_parted_by_the_shortest_move<const N: usize>(seed: Seed) {
    let mut rng = seed.rng();
    for kind in KINDS {
        let (corners, shape) = (awkward::<N>(&mut rng).map(Point), random_shape(kind, &mut rng));
        let contact = simplex_shape(corners, &shape, f64::INFINITY).unwrap();
        let lowest = |along: DVec3| corners.iter().map(|c| c.0.dot(along)).fold(f64::MAX, f64::min);
        assert_shortest(&contact, lowest, &shape, &mut rng);
        let weights = contact.weights[0];
        assert!(weights.iter().all(|&weight| weight >= 0.0));
        assert!((weights[..N].iter().sum::<f64>() - 1.0).abs() < 1e-12);
        assert_eq!(simplex_shape(corners, &shape, 1e-9 - contact.depth), Some(contact));
        assert_eq!(simplex_shape(corners, &shape, -1e-9 - contact.depth), None);
    }
}

#[test]
fn simplices_are_parted_by_the_shortest_move() {
    check(100, simplex_is_parted_by_the_shortest_move::<1> as fn(Seed));
    check(300, simplex_is_parted_by_the_shortest_move::<2> as fn(Seed));
    check(500, simplex_is_parted_by_the_shortest_move::<3> as fn(Seed));
}

#[test]
fn contacts_scale_with_their_input() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let (corners, shape) =
            (awkward::<3>(&mut rng), random_shape(KINDS[rng.usize(..5)], &mut rng));
        let depth_at = |scale: f64| {
            let shape = shape.transformed(&Transform::scale(Vector(DVec3::splat(scale))).unwrap());
            let corners = corners.map(|corner| Point(corner * scale));
            simplex_shape(corners, &shape.unwrap(), f64::INFINITY).unwrap().depth / scale
        };
        assert!([1e-30, 1e30].iter().all(|&scale| (depth_at(scale) - depth_at(1.0)).abs() < 1e-8));
    }
    check(500, property as fn(Seed));
}

#[test]
fn shapes_are_parted_by_the_shortest_move() {
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let first = random_shape(KINDS[rng.usize(1..5)], &mut rng);
        let second = random_shape(KINDS[rng.usize(..5)], &mut rng);
        let is_edged = |shape: &Shape| matches!(shape.kind(), ShapeKind::Box | ShapeKind::Cylinder);
        let contact = match shape_shape(&first, &second, f64::INFINITY) {
            Ok(contact) => contact.unwrap(),
            Err(error) => {
                return assert!(
                    error.kind == ErrorKind::Unsupported && is_edged(&first) && is_edged(&second)
                );
            }
        };
        assert_shortest(&contact, |along| -reach(&first, -along), &second, &mut rng);
        assert!(first.signed_distance(contact.point).abs() < 1e-6);
        let reverse = shape_shape(&second, &first, f64::INFINITY).unwrap().unwrap();
        assert!((reverse.depth - contact.depth).abs() < 1e-9);
        let overlap = shapes_overlap(&first, &second).unwrap();
        assert!(overlap == (contact.depth >= 0.0) || contact.depth.abs() < 1e-12);
    }
    check(600, property as fn(Seed));
}

#[test]
fn boxes_overlap_where_an_edge_of_one_meets_the_other() {
    fn edge_meets(first: &Shape, second: &Shape) -> bool {
        let corner = |bits: u8| {
            let signs = DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
            first.centre() + first.frame().to_world(Vector(first.half_size().0 * signs))
        };
        let mut edges =
            (0..8).flat_map(|bits| [1, 2, 4].map(|bit| [corner(bits), corner(bits | bit)]));
        edges.any(|[a, b]| least(|t| second.signed_distance(a.lerp(b, t))) < 1e-12)
    }
    fn property(seed: Seed) {
        let mut rng = seed.rng();
        let [a, b] = [(); 2].map(|()| random_shape(ShapeKind::Box, &mut rng));
        let b = b.transformed(&Transform::translate(Vector::X).unwrap()).unwrap();
        assert_eq!(shapes_overlap(&a, &b), Ok(edge_meets(&a, &b) || edge_meets(&b, &a)));
    }
    check(200, property as fn(Seed));
}

#[test]
fn a_box_that_pokes_a_large_triangle_pushes_along_its_normal() {
    let floor =
        [Point::new(-9e3, -9e3, 0.0), Point::new(9e3, -9e3, 0.0), Point::new(0.0, 9e3, 0.0)];
    let tilt = Transform::rotate_degrees(Vector::X, 45.0).unwrap();
    let lift = Transform::translate(Vector::Z * (2f64.sqrt() - 0.125)).unwrap();
    let cube = Shape::cuboid(Point::ORIGIN, Vector::new(1.0, 1.0, 1.0)).unwrap();
    let contact = simplex_shape(floor, &cube.transformed(&(lift * tilt)).unwrap(), 0.0).unwrap();
    assert!((contact.depth - 0.125).abs() < 1e-9 && contact.normal.0.distance(-DVec3::Z) < 1e-9);
    assert!(contact.point.0.x.abs() <= 1.0 + 1e-9 && contact.point.0.y.abs() < 1e-9);
}

#[test]
fn two_half_planes_are_refused() {
    let floor = Shape::half_plane(Point::ORIGIN, Normal::new(0.0, 0.0, 1.0)).unwrap();
    assert_eq!(shape_shape(&floor, &floor, 0.0).unwrap_err().kind, ErrorKind::Unsupported);
}

fn tree_finds_every_contact<const N: usize>(seed: Seed) {
    let mut rng = seed.rng();
    let near = |rng: &mut Rng| {
        let centre = (random_vec3(rng) * 8.0).round() / 4.0;
        awkward::<N>(rng).map(|corner| (centre + corner / 4.0).to_array())
    };
    let simplices: Vec<[[f64; 3]; N]> = (0..rng.usize(..300)).map(|_| near(&mut rng)).collect();
    let corners = Coords::new(simplices.as_flattened());
    let elements = match N {
        1 => Elements::Points(Mesh::soup(corners).unwrap()),
        2 => Elements::Segments(Mesh::soup(corners).unwrap()),
        _ => Elements::Triangles(Mesh::soup(corners).unwrap()),
    };
    let mut block = block(1 << 18);
    let tree = Tree::build(&elements, Quality::Fast, &mut Arena::new(&mut block)).unwrap();
    for kind in KINDS {
        let (shape, margin) = (random_shape(kind, &mut rng), [-0.1, 0.0, 0.3][rng.usize(..3)]);
        let mut found = Vec::new();
        let keep = |contact| {
            found.push(contact);
            Ok(())
        };
        let stretch = Transform::scale(Vector::new(-1.0, 0.5, 2.0)).unwrap();
        let transform = rng.bool().then(|| random_pose(&mut rng) * stretch);
        let placed = |at| transform.map_or(Point::from(at), |moved| moved * Point::from(at));
        mesh_shape(&tree, transform.as_ref(), &shape, margin, keep).unwrap();
        found.sort_by_key(|contact| contact.elements);
        let each = simplices.iter().zip(0..).filter_map(|(corners, index)| {
            let contact = simplex_shape(corners.map(placed), &shape, margin)?;
            Some(Contact { elements: [index, NONE], ..contact })
        });
        let is_clear = |contact: &Contact| contact.depth + margin > 1e-12;
        found.retain(is_clear);
        assert_eq!(found, each.filter(is_clear).collect::<Vec<_>>());
    }
}

#[test]
fn a_tree_finds_the_contact_of_every_element() {
    fn property(seed: Seed) {
        tree_finds_every_contact::<1>(seed);
        tree_finds_every_contact::<2>(seed);
        tree_finds_every_contact::<3>(seed);
    }
    check(40, property as fn(Seed));
}
