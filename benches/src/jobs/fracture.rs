//! Solids from a plain mesh to pieces in the host's buffers, beside Manifold's booleans.

use super::cells::{Cells, agree};
use crate::abi::*;
use crate::inputs::Input;
use crate::peers::python;
use crate::race::{Size, is_near};
use crate::{Bench, Role};
use hewn::*;
use hewn_testkit::shapes::{bumpy_torus, voxels};
use hewn_testkit::{Rng, Surface};
use serde_json::json;
use std::ptr::{null, null_mut};

const CELLS: usize = 50;

/// A solid, its sites, and room for all that its pieces come with.
struct Job {
    surface: Surface,
    points: Vec<[f32; 3]>,
    sites: Room<[f64; 3], HewnCoordsOut>,
    kept: Block,
    scratch: Block,
    pieces: Room<HewnPiece, HewnBuffer>,
    vertices: [Room<[f32; 3], HewnCoordsOut>; 2],
    uvs: Room<[f32; 2], HewnCoordsOut>,
    sources: Room<HewnSource, HewnBuffer>,
    triangles: [Room<[u16; 3], HewnIndicesOut>; 2],
    neighbours: Room<HewnNeighbour, HewnBuffer>,
}

impl Job {
    fn new(surface: &Surface) -> Self {
        let (points, count) = (surface.positions_f32(), surface.triangles.len());
        let size = 8 * count + 8000;
        let job = Self {
            surface: surface.clone(),
            sites: Room::coords(CELLS),
            kept: Block::new(hewn!(hewn_solid_size(points.len(), count, 0))),
            scratch: Block::new(hewn!(hewn_solid_fracture_scratch(count, CELLS, CELLS))),
            pieces: Room::list(20 * CELLS),
            vertices: [(); 2].map(|()| Room::coords(size)),
            uvs: Room::coords(size),
            sources: Room::list(size),
            triangles: [(); 2].map(|()| Room::indices(size)),
            neighbours: Room::list(100 * CELLS),
            points,
        };
        job.sow(job.prepare());
        job
    }

    fn prepare(&self) -> *const HewnSolid {
        let (at, of) = (&coords(&self.points), &indices(&self.surface.triangles));
        ask!(hewn_solid_create(self.kept.memory(), self.kept.size(), at, of, null(), null()))
    }

    fn sow(&self, solid: *const HewnSolid) {
        call!(hewn_solid_sites(self.sites.out(), solid, CELLS, null(), 1, self.scratch.arena()));
    }

    fn out(&self) -> HewnPiecesOut {
        HewnPiecesOut {
            pieces: self.pieces.out(),
            positions: self.vertices[0].out(),
            normals: self.vertices[1].out(),
            uvs: self.uvs.out(),
            sources: self.sources.out(),
            triangles: self.triangles[0].out(),
            neighbours: self.neighbours.out(),
            ..HewnPiecesOut::default()
        }
    }

    fn shatter(&self, hulls: *mut HewnIndicesOut) {
        let (out, data) =
            (HewnPiecesOut { hulls, ..self.out() }, self.sites.data().cast_const().cast());
        let sites = HewnCoords { data, count: CELLS, scalar: HEWN_F64, ..Default::default() };
        call!(hewn_solid_fracture(&out, self.prepare(), &sites, 0, CELLS, self.scratch.arena()));
    }

    /// The volume in each cell.
    fn volumes(&self) -> Vec<f64> {
        let mut volumes = vec![0.0; CELLS];
        self.pieces
            .written()
            .iter()
            .for_each(|piece| volumes[piece.cell as usize] += piece.mass.volume);
        volumes
    }

    /// The mesh and ready-made cells, for Manifold.
    fn describe(&self) -> serde_json::Value {
        let (cells, mut bounds) =
            (Cells::new(CELLS), ask!(hewn_points_bounds(&coords(&self.points))));
        call!(hewn_bounds_expand(&raw mut bounds, &raw const bounds, 0.01));
        cells.run(&self.sites.written(), &bounds);
        json!({"positions": self.points, "triangles": self.surface.triangles, "cells": cells.hulls()})
    }

