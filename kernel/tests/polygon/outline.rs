//! The triangulator's entry for any outline.

use crate::extrude::volume;
use crate::judge::{Solved, area, assert_delaunay, fill, flat, loops, sides, sizes, solve};
use hewn_kernel::ErrorKind;
use hewn_kernel::glam::{DVec2, DVec3, dvec2};
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon::{self, Facing, Outline, Points, triangulate, triangulate_scratch};
use hewn_kernel::view::Coords;
use hewn_testkit::{Rng, Seed, block, check, outlines, random_vec3};
use std::collections::BTreeSet;

fn of_integers(rings: &[&[(i32, i32)]]) -> Solved {
    let ring =
        |ring: &&[(i32, i32)]| ring.iter().map(|&(x, y)| dvec2(x.into(), y.into())).collect();
    solve(&rings.iter().map(ring).collect::<Vec<_>>(), &[], &[])
}

const SQUARE: &[(i32, i32)] = &[(0, 0), (4, 0), (4, 4), (0, 4)];

#[test]
fn holes_may_touch_a_corner_share_an_edge_or_hold_an_island() {
    assert_eq!(of_integers(&[SQUARE, &[(0, 0), (2, 1), (1, 2)]]).area(), 14.5);
    assert_eq!(of_integers(&[SQUARE, &[(0, 1), (1, 1), (1, 3), (0, 3)]]).area(), 14.0);
    let around = |k: i32| [(-k, -k), (k, -k), (k, k), (-k, k)];
    assert_eq!(of_integers(&[&around(1), &around(3), &around(2)]).area(), 24.0);
}

#[test]
fn a_square_keeps_the_midpoints_of_its_edges() {
    let solved = of_integers(&[&[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)]]);
    let used: BTreeSet<_> = solved.triangles.iter().flatten().collect();
    assert_eq!((solved.area(), solved.triangles.len(), used.len()), (4.0, 6, 8));
}

#[test]
fn a_bow_tie_is_split_where_it_crosses() {
    let solved = of_integers(&[&[(0, 0), (2, 2), (2, 0), (0, 2)]]);
    assert_eq!((solved.area(), &solved.points[solved.given..]), (2.0, &[DVec2::ONE][..]));
}

#[test]
fn a_clockwise_square_with_its_first_point_repeated_extrudes_outward() {
    let solved = of_integers(&[&[(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]]);
    assert_eq!(volume(&solved.points, &solved.triangles, DVec3::Z * 2.0), Ok(2.0));
}

#[test]
fn no_area_gives_no_triangles() {
    for rings in [&[][..], &[&[][..]], &[&[(1, 1); 9]], &[&[(0, 0), (2, 2), (1, 1)]], &[SQUARE; 2]]
    {
        assert!(of_integers(rings).triangles.is_empty());
    }
}

#[test]
fn inner_points_and_constraints_are_kept() {
    let square = vec![dvec2(0.0, 0.0), dvec2(8.0, 0.0), dvec2(8.0, 8.0), dvec2(0.0, 8.0)];
    let solved = solve(&[square], &[dvec2(3.0, 5.0), dvec2(5.0, 3.0), dvec2(9.0, 9.0)], &[[0, 2]]);
    assert_eq!((solved.area(), solved.triangles.len()), (64.0, 6));
    assert!(solved.triangles.iter().flat_map(sides).any(|side| side == [0, 2]));
}

/// Coarse grids make points coincide and edges overlap. Turned, they only nearly do.
fn scribble(seed: Seed) {
    let rng = &mut seed.rng();
    let (steps, scale) = ([2, 3, 6, 1 << 20][rng.usize(..4)], 10f64.powi(rng.i32(-1..2) * 30));
    let turn = if rng.bool() { DVec2::X } else { DVec2::from_angle(rng.f64()) } * scale;
    let longest = [4, 7, 16][rng.usize(..3)];
    let points = |count: u32, rng: &mut Rng| -> Vec<_> {
        let mut coordinate = || f64::from(rng.i32(-steps..=steps)) / f64::from(steps);
        (0..count).map(|_| turn.rotate(dvec2(coordinate(), coordinate()))).collect()
    };
    let rings: Vec<_> = (0..rng.u32(1..4)).map(|_| points(rng.u32(1..=longest), rng)).collect();
    let extras = rng.u32(..2) * longest;
    let inner = points(rng.u32(..=extras), rng);
    let count = (rings.concat().len() + inner.len()) as u32;
    let constraints: Vec<_> =
        (0..rng.u32(..=extras)).map(|_| [0; 2].map(|_| rng.u32(..count))).collect();
    solve(&rings, &inner, &constraints).judge(&constraints, scale, rng);
}

#[test]
fn any_scribble_is_filled_by_the_even_odd_rule() {
    check(3000, scribble as fn(Seed));
}

#[test]
fn long_constraints_cut_through_many_points() {
    check(
        60,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let inner: Vec<_> =
                (0..200).map(|_| random_vec3(rng).truncate().map(|c| 0.6 * c.powi(3))).collect();
            let constraints = [0; 4].map(|_| [rng.u32(..240), rng.u32(..40)]);
            let solved = solve(&outlines::ellipse(40, 1.0), &inner, &constraints);
            assert_eq!(solved.triangles.len(), 2 * solved.points.len() - 42);
            solved.judge(&constraints, 1.0, rng);
        }) as fn(Seed),
    );
}

