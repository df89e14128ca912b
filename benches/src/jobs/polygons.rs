//! Constrained Delaunay triangulation, and sort and fan.

use super::cells::area;
use crate::Bench;
use crate::abi::*;
use crate::inputs::Input;
use crate::peers::native;
use crate::race::{Size, is_near};
use glam::DVec2;
use hewn::*;
use hewn_testkit::outlines::{self, Rings};
use hewn_testkit::{Rng, random_vec3};
use i_triangle::float::triangulation::Triangulation;
use i_triangle::float::triangulator::Triangulator;
use spade::ConstrainedDelaunayTriangulation;
use std::ptr::{null, null_mut};

/// An outline in the form that each library takes.
struct Outline {
    rings: Vec<Vec<[f64; 2]>>,
    points: Vec<[f64; 2]>,
    sizes: Vec<u32>,
    hole_starts: Vec<u32>,
    edges: Vec<[usize; 2]>,
    area: f64,
}

impl Outline {
    fn new(rings: &Rings) -> Self {
        let area = rings.iter().map(|ring| area(ring)).sum();
        let rings: Vec<Vec<_>> =
            rings.iter().map(|r| r.iter().map(DVec2::to_array).collect()).collect();
        let (mut edges, mut starts) = (Vec::new(), Vec::new());
        for size in rings.iter().map(Vec::len) {
            let first = edges.len();
            starts.push(first as u32);
            edges.extend((0..size).map(|k| [first + k, first + (k + 1) % size]));
        }
        let sizes = rings.iter().map(|ring| ring.len() as u32).collect();
        Self { points: rings.concat(), rings, sizes, hole_starts: starts.split_off(1), edges, area }
    }

    /// A file's rings, tidied and wound as the peers need, unless they cross.
    fn tidied(mut rings: Rings) -> Option<Self> {
        for (k, ring) in rings.iter_mut().enumerate() {
            ring.dedup();
            if ring.first() == ring.last() {
                ring.pop();
            }
            if (area(ring) > 0.0) != (k == 0) {
                ring.reverse();
            }
        }
        let (outline, mut seen) = (Self::new(&rings), std::collections::HashSet::new());
        let is_distinct = outline.points.iter().all(|point| seen.insert(point.map(f64::to_bits)));
        let filler = Filler::new(outline.points.len());
        let is_simple =
            is_distinct && filler.status(coords(&outline.points), 2, &outline) == HEWN_OK;
        let count = (outline.points.len() + 2 * rings.len()).saturating_sub(4);
        (is_simple && count > 0 && filler.triangles.view().count == count).then_some(outline)
    }

    fn is_filled_by(&self, points: &[[f64; 2]], corners: &[u32]) -> bool {
        is_near(covered(points, corners), self.area, 1e-6)
    }
}

fn covered(points: &[[f64; 2]], corners: &[u32]) -> f64 {
    let triangles = corners.as_chunks::<3>().0.iter();
    triangles.map(|triangle| area(&triangle.map(|v| points[v as usize].into())).abs()).sum()
}

struct Filler {
    triangles: Room<[u32; 3], HewnIndicesOut>,
    scratch: Block,
}

impl Filler {
    fn new(points: usize) -> Self {
        let scratch = Block::new(hewn!(hewn_polygon_triangulate_scratch(points, 0)));
        Self { triangles: Room::indices(2 * points), scratch }
    }

    fn status(
        &self,
        at: HewnCoords,
        dimensions: u32,
        Outline { sizes, .. }: &Outline,
    ) -> HewnStatus {
        let (out, rings, arena) = (self.triangles.out(), sizes.as_ptr(), self.scratch.arena());
        hewn!(hewn_polygon_triangulate(
            out,
            null_mut(),
            &at,
            dimensions,
            rings,
            sizes.len(),
            null(),
            null(),
            arena,
            null_mut()
        ))
    }
}

fn race(bench: &mut Bench, input: &Input<Outline>) {
    let (filler, first) = (Filler::new(input.largest(|o| o.points.len())), &input.items[0]);
    let (mut earcut, mut refiner) = (earcut::Earcut::new(), earcut::Refiner::new());
    let (mut triangulator, mut result) =
        (Triangulator::<u32>::default(), Triangulation::with_capacity(0));
    triangulator.delaunay(true);
    let mut corners = Vec::<u32>::new();
    let in_space: Vec<_> = first.points.iter().map(|&[x, y]| [x, 0.5 * x + 0.2 * y, y]).collect();
    bench
        .race("Triangulation", input, "point", |outline| outline.points.len())
        .hewn(|outline, judge| {
            assert_eq!(filler.status(coords(&outline.points), 2, outline), HEWN_OK);
            judge.check(|| {
                outline.is_filled_by(&outline.points, filler.triangles.written().as_flattened())
            });
        })
        .peer("earcut", 2.0, |outline, judge| {
            earcut.earcut(outline.points.iter().copied(), &outline.hole_starts, &mut corners);
            refiner.refine(&mut corners, &outline.points);
            judge.check(|| outline.is_filled_by(&outline.points, &corners));
        })
        .peer("i_triangle", 2.0, |outline, judge| {
            triangulator.uncheck_triangulate_into(&outline.rings, &mut result);
            // It rounds the points to a grid.
            judge.check(|| is_near(covered(&result.points, &result.indices), outline.area, 1e-3));
        })
        .peer("spade", 2.0, |Outline { points, edges, .. }, judge| {
            let points = points.iter().map(|&point| spade::Point2::from(point)).collect();
            let found = ConstrainedDelaunayTriangulation::<_>::bulk_load_cdt(points, edges.clone());
            let found = std::hint::black_box(found);
            judge.check(|| found.is_ok_and(|found| found.num_constraints() >= edges.len()));
        })
        .path("in a plane in space", 1.5, |outline, _| {
            assert_eq!(filler.status(coords(&in_space), 3, outline), HEWN_OK);
        })
        .run();
}

