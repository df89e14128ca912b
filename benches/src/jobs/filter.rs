//! The filter, beside CGAL's planar remeshing and Manifold's simplification.

use crate::abi::*;
use crate::inputs::Input;
use crate::peers::{native, python};
use crate::race::is_near;
use crate::{Bench, Role};
use glam::DVec3;
use hewn::*;
use hewn_testkit::shapes::{bumpy_torus, gridded_box, perforated_plate};
use hewn_testkit::{Rng, Surface};
use serde_json::json;
use std::cell::Cell;
use std::ptr::{null, null_mut};

struct Mesh {
    points: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    area: f64,
    volume: f64,
}

impl Mesh {
    fn new(surface: &Surface) -> Self {
        let (points, triangles) = (surface.positions_f32(), surface.triangles.clone());
        Self { points, triangles, area: surface.area(), volume: surface.volume() }
    }

    fn measures(&self, area: f64, volume: f64) -> bool {
        is_near(area, self.area, 1e-4) && is_near(volume, self.volume, 1e-4)
    }

    fn has_shape_of(&self, surface: &Surface) -> bool {
        self.measures(surface.area(), surface.volume())
    }

    /// Hewn's default, for Manifold.
    fn tolerance(&self) -> f64 {
        let bounds: HewnBounds = ask!(hewn_points_bounds(&coords(&self.points)));
        1e-6 * DVec3::from(bounds.min).distance(bounds.max.into())
    }
}

/// The memory for filtering meshes of up to some number of triangles.
struct Filter {
    positions: Room<[f32; 3], HewnCoordsOut>,
    triangles: Room<[u32; 3], HewnIndicesOut>,
    scratch: Block,
}

impl Filter {
    fn new(count: usize) -> Self {
        let scratch = Block::new(hewn!(hewn_mesh_filter_scratch(3 * count, count, 2)));
        Self { positions: Room::coords(3 * count), triangles: Room::indices(2 * count), scratch }
    }

    fn run(&self, at: HewnCoords, triangles: *const HewnIndices, looks: *const HewnAppearance) {
        let (to, faces, arena) = (self.positions.out(), self.triangles.out(), self.scratch.arena());
        call!(hewn_mesh_filter(
            to,
            faces,
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            &at,
            triangles,
            looks,
            null(),
            arena
        ));
    }

    fn plain(&self, mesh: &Mesh) {
        self.run(coords(&mesh.points), &indices(&mesh.triangles), null());
    }

    fn result(&self) -> Surface {
        Surface {
            positions: doubles(&self.positions.written()),
            triangles: self.triangles.written(),
        }
    }
}

