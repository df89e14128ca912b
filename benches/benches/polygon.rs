//! Triangulation, Voronoi cells, and sort and fan, beside their fastest peers.

use criterion::{Criterion, Throughput};
use glam::DVec2;
use hewn::*;
use hewn_benches::{arena, buffer, c_call, coords, coords_out, indices, indices_out, quick};
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon::{fill_boundary, fill_boundary_scratch};
use hewn_testkit::outlines::{self, Rings};
use hewn_testkit::{Rng, block, random_vec3};
use i_triangle::float::triangulation::Triangulation;
use i_triangle::float::triangulator::Triangulator;
use spade::ConstrainedDelaunayTriangulation;
use std::hint::black_box;
use std::ptr::{null, null_mut};

/// Each case goes through about this many points, so that no branch predictor learns them all.
const POINTS: usize = 50_000;

/// Times a job on each of some inputs in turn.
struct Timer<'a, T> {
    group: criterion::BenchmarkGroup<'a, criterion::measurement::WallTime>,
    inputs: &'a [T],
}

impl<'a, T> Timer<'a, T> {
    fn new(criterion: &'a mut Criterion, name: &str, size: usize, inputs: &'a [T]) -> Self {
        let mut group = criterion.benchmark_group(format!("{name} {size}"));
        group.throughput(Throughput::Elements(size as u64));
        Self { group, inputs }
    }

    fn time(&mut self, name: &str, mut job: impl FnMut(&T)) {
        let mut inputs = self.inputs.iter().cycle();
        self.group.bench_function(name, |bencher| bencher.iter(|| inputs.next().map(&mut job)));
    }
}

/// An outline in the form that each library takes.
struct Shape {
    rings: Vec<Vec<[f64; 2]>>,
    points: Vec<[f64; 2]>,
    sizes: Vec<u32>,
    hole_starts: Vec<u32>,
    edges: Vec<[u32; 2]>,
}

impl Shape {
    fn new(rings: Rings) -> Self {
        let rings: Vec<Vec<_>> =
            rings.iter().map(|r| r.iter().map(DVec2::to_array).collect()).collect();
        let sizes: Vec<_> = rings.iter().map(|ring| ring.len() as u32).collect();
        let (mut edges, mut starts) = (Vec::new(), Vec::new());
        for &size in &sizes {
            let first = edges.len() as u32;
            starts.push(first);
            edges.extend((0..size).map(|k| [first + k, first + (k + 1) % size]));
        }
        Self { points: rings.concat(), rings, sizes, hole_starts: starts.split_off(1), edges }
    }
}

fn triangulation(
    criterion: &mut Criterion,
    name: &str,
    size: usize,
    make: impl Fn(&mut Rng) -> Rings,
) {
    let rng = &mut Rng::with_seed(1);
    let shapes: Vec<_> = (0..POINTS.div_ceil(size)).map(|_| Shape::new(make(rng))).collect();
    let (mut timer, size) = (Timer::new(criterion, name, size, &shapes), shapes[0].points.len());
    let mut block =
        block(hewn_polygon_triangulate_scratch(size, 0).max(fill_boundary_scratch(size, size)));
    let mut triangles = vec![[0u32; 3]; 2 * size];
    timer.time("hewn", |Shape { points, sizes, .. }| {
        c_call!(hewn_polygon_triangulate(
            &mut indices_out(&mut triangles),
            null_mut(),
            &coords(points),
            2,
            sizes.as_ptr(),
            sizes.len(),
            null(),
            null(),
            &mut arena(&mut block)
        ))
    });
    timer.time("hewn boundary", |Shape { points, edges, .. }| {
        let filled =
            fill_boundary(bytemuck::cast_slice(points), edges, &mut Arena::new(&mut block));
        assert!(filled.is_ok_and(|filled| filled.is_proper));
    });
    let (mut earcut, mut refiner, mut corners) =
        (earcut::Earcut::new(), earcut::Refiner::new(), Vec::<u32>::new());
    timer.time("earcut", |Shape { points, hole_starts, .. }| {
        earcut.earcut(points.iter().copied(), hole_starts, &mut corners);
        refiner.refine(&mut corners, points);
    });
    let (mut triangulator, mut result) =
        (Triangulator::<u32>::default(), Triangulation::with_capacity(size));
    triangulator.delaunay(true);
    timer.time("i_triangle", |shape| {
        triangulator.uncheck_triangulate_into(&shape.rings, &mut result)
    });
    timer.time("spade", |Shape { points, edges, .. }| {
        let points = points.iter().map(|&point| spade::Point2::from(point)).collect();
        let edges = edges.iter().map(|edge| edge.map(|end| end as usize)).collect();
        black_box(ConstrainedDelaunayTriangulation::<_>::bulk_load_cdt(points, edges).is_ok());
    });
}

fn voronoi(criterion: &mut Criterion, size: usize) {
    let rng = &mut Rng::with_seed(1);
    let scatter = |_| (0..size).map(|_| random_vec3(rng).truncate().to_array()).collect();
    let sets: Vec<Vec<_>> = (0..POINTS.div_ceil(size)).map(scatter).collect();
    let border = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let (mut starts, mut neighbours) = (vec![0u32; size + 1], vec![0u32; 6 * size + 4]);
    let mut corners = vec![[0.0; 2]; neighbours.len()];
    let mut block = block(hewn_polygon_voronoi_scratch(size, 4));
    let mut timer = Timer::new(criterion, "voronoi", size, &sets);
    timer.time("hewn", |sites| {
        c_call!(hewn_polygon_voronoi(
            &mut buffer(&mut starts),
            &mut coords_out(&mut corners),
            &mut buffer(&mut neighbours),
            &coords(sites),
            &coords(&border),
            &mut arena(&mut block)
        ))
    });
    timer.time("voronoice", |sites| {
        let sites = sites.iter().map(|&[x, y]| voronoice::Point { x, y }).collect();
        let bounds = voronoice::BoundingBox::new_centered_square(2.0);
        black_box(
            voronoice::VoronoiBuilder::default().set_sites(sites).set_bounding_box(bounds).build(),
        );
    });
}

