//! The boundary-preserving entry.

use crate::judge::{area, assert_delaunay, border, fill, judge_fill, loops, sides};
use hewn_kernel::glam::{DVec2, DVec3, dvec2};
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon::{Projection, fill_boundary};
use hewn_kernel::{Element, ErrorKind};
use hewn_testkit::{Rng, Seed, block, check, random_vec3};
use std::collections::BTreeSet;

/// The border of some of a grid's triangles, full of holes, junctions, slits and collinear runs.
fn patchwork(rng: &mut Rng) -> (Vec<DVec2>, Vec<[u32; 2]>, f64) {
    let (size, density, jitter) = (rng.u32(2..14), rng.f64(), f64::from(rng.u8(0..2)) * 0.2);
    let place =
        |k: u32| dvec2((k % size).into(), (k / size).into()) + random_vec3(rng).truncate() * jitter;
    let points: Vec<_> = (0..size * size).map(place).collect();
    let cells = (0..size * (size - 1)).filter(|k| k % size != size - 1);
    let halves = cells.flat_map(|k| [[k, k + 1, k + size], [k + 1, k + size + 1, k + size]]);
    let kept: Vec<_> = halves.filter(|_| rng.f64() < density).collect();
    let directed = |([a, b], balance): ([u32; 2], i32)| if balance > 0 { [a, b] } else { [b, a] };
    let mut edges: Vec<_> = border(kept.iter().flat_map(sides)).into_iter().map(directed).collect();
    let all: BTreeSet<_> = kept.iter().flat_map(sides).collect();
    let (inner, share) =
        (all.iter().filter(|&&[a, b]| a < b && all.contains(&[b, a])), rng.f64() - 0.5);
    edges.extend(inner.filter(|_| rng.f64() < 2.0 * share).flat_map(|&[a, b]| [[a, b], [b, a]]));
    rng.shuffle(&mut edges);
    let area = area(&points, &kept);
    (points, edges, area)
}

#[test]
fn valid_boundaries_get_their_delaunay_triangles() {
    check(
        1500,
        (|seed: Seed| {
            let (points, edges, expected) = patchwork(&mut seed.rng());
            let (triangles, is_proper) = fill(&points, &edges);
            assert!(is_proper);
            assert!((area(&points, &triangles) - expected).abs() < 1e-9);
            assert_delaunay(&points, &triangles, |edge| edges.contains(&edge));
            let made: BTreeSet<_> = triangles.iter().flat_map(sides).collect();
            assert!(edges.iter().all(|edge| made.contains(edge)));
        }) as fn(Seed),
    );
}

#[test]
fn any_geometry_keeps_its_border_and_is_proper_only_without_overlap() {
    check(
        20_000,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let lengths: Vec<_> = (0..rng.u32(1..4)).map(|_| rng.u32(3..7)).collect();
            let (edges, size) = (loops(&lengths), [1, 3, 5, 1000][rng.usize(..4)]);
            let mut coordinate = || f64::from(rng.u32(..size)) / f64::from(size);
            let points: Vec<_> = edges.iter().map(|_| dvec2(coordinate(), coordinate())).collect();
            judge_fill(&points, &edges, 1.0, rng);
        }) as fn(Seed),
    );
}

#[test]
fn a_small_fan_is_proper_only_within_one_turn() {
    check(
        5000,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let (count, turns) = (rng.u32(5..18), 0.5 + rng.f64());
            let step = std::f64::consts::TAU * turns / f64::from(count - 1);
            let tip = |k| DVec2::from_angle(step * f64::from(k)) * (1.0 + 2.0 * rng.f64());
            let points: Vec<_> = (0..count).map(tip).chain([DVec2::ZERO]).collect();
            let mut edges = loops(&[count + 1]);
            rng.shuffle(&mut edges);
            let (triangles, is_proper) = fill(&points, &edges);
            assert_eq!(is_proper, turns < 1.0);
            if is_proper {
                assert_delaunay(&points, &triangles, |edge| edges.contains(&edge));
            }
        }) as fn(Seed),
    );
}

#[test]
fn a_keyhole_with_repeated_points_is_proper() {
    let ring = [(0, 0), (6, 0), (6, 6), (0, 6), (0, 0), (2, 2), (2, 4), (4, 4), (4, 2), (2, 2)];
    let points = ring.map(|(x, y)| dvec2(x.into(), y.into()));
    let (triangles, is_proper) = fill(&points, &loops(&[10]));
    assert_eq!((is_proper, area(&points, &triangles)), (true, 32.0));
}

#[test]
fn open_or_wrong_edges_are_named() {
    let mut block = block(4096);
    let mut refusal = |edges: &[[u32; 2]]| {
        let error =
            fill_boundary(&[DVec2::ZERO; 3], edges, &mut Arena::new(&mut block)).unwrap_err();
        (error.kind, error.element, error.index)
    };
    assert_eq!(refusal(&[[0, 1], [1, 2]]), (ErrorKind::NotClosed, Element::Vertex, 0));
    assert_eq!(refusal(&[[0, 1], [1, 3]]), (ErrorKind::IndexOutOfRange, Element::Edge, 1));
}

#[test]
fn a_projection_keeps_the_winding() {
    check(
        200,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let (u, v): (DVec3, DVec3) = (random_vec3(rng), random_vec3(rng));
            let projection = Projection::along(u.cross(v));
            assert!(projection.project(u).perp_dot(projection.project(v)) > 0.0);
        }) as fn(Seed),
    );
}