/// `cosine` is that of CGAL's largest angle, which must be loosened for tilted meshes.
fn race(bench: &mut Bench, input: &Input<Surface>, cosine: f64, over_cgal: f64) {
    let (first, input) = (&input.items[0], &input.map(Mesh::new));
    let most = input.largest(|mesh| mesh.triangles.len());
    let (filter, corners) = (Filter::new(most), Room::<[f64; 3], _>::coords(3 * most));
    let (soup, records, narrow) =
        (first.soup(), vertices(&first.positions_f32()), shorts(&first.triangles));
    let (left, left_by_manifold) = (Cell::new(0.0), Cell::new(0.0));
    bench
        .race("Filter", input, "triangle", |mesh| mesh.triangles.len())
        .hewn(|mesh, judge| {
            filter.plain(mesh);
            judge.check(|| {
                left.update(|sum| sum + filter.triangles.view().count as f64);
                mesh.has_shape_of(&filter.result()) && filter.result().is_closed()
            });
        })
        .peer_with(native(), "CGAL", over_cgal, |peers, mesh, judge| {
            let Mesh { points, triangles, .. } = mesh;
            let (at, of) = (points.as_ptr(), triangles.as_ptr());
            let run = |out| peers.cgal_filter(out, at, points.len(), of, triangles.len(), cosine);
            run(null_mut());
            judge.check(|| {
                let found = corners.first(3 * run(corners.data()));
                let triangles = found.as_chunks::<3>().0.iter().map(|t| t.map(DVec3::from));
                mesh.has_shape_of(&Surface::from_corners(triangles))
            });
        })
        .remote("Manifold", Role::Peer { target: Some(10.0) }, |meshes| {
            let describe = |mesh: &Mesh| {
                json!({"positions": mesh.points, "triangles": mesh.triangles, "tolerance": mesh.tolerance()})
            };
            python("simplify", meshes, describe, |mesh, answer| {
                left_by_manifold.update(|sum| sum + answer[2]);
                mesh.measures(answer[0], answer[1])
            })
        })
        .path("f64", 4.0 / 3.0, |mesh, _| {
            filter.run(coords(&first.positions), &indices(&mesh.triangles), null());
        })
        .path("interleaved, 16-bit indices", 22.0 / 18.0, |_, _| {
            filter.run(interleaved(&records), &indices(&narrow), null());
        })
        .path("a soup", 2.0, |_, _| filter.run(coords(&soup), null(), null()))
        .path("with UVs", 22.0 / 18.0, |Mesh { points, triangles, .. }, _| {
            let data = points.as_ptr().cast();
            let attributes =
                &HewnAttribute { data, stride: 12, tolerance: 1e-4, components: 2, scalar: HEWN_F32 };
            let looks = HewnAppearance { attributes, attribute_count: 1, ..Default::default() };
            filter.run(coords(points), &indices(triangles), &looks);
        })
        .run();
    if left_by_manifold.get() > 0.0 && most > 1000 {
        let name = format!("What the filter leaves against Manifold, {}", input.name);
        bench.budget(&name, left.get(), left_by_manifold.get(), "triangles");
    }
}

pub fn generated(bench: &mut Bench) {
    let tilted = perforated_plate(3, 14).tilted(&mut Rng::with_seed(1));
    race(bench, &Input::one("box, 48 triangles", gridded_box(2, 2, 2)), 1.0, 5.0);
    race(bench, &Input::one("box, 120k", gridded_box(100, 100, 100)).with_paths(), 1.0, 5.0);
    race(bench, &Input::one("plate with holes, 265k", perforated_plate(4, 24)), 1.0, 5.0);
    race(bench, &Input::one("tilted plate, 56k", tilted), 0.9999, 5.0);
    race(bench, &Input::one("curved, 100k", bumpy_torus(400, 125)), 1.0, 10.0);
}

pub fn real(bench: &mut Bench) {
    // The peers take nothing less.
    for input in bench.files.inputs(|file| file.surface().filter(Surface::is_closed_manifold)) {
        race(bench, &input, 1.0, 5.0);
    }
    for input in bench.files.inputs(|file| file.surface().as_ref().map(Mesh::new)) {
        let filter = Filter::new(input.largest(|mesh| mesh.triangles.len()));
        let bytes = |mesh: &Mesh| {
            filter.plain(mesh);
            (filter.scratch.take_peak() as f64 - 8192.0) / mesh.triangles.len() as f64
        };
        let name = format!("The filter's scratch beyond 8 KB, worst of {}", input.name);
        bench.budget(&name, input.items.iter().map(bytes).fold(0.0, f64::max), 100.0, "B/triangle");
    }
}

pub fn scale(bench: &mut Bench) {
    let [half, five] = [205, 646].map(|side| Mesh::new(&gridded_box(side, side, side)));
    let (filter, times) = (Filter::new(five.triangles.len()), (646.0f64 / 205.0).powi(2));
    bench
        .race("Filter", &Input::one("box, 500k", half).with_paths(), "triangle", |m| {
            m.triangles.len()
        })
        .hewn(|mesh, _| filter.plain(mesh))
        .path_within(1.5, "ten times the triangles", times, |_, judge| {
            filter.plain(&five);
            judge.check(|| filter.triangles.view().count == 12);
        })
        .run();
}