/// The peer: a library sort of keys that rise with the angle, and no checks.
fn pseudo_angle_fan(points: &[[f32; 2]], first: u32, triangles: &mut Vec<[u32; 3]>) {
    let centroid =
        points.iter().map(|&p| glam::Vec2::from(p)).sum::<glam::Vec2>() / points.len() as f32;
    let mut keys = [(0.0, 0); 16];
    for ((key, &point), index) in keys.iter_mut().zip(points).zip(first..) {
        let offset = glam::Vec2::from(point) - centroid;
        *key = ((1.0 - offset.x / offset.abs().element_sum()).copysign(offset.y), index);
    }
    let keys = &mut keys[..points.len()];
    keys.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    triangles.extend(keys[1..].windows(2).map(|side| [keys[0].1, side[0].1, side[1].1]));
}

fn fans(criterion: &mut Criterion) {
    let (rng, count) = (&mut Rng::with_seed(1), 10_000);
    let mut polygon = |_| {
        let (turn, centre) = (DVec2::from_angle(7.0 * rng.f64()), random_vec3(rng).truncate());
        let ring = outlines::ellipse(rng.usize(3..=12), 0.3 + rng.f64()).remove(0).into_iter();
        let mut points: Vec<_> =
            ring.map(|p| (turn.rotate(p) + centre).as_vec2().to_array()).collect();
        rng.shuffle(&mut points);
        points
    };
    let polygons: Vec<_> = (0..count).map(&mut polygon).collect();
    let sizes: Vec<_> = polygons.iter().map(|points| points.len() as u32).collect();
    let points = polygons.concat();
    let doubles: Vec<_> = points.iter().map(|point| point.map(f64::from)).collect();
    let in_space: Vec<_> = points.iter().map(|&[x, y]| [x, 0.5 * x + 0.2 * y, y]).collect();
    let (mut triangles, mut results) =
        (vec![[0u32; 3]; points.len()], vec![Default::default(); count]);
    let mut timer = Timer::new(criterion, "sort and fan", count, &[()]);
    for (name, points, dimensions) in [
        ("hewn", coords(&points), 2),
        ("hewn f64", coords(&doubles), 2),
        ("hewn 3D", coords(&in_space), 3),
    ] {
        timer.time(name, |()| {
            c_call!(hewn_convex_fan_batch(
                &mut indices_out(&mut triangles),
                results.as_mut_ptr(),
                &points,
                dimensions,
                sizes.as_ptr(),
                count,
                null(),
                null_mut()
            ))
        });
    }
    timer.time("hewn one by one", |()| {
        for points in &polygons {
            c_call!(hewn_convex_fan(
                &mut indices_out(&mut triangles),
                &coords(points),
                2,
                null(),
                null_mut()
            ));
        }
    });
    timer.time("pseudo-angle sort", |()| {
        triangles.clear();
        sizes.iter().fold(0, |first, &size| {
            pseudo_angle_fan(&points[first as usize..][..size as usize], first, &mut triangles);
            first + size
        });
    });
}

fn extrusion(criterion: &mut Criterion, size: usize) {
    let points = Shape::new(outlines::ellipse(size, 1.0)).points;
    let cap: Vec<_> = (2..size as u32).map(|k| [0, k - 1, k]).collect();
    let (mut positions, mut triangles) = (vec![[0f32; 3]; 2 * size], vec![[0u32; 3]; 4 * size]);
    let mut block = block(hewn_polygon_extrude_scratch(size, cap.len()));
    Timer::new(criterion, "extrude", size, &[()]).time("hewn", |()| {
        c_call!(hewn_polygon_extrude(
            &mut coords_out(&mut positions),
            &mut indices_out(&mut triangles),
            null_mut(),
            &coords(&points),
            2,
            &indices(&cap),
            [0.0, 0.0, 1.0].as_ptr(),
            &mut arena(&mut block)
        ))
    });
}

fn main() {
    let criterion = &mut quick().configure_from_args();
    for (size, lake) in [(16, 4), (1000, 8), (100_000, 8)] {
        triangulation(criterion, "island", size, |rng| outlines::island(size, lake, rng));
    }
    for size in [4, 8, 20] {
        triangulation(criterion, "face", size, |rng| outlines::star(size, rng));
    }
    for size in [64, 10_000] {
        triangulation(criterion, "spiral", size, |_| outlines::spiral(size));
        triangulation(criterion, "comb", size, |_| outlines::comb(size));
        triangulation(criterion, "washer", size, |_| outlines::washer(size));
        triangulation(criterion, "ladder", size, |_| outlines::ladder(size));
        triangulation(criterion, "ellipse", size, |_| outlines::ellipse(size, 3.0));
    }
    [50, 10_000].into_iter().for_each(|size| voronoi(criterion, size));
    fans(criterion);
    [8, 10_000].into_iter().for_each(|size| extrusion(criterion, size));
}