#[test]
fn edges_that_nearly_share_a_point_or_a_line_come_to_an_end() {
    check(
        40,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let (spread, hub) = (10f64.powi(rng.i32(-16..1)), random_vec3(rng).truncate() * 0.1);
            let mut diameter = |_| {
                let way = DVec2::from_angle(1.0 + 3.0 * spread * rng.f64());
                [hub + way * rng.f64(), hub - way * rng.f64()]
            };
            let ring: Vec<_> = (0..8).flat_map(&mut diameter).collect();
            solve(&[ring], &[], &[]).judge(&[], 1.0, rng);
        }) as fn(Seed),
    );
}

#[test]
fn awkward_shapes_are_delaunay_through_both_entries() {
    let (count, rng) = (6000, &mut Rng::with_seed(1));
    let shapes = [outlines::spiral, outlines::comb, outlines::ladder, outlines::washer];
    let others = [outlines::ellipse(count, 3.0), outlines::island(count, 5, rng)];
    for rings in shapes.map(|shape| shape(count)).into_iter().chain(others) {
        let solved = solve(&rings, &[], &[]);
        let expected: f64 = solved.edges.iter().map(|[a, b]| a.perp_dot(*b) / 2.0).sum();
        let edges = loops(&sizes(&rings));
        let (filled, is_proper) = fill(&solved.points, &edges);
        assert!(is_proper && filled.len() == solved.triangles.len());
        for triangles in [filled, solved.triangles] {
            assert!((area(&solved.points, &triangles) / expected - 1.0).abs() < 1e-9);
            assert_delaunay(&solved.points, &triangles, |_| false);
        }
    }
}

#[test]
fn a_tilted_outline_is_delaunay_in_its_own_plane_and_keeps_its_winding() {
    check(
        200,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let (rings, (u, v)) =
                (outlines::island(40, 5, rng), random_vec3(rng).normalize().any_orthonormal_pair());
            let (points, sizes) = (rings.concat(), sizes(&rings));
            let tilted: Vec<[f64; 3]> =
                points.iter().map(|p| (u * p.x + v * p.y + 7.0).into()).collect();
            let outline = Outline::new(Points::InSpace(Coords::new(&tilted)), &sizes);
            let mut block = block(triangulate_scratch(points.len(), 0));
            let found =
                triangulate(&outline, Facing::default(), &mut Arena::new(&mut block)).unwrap();
            assert!((area(&points, found.triangles) - solve(&rings, &[], &[]).area()).abs() < 1e-9);
            assert_delaunay(&points, found.triangles, |_| false);
        }) as fn(Seed),
    );
}

#[test]
fn a_crossing_in_space_lies_in_the_plane() {
    let points = [[0.0, 0.0, 1.0], [2.0, 2.0, 2.0], [2.0, 0.0, 2.0], [0.0, 2.0, 1.0]];
    let (outline, mut block) =
        (Outline::new(Points::InSpace(Coords::new(&points)), &[4]), block(9999));
    let found = triangulate(&outline, Facing::default(), &mut Arena::new(&mut block)).unwrap();
    assert_eq!((found.triangles.len(), found.crossings[0].position), (2, [1.0, 1.0, 1.5]));
}

#[test]
fn a_batch_numbers_its_crossings_last_and_goes_on_past_a_bad_outline() {
    let tie = [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
    let (points, mut block) = ([tie, [[f32::NAN; 2]; 4], tie].concat(), block(99_999));
    let (points, arena) = (Points::Flat(Coords::new(&points)), &mut Arena::new(&mut block));
    let found =
        polygon::triangulate_batch(points, &[4; 3], &[1, 1, 0, 1], Facing::default(), arena)
            .unwrap();
    assert_eq!(found.outcomes, [Ok(2), Err(ErrorKind::NotFinite), Ok(0), Ok(2)]);
    let used = |half: &[[u32; 3]]| Vec::from_iter(BTreeSet::from_iter(half.concat()));
    assert_eq!(used(&found.all.triangles[..2]), [0, 1, 2, 3, 12]);
    assert_eq!(used(&found.all.triangles[2..]), [8, 9, 10, 11, 13]);
    assert!(found.all.crossings[1].between.iter().all(|point| (8..12).contains(point)));
}

#[test]
fn bends_at_a_nearly_right_angle_come_to_an_end() {
    let (one, speck) = (1e-30, 9.251858538542971e-48);
    let rings = [
        vec![
            dvec2(9.983081582712682e-31, 5.814482891047583e-32),
            dvec2(-one, -one),
            dvec2(7.660444431189781e-31, 6.427876096865393e-31),
            dvec2(-one, 1.2246467991473533e-46),
            dvec2(-5.814482891047625e-32, -9.983081582712682e-31),
        ],
        vec![DVec2::ZERO, dvec2(-speck, -one)],
        vec![DVec2::ZERO, dvec2(-one, -one)],
        vec![dvec2(speck, -speck), dvec2(-one, 0.0)],
    ];
    solve(&rings, &[], &[]).judge(&[], one, &mut Rng::with_seed(1));
}

#[test]
fn too_many_crossings_are_refused() {
    let zigzag = (0..1500).map(|k| dvec2(f64::from(k % 2 * 1502 - 1), k.into()));
    let points = Vec::from_iter(zigzag.clone().chain(zigzag.map(|point| dvec2(point.y, point.x))));
    let (outline, mut block) = (Outline::new(flat(&points), &[1500; 2]), block(1 << 30));
    let error = triangulate(&outline, Facing::default(), &mut Arena::new(&mut block)).unwrap_err();
    assert_eq!(error.to_string(), "the edges cross more than 2^21 times");
}