    /// The solid, the scratch and the outputs.
    fn bytes(&self) -> usize {
        let info: HewnSolidInfo = ask!(hewn_solid_info(self.prepare()));
        self.scratch.take_peak();
        self.shatter(null_mut());
        (info.bytes as usize + self.scratch.take_peak()).max(info.peak as usize)
            + size_of_val(&self.pieces.written()[..])
            + size_of_val(&self.neighbours.written()[..])
            + size_of_val(&self.triangles[0].written()[..])
            + self.uvs.view().count * size_of::<([f32; 8], HewnSource)>()
    }
}

fn race(bench: &mut Bench, input: &Input<Job>) {
    bench
        .race("Fracture into 50 cells", input, "solid", |_| 1)
        .hewn(|job, judge| {
            job.shatter(null_mut());
            judge.check(|| is_near(job.volumes().iter().sum(), job.surface.volume(), 1e-4));
        })
        .remote("Manifold", Role::Peer { target: Some(10.0) }, |jobs| {
            python("fracture", jobs, Job::describe, |job, found| agree(found, &job.volumes(), 1e-3))
        })
        .path("with convex hulls", 1.0, |job, _| job.shatter(job.triangles[1].out()))
        .run();
}

fn stages(bench: &mut Bench, input: &Input<Job>) {
    let (job, size) = (&input.items[0], Size { input: &input.name, elements: 1, unit: "solid" });
    bench.solo("Prepare a solid", size, &|| _ = job.prepare());
    let (solid, plane) = (job.prepare(), [0.6, 0.3, 0.2, 0.5]);
    bench.solo("Scatter 50 sites", size, &|| job.sow(solid));
    bench.solo("Slice", size, &|| {
        call!(hewn_solid_slice(&job.out(), solid, plane.as_ptr(), job.scratch.arena()));
    });
}

fn plate(bench: &mut Bench, job: &Job) {
    let frame = [[0f32, 0.], [4., 0.], [4., 3.], [0., 3.], [1., 1.], [2., 1.], [2., 2.], [1., 2.]];
    let (rng, scratch) = (&mut Rng::with_seed(1), Block::new(1 << 20));
    let sites: Vec<_> = (0..CELLS).map(|_| [4.0 * rng.f32(), 3.0 * rng.f32()]).collect();
    let (points, sites, rings) = (&coords(&frame), &coords(&sites), [4, 4]);
    bench.solo("Shatter a plate", Size { input: "50 cells", elements: 1, unit: "plate" }, &|| {
        call!(hewn_plate_shatter(
            &job.out(),
            points,
            rings.as_ptr(),
            2,
            0.1,
            sites,
            scratch.arena()
        ));
    });
}

pub fn run(bench: &mut Bench) {
    let is_gap = |x, y| (2..4).contains(&x) && y < 4 || (6..8).contains(&x) && (2..4).contains(&y);
    let wall = Job::new(&voxels([10, 6, 1], |[x, y, _]| !is_gap(x, y)));
    bench.budget(
        "Fracture of the wall, output included",
        wall.bytes() as f64 / 1024.0,
        512.0,
        "KB",
    );
    plate(bench, &wall);
    let curved = Input::one("curved, 16k", Job::new(&bumpy_torus(160, 50)));
    for input in [Input::one("wall, 288 triangles", wall).with_paths(), curved] {
        race(bench, &input);
        stages(bench, &input);
    }
    // Manifold takes seconds for each of the larger ones.
    let is_fit =
        |surface: &Surface| surface.triangles.len() < 10_000 && surface.is_closed_manifold();
    for input in bench.files.inputs(|file| file.surface().filter(is_fit)) {
        race(bench, &input.map(Job::new));
    }
}