pub fn triangulate(bench: &mut Bench) {
    let mut generated = |name: &str, size: usize, make: &dyn Fn(usize, &mut Rng) -> Rings| {
        let input = Input::varied(name, size, |rng| Outline::new(&make(size, rng)));
        race(bench, &Input { has_paths: size == 100_000, ..input });
    };
    generated("star, 8 points", 8, &outlines::star);
    generated("holes, 16 points", 16, &|size, rng| outlines::island(size, 4, rng));
    generated("holes, 1k", 1000, &|size, rng| outlines::island(size, 8, rng));
    generated("holes, 100k", 100_000, &|size, rng| outlines::island(size, 8, rng));
    generated("washer, 64", 64, &|size, _| outlines::washer(size));
    generated("spiral, 2k", 2000, &|size, _| outlines::spiral(size));
    generated("comb, 2k", 2000, &|size, _| outlines::comb(size));
    generated("ellipse, 2k", 2000, &|size, _| outlines::ellipse(size, 3.0));
    for input in bench.files.inputs(|file| Outline::tidied(file.rings()?)) {
        race(bench, &input);
    }
    extrude(bench, "8 points", 8);
    extrude(bench, "10k", 10_000);
}

fn extrude(bench: &mut Bench, input: &str, size: usize) {
    let points = Outline::new(&outlines::ellipse(size, 1.0)).points;
    let cap: Vec<_> = (2..size as u32).map(|k| [0, k - 1, k]).collect();
    let (positions, triangles) =
        (Room::<[f32; 3], _>::coords(2 * size), Room::<[u32; 3], _>::indices(4 * size));
    let (scratch, up) =
        (Block::new(hewn!(hewn_polygon_extrude_scratch(size, size))), [0.0, 0.0, 1.0]);
    bench.solo("Extrude", Size { input, elements: size, unit: "point" }, &|| {
        call!(hewn_polygon_extrude(
            positions.out(),
            triangles.out(),
            null_mut(),
            &coords(&points),
            2,
            &indices(&cap),
            up.as_ptr(),
            scratch.arena()
        ));
    });
}

pub fn fan(bench: &mut Bench) {
    let (rng, count, mut whole) = (&mut Rng::with_seed(1), 10_000, 0.0);
    let polygon = |_| {
        let (turn, centre) = (DVec2::from_angle(7.0 * rng.f64()), random_vec3(rng).truncate());
        let ring = outlines::ellipse(rng.usize(3..=12), 0.3 + rng.f64()).remove(0);
        whole += area(&ring);
        let mut points: Vec<_> =
            ring.iter().map(|&p| (turn.rotate(p) + centre).as_vec2().to_array()).collect();
        rng.shuffle(&mut points);
        points
    };
    let polygons: Vec<_> = (0..count).map(polygon).collect();
    let sizes: Vec<_> = polygons.iter().map(|points| points.len() as u32).collect();
    let points = polygons.concat();
    let in_space: Vec<_> = points.iter().map(|&[x, y]| [x, 0.5 * x + 0.2 * y, y]).collect();
    let (wide, total) = (doubles(&points), points.len() - 2 * count);
    let (triangles, results) = (Room::<[u32; 3], _>::indices(total), Room::list(count));
    let is_right = || is_near(covered(&wide, triangles.first(total).as_flattened()), whole, 1e-6);
    let batch = |at: HewnCoords, dimensions| {
        call!(hewn_convex_fan_batch(
            triangles.out(),
            results.data(),
            &at,
            dimensions,
            sizes.as_ptr(),
            count,
            null(),
            null_mut()
        ));
    };
    bench
        .race("Sort and fan", &Input::one("3 to 12 points", ()).with_paths(), "polygon", |()| count)
        .hewn(|(), judge| {
            batch(coords(&points), 2);
            judge.check(is_right);
        })
        .path("f64", 2.0, |(), _| batch(coords(&wide), 2))
        .path("in a plane in space", 1.5, |(), _| batch(coords(&in_space), 3))
        .path("a call for each", 1.0, |(), _| {
            for points in &polygons {
                call!(hewn_convex_fan(triangles.out(), &coords(points), 2, null(), null_mut()));
            }
        })
        .peer_with(native(), "std::sort", 2.5, |peers, (), judge| {
            peers.sorted_fans(triangles.data(), points.as_ptr(), sizes.as_ptr(), count);
            judge.check(is_right);
        })
        .run();
}
