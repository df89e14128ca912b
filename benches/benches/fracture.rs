//! Voronoi cells, and solids from a plain mesh to pieces in the host's buffers.
//!
//! The targets are 3x Voro++ for cells, and 10x Manifold's booleans for `whole/wall` and
//! `whole/torus`. Neither peer is a crate, so they are timed in the comparison.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use hewn::*;
use hewn_benches::{arena, buffer, c_call, coords, coords_out, indices, indices_out, quick};
use hewn_testkit::shapes::{bumpy_torus, sphere, voxels};
use hewn_testkit::{Rng, Surface, block, random_vec3};
use std::ptr::{null, null_mut};

const CELLS: usize = 50;

fn cells(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cells");
    for (name, count, crowding) in [("50", 50, 0), ("10k", 10_000, 0), ("10k clustered", 10_000, 3)]
    {
        let rng = &mut Rng::with_seed(1);
        let sites: Vec<_> =
            (0..count).map(|_| (random_vec3(rng) * rng.f64().powi(crowding)).to_array()).collect();
        let (mut cells, mut faces) =
            (vec![HewnCell::default(); count], vec![HewnCellFace::default(); 20 * count]);
        let (mut vertices, mut corners) = (vec![[0.0; 3]; 40 * count], vec![0u32; 120 * count]);
        let mut scratch = block(hewn_points_voronoi_scratch(count, 0, count));
        let bounds = HewnBounds { min: [-1.0; 3], max: [1.0; 3] };
        group.throughput(Throughput::Elements(count as u64)).bench_function(name, |bencher| {
            bencher.iter(|| {
                let (cells, faces, corners) =
                    (&mut buffer(&mut cells), &mut buffer(&mut faces), &mut buffer(&mut corners));
                let (vertices, arena) = (&mut coords_out(&mut vertices), &mut arena(&mut scratch));
                c_call!(hewn_points_voronoi(
                    cells,
                    vertices,
                    faces,
                    corners,
                    &coords(&sites),
                    &bounds,
                    null(),
                    0,
                    0,
                    count,
                    arena
                ))
            })
        });
    }
}

/// Room for all that pieces come with.
struct Room {
    pieces: Vec<HewnPiece>,
    vertices: [Vec<[f32; 3]>; 2],
    uvs: Vec<[f32; 2]>,
    sources: Vec<HewnSource>,
    triangles: [Vec<[u16; 3]>; 2],
    neighbours: Vec<HewnNeighbour>,
}

impl Room {
    fn new(size: usize) -> Self {
        Self {
            pieces: vec![HewnPiece::default(); 4 * CELLS],
            vertices: [vec![[0.0; 3]; size], vec![[0.0; 3]; size]],
            uvs: vec![[0.0; 2]; size],
            sources: vec![HewnSource::default(); size],
            triangles: [vec![[0; 3]; size], vec![[0; 3]; size]],
            neighbours: vec![HewnNeighbour::default(); 40 * CELLS],
        }
    }

    fn fill(&mut self, with_hulls: bool, call: impl FnOnce(&HewnPiecesOut)) {
        let [positions, normals] = &mut self.vertices.each_mut().map(|list| coords_out(list));
        let [triangles, hulls] = &mut self.triangles.each_mut().map(|list| indices_out(list));
        call(&HewnPiecesOut {
            pieces: &mut buffer(&mut self.pieces),
            positions,
            normals,
            uvs: &mut coords_out(&mut self.uvs),
            sources: &mut buffer(&mut self.sources),
            triangles,
            neighbours: &mut buffer(&mut self.neighbours),
            hulls: if with_hulls { hulls } else { null_mut() },
            ..HewnPiecesOut::default()
        });
    }
}

/// A wall with a door and a window, in 288 triangles.
fn wall() -> Surface {
    let is_gap = |x, y| (2..4).contains(&x) && y < 4 || (6..8).contains(&x) && (2..4).contains(&y);
    voxels([10, 6, 1], |[x, y, _]| !is_gap(x, y))
}

fn solids(criterion: &mut Criterion) {
    for (name, surface) in
        [("wall", wall()), ("torus", bumpy_torus(160, 50)), ("sphere", sphere(5))]
    {
        let (points, count) = (surface.positions_f32(), surface.triangles.len());
        let (positions, triangles) = (&coords(&points), &indices(&surface.triangles));
        let mut kept = block(hewn_solid_size(points.len(), count, 0));
        let mut prepare = || {
            let (mut solid, memory, size) = (null(), kept.as_mut_ptr().cast(), kept.len());
            c_call!(hewn_solid_create(
                &mut solid,
                memory,
                size,
                positions,
                triangles,
                null(),
                null()
            ));
            solid
        };
        let mut scratch = block(hewn_solid_fracture_scratch(count, CELLS, CELLS));
        let (arena, mut room, mut sites) =
            (&mut arena(&mut scratch), Room::new(8 * count + 8000), [[0.0; 3]; CELLS]);
        let mut time = |stage: &str, work: &mut dyn FnMut()| {
            criterion
                .bench_function(&format!("{stage}/{name}"), |bencher| bencher.iter(&mut *work));
        };
        let solid = prepare();
        let mut sow = || {
            c_call!(hewn_solid_sites(
                &mut coords_out(&mut sites),
                solid,
                CELLS,
                null(),
                1,
                &mut *arena
            ))
        };
        sow();
        time("sites", &mut sow);
        let mut shatter = |solid, with_hulls| {
            room.fill(with_hulls, |out| {
                c_call!(hewn_solid_fracture(out, solid, &coords(&sites), 0, CELLS, &mut *arena))
            });
        };
        time("cut", &mut || shatter(solid, false));
        time("cut with hulls", &mut || shatter(solid, true));
        time("whole", &mut || shatter(prepare(), false));
        let (solid, plane) = (prepare(), [0.6, 0.3, 0.2, 0.5]);
        time("slice", &mut || {
            room.fill(false, |out| {
                c_call!(hewn_solid_slice(out, solid, plane.as_ptr(), &mut *arena))
            })
        });
    }
}

fn plates(criterion: &mut Criterion) {
    let outline =
        [[0f32, 0.], [4., 0.], [4., 3.], [0., 3.], [1., 1.], [2., 1.], [2., 2.], [1., 2.]];
    let rng = &mut Rng::with_seed(1);
    let sites: Vec<_> = (0..CELLS).map(|_| [4.0 * rng.f32(), 3.0 * rng.f32()]).collect();
    let (mut scratch, mut room) = (block(1 << 19), Room::new(8000));
    let (points, sites, arena) = (&coords(&outline), &coords(&sites), &mut arena(&mut scratch));
    criterion.bench_function("whole/plate", |bencher| {
        bencher.iter(|| {
            room.fill(false, |out| {
                c_call!(hewn_plate_shatter(
                    out,
                    points,
                    [4, 4].as_ptr(),
                    2,
                    0.1,
                    sites,
                    &mut *arena
                ))
            })
        })
    });
}

criterion_group! { name = benches; config = quick(); targets = cells, solids, plates }
criterion_main!(benches);
