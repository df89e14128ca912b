//! Voronoi cells, beside Voro++ in space and voronoice in the plane.

use crate::Bench;
use crate::abi::*;
use crate::inputs::Input;
use crate::peers::native;
use crate::race::is_near;
use glam::{DVec2, DVec3};
use hewn::*;
use hewn_testkit::{Rng, random_vec3};
use std::ptr::{null, null_mut};

const CUBE: HewnBounds = HewnBounds { min: [-1.0; 3], max: [1.0; 3] };
const SQUARE: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

/// The memory for the cells of up to some number of sites in space.
pub struct Cells {
    cells: Room<HewnCell, HewnBuffer>,
    vertices: Room<[f64; 3], HewnCoordsOut>,
    faces: Room<HewnCellFace, HewnBuffer>,
    corners: Room<u32, HewnBuffer>,
    scratch: Block,
}

impl Cells {
    pub fn new(count: usize) -> Self {
        Self {
            cells: Room::list(count),
            vertices: Room::coords(40 * count),
            faces: Room::list(20 * count),
            corners: Room::list(120 * count),
            scratch: Block::new(hewn!(hewn_points_voronoi_scratch(count, 0, count))),
        }
    }

    pub fn run(&self, sites: &[[f64; 3]], bounds: &HewnBounds) {
        let Self { cells, vertices, faces, corners, scratch } = self;
        call!(hewn_points_voronoi(
            cells.out(),
            vertices.out(),
            faces.out(),
            corners.out(),
            &coords(sites),
            bounds,
            null(),
            0,
            0,
            sites.len(),
            scratch.arena()
        ));
    }

    /// The vertices of each cell.
    pub fn hulls(&self) -> Vec<Vec<[f64; 3]>> {
        let vertices = self.vertices.written();
        let of = |cell: &HewnCell| {
            vertices[cell.first_vertex as usize..][..cell.vertex_count as usize].to_vec()
        };
        self.cells.written().iter().map(of).collect()
    }

    fn volumes(&self) -> Vec<f64> {
        let (faces, corners) = (self.faces.written(), self.corners.written());
        let volume = |(cell, hull): (&HewnCell, Vec<[f64; 3]>)| {
            let at = |k: u32| {
                let vertex = corners[cell.first_corner as usize + k as usize];
                DVec3::from(hull[vertex as usize]) - DVec3::from(hull[0])
            };
            let fan = |&HewnCellFace { first, count, .. }: &HewnCellFace| {
                (first + 2..first + count).map(move |k| at(first).dot(at(k - 1).cross(at(k))) / 6.0)
            };
            faces[cell.first_face as usize..][..cell.face_count as usize]
                .iter()
                .flat_map(fan)
                .sum::<f64>()
        };
        self.cells.written().iter().zip(self.hulls()).map(volume).collect()
    }
}

/// Whether two lists of measures agree to `share` of their mean.
pub fn agree(found: &[f64], expected: &[f64], share: f64) -> bool {
    let slack = share * expected.iter().sum::<f64>() / expected.len() as f64;
    found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= slack)
}

fn in_space(bench: &mut Bench, input: &Input<Vec<[f64; 3]>>) {
    let cells = Cells::new(input.largest(Vec::len));
    bench
        .race("Voronoi cells in space", input, "cell", Vec::len)
        .hewn(|sites, judge| {
            cells.run(sites, &CUBE);
            judge.check(|| is_near(cells.volumes().iter().sum(), 8.0, 1e-9));
        })
        .peer_with(native(), "Voro++", 3.0, |peers, sites, judge| {
            peers.voro_cells(null_mut(), sites.as_ptr(), sites.len());
            judge.check(|| {
                let mut volumes = vec![0.0; sites.len()];
                peers.voro_cells(volumes.as_mut_ptr(), sites.as_ptr(), sites.len());
                cells.run(sites, &CUBE);
                agree(&volumes, &cells.volumes(), 1e-6)
            });
        })
        .run();
}

pub fn area(ring: &[DVec2]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum()
}

fn in_plane(bench: &mut Bench, input: &Input<Vec<[f64; 2]>>) {
    let most = input.largest(Vec::len);
    let (starts, neighbours) = (Room::<u32, _>::list(most + 1), Room::<u32, _>::list(6 * most + 4));
    let corners = Room::<[f64; 2], _>::coords(6 * most + 4);
    let scratch = Block::new(hewn!(hewn_polygon_voronoi_scratch(most, 4)));
    let run = |sites: &[[f64; 2]]| {
        call!(hewn_polygon_voronoi(
            starts.out(),
            corners.out(),
            neighbours.out(),
            &coords(sites),
            &coords(&SQUARE),
            scratch.arena()
        ));
    };
    let areas = || -> Vec<f64> {
        let corners: Vec<_> = corners.written().into_iter().map(DVec2::from).collect();
        starts
            .written()
            .windows(2)
            .map(|at| area(&corners[at[0] as usize..at[1] as usize]))
            .collect()
    };
    bench
        .race("Voronoi cells in the plane", input, "cell", Vec::len)
        .hewn(|sites, judge| {
            run(sites);
            judge.check(|| is_near(areas().iter().sum(), 4.0, 1e-9));
        })
        .peer("voronoice", 2.0, |sites, judge| {
            let diagram = voronoice::VoronoiBuilder::default()
                .set_sites(sites.iter().map(|&[x, y]| voronoice::Point { x, y }).collect())
                .set_bounding_box(voronoice::BoundingBox::new_centered_square(2.0))
                .build();
            let diagram = std::hint::black_box(diagram).expect("the sites span the plane");
            judge.check(|| {
                let of = |cell: voronoice::VoronoiCell| {
                    area(&cell.iter_vertices().map(|p| DVec2::new(p.x, p.y)).collect::<Vec<_>>())
                        .abs()
                };
                run(sites);
                agree(&diagram.iter_cells().map(of).collect::<Vec<_>>(), &areas(), 1e-6)
            });
        })
        .run();
}

pub fn run(bench: &mut Bench) {
    let sets = [("50 sites", 50, 0), ("10k sites", 10_000, 0), ("10k, clustered", 10_000, 1)];
    let inputs = sets.map(|(name, count, crowding)| {
        let site = |rng: &mut Rng| (random_vec3(rng) * rng.f64().powi(crowding)).to_array();
        Input::varied(name, 10 * count, |rng| (0..count).map(|_| site(rng)).collect::<Vec<_>>())
    });
    inputs.iter().for_each(|input| in_space(bench, input));
    for input in &inputs {
        in_plane(bench, &input.map(|sites| sites.iter().map(|&[x, y, _]| [x, y]).collect()));
    }
}
