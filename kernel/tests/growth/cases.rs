//! Each operation on each usual and awkward shape, at any size.

use glam::{DVec2, DVec3};
use hewn_kernel::bvh::{Elements, Quality, Tree};
use hewn_kernel::filter::{self, Appearance, filter};
use hewn_kernel::fracture::{self, Fracture, Solid};
use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::*;
use hewn_kernel::polygon::{Facing, Outline, Points, fan_convex, triangulate, voronoi_cells};
use hewn_kernel::shape::Shape;
use hewn_kernel::view::{Coords, Indices, IndicesMut, TriangleMesh};
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::{Rng, Surface, outlines, random_vec3, shapes};
use std::rc::Rc;

/// An operation with its input.
pub struct Case {
    pub name: String,
    work: Box<Work>,
}

impl Case {
    /// Runs it and gives its peak memory. A refusal of the shape is an answer too.
    pub fn run(&self, arena: &mut Arena) -> usize {
        use ErrorKind::*;
        if let Err(error) = (self.work)(arena) {
            let is_of_shape = [Degenerate, NotClosed, NotConvex].contains(&error.kind);
            assert!(is_of_shape, "{}: {error}", self.name);
        }
        arena.peak()
    }
}

type Work = dyn Fn(&mut Arena) -> Result<()>;
type OnMesh = fn(&TriangleMesh, &mut Arena) -> Result<()>;
type OnOutline = fn(Coords<2>, &[u32], &mut Arena) -> Result<()>;

const ON_MESHES: [(&str, OnMesh); 19] = [
    ("weld", |mesh, arena| weld(mesh.positions(), 0.0, arena).map(drop)),
    ("weld by distance", |mesh, arena| weld(mesh.positions(), spacing(mesh), arena).map(drop)),
    ("drop thin triangles", |mesh, arena| remove_degenerate(mesh, 1e-6, arena).map(drop)),
    ("edges", |mesh, arena| derive_edges(mesh, arena).map(drop)),
    ("parts", |mesh, arena| parts(mesh, arena).map(drop)),
    ("orient", |mesh, arena| orient_outward(mesh, arena).map(drop)),
    ("validate", |mesh, arena| {
        validate_triangles(mesh.positions(), mesh.simplices(), arena).map(drop)
    }),
    ("normals", |mesh, arena| vertex_normals(mesh, 0.5, arena).map(drop)),
    ("hull", |mesh, arena| convex_hull(mesh.positions(), None, arena).map(drop)),
    ("limited hull", |mesh, arena| convex_hull(mesh.positions(), Some(255), arena).map(drop)),
    ("fit a sphere", |mesh, _| Shape::sphere_around(mesh.positions()).map(drop)),
    ("fit a box", |mesh, _| Shape::box_around(mesh.positions()).map(drop)),
    ("tree", |mesh, arena| {
        Tree::build(&Elements::Triangles(*mesh), Quality::High, arena).map(drop)
    }),
    ("fast tree", |mesh, arena| {
        Tree::build(&Elements::Triangles(*mesh), Quality::Fast, arena).map(drop)
    }),
    ("filter", |mesh, arena| filter_within(mesh, None, arena)),
    ("exact filter", |mesh, arena| filter_within(mesh, Some(0.0), arena)),
    ("coarse filter", |mesh, arena| filter_within(mesh, Some(0.1), arena)),
    ("shatter", |mesh, arena| shatter(mesh, false, arena)),
    ("shatter uncapped", |mesh, arena| shatter(mesh, true, arena)),
];

const ON_OUTLINES: [(&str, OnOutline); 5] = [
    ("triangulate", fill),
    ("fan", |points, _, arena| {
        let triangles = &mut IndicesMut::new(arena.zeroed(points.len())?);
        fan_convex(triangles, Points::Flat(points), Facing::default(), arena).map(drop)
    }),
    ("delaunay", |points, _, arena| fill(points, &[3], arena)),
    ("voronoi", |points, _, arena| {
        let border = [[-1e5, -1e5], [1e5, -1e5], [1e5, 1e6], [-1e5, 1e6]];
        voronoi_cells(points, Coords::new(&border), arena).map(drop)
    }),
    ("shatter a plate", |points, rings, arena| {
        break_up(&Solid::plate(points, rings, 1.0, arena)?, arena)
    }),
];

/// Every case, on about `size` triangles or points.
pub fn cases(size: u32) -> Vec<Case> {
    let mut all = Vec::new();
    for (shape, surface) in surfaces(size).map(|(name, surface)| (name, Rc::new(surface))) {
        all.extend(ON_MESHES.map(|(operation, work)| {
            let surface = surface.clone();
            let work = move |arena: &mut Arena| {
                work(
                    &TriangleMesh::new(
                        Coords::new(&surface.positions),
                        Indices::new(&surface.triangles),
                    )?,
                    arena,
                )
            };
            Case { name: format!("{operation}: {shape}"), work: Box::new(work) }
        }));
    }
    for (shape, rings) in rings(size as usize) {
        all.extend(ON_OUTLINES.map(|(operation, work)| {
            let sizes = Vec::from_iter(rings.iter().map(|ring| ring.len() as u32));
            let points = Vec::from_iter(rings.iter().flatten().map(DVec2::to_array));
            let work = move |arena: &mut Arena| work(Coords::new(&points), &sizes, arena);
            Case { name: format!("{operation}: {shape}"), work: Box::new(work) }
        }));
    }
    all
}

fn surfaces(triangles: u32) -> impl Iterator<Item = (&'static str, Surface)> {
    let side = (triangles / 12).isqrt() as i32;
    let usual = [
        ("torus", shapes::bumpy_torus(triangles.isqrt(), triangles.isqrt() / 2)),
        ("box", shapes::gridded_box(side, side, side)),
    ];
    usual.into_iter().chain(shapes::awkward(triangles))
}

fn rings(points: usize) -> [(&'static str, outlines::Rings); 7] {
    let rng = &mut Rng::with_seed(1);
    [
        ("island", outlines::island(points, 20, rng)),
        ("star", outlines::star(points, rng)),
        ("ellipse", outlines::ellipse(points, 0.01)),
        ("washer", outlines::washer(points)),
        ("spiral", outlines::spiral(points)),
        ("comb", outlines::comb(points)),
        ("ladder", outlines::ladder(points)),
    ]
}

/// About the distance between neighbours, if the vertices are spread over a surface.
fn spacing(mesh: &TriangleMesh) -> f64 {
    mesh.bounds().size().0.dot(DVec3::ONE) / 3.0 / (mesh.positions().len() as f64).sqrt()
}

fn filter_within(mesh: &TriangleMesh, tolerance: Option<f64>, arena: &mut Arena) -> Result<()> {
    let options = filter::Options { tolerance, ..Default::default() };
    filter(mesh, &Appearance::default(), &options, arena).map(drop)
}

fn shatter(mesh: &TriangleMesh, uncapped: bool, arena: &mut Arena) -> Result<()> {
    let options = fracture::Options { uncapped, ..Default::default() };
    break_up(&Solid::new(mesh, &Appearance::default(), &options, arena)?, arena)
}

fn break_up(solid: &Solid, arena: &mut Arena) -> Result<()> {
    let (bounds, rng) = (solid.bounds(), &mut Rng::with_seed(1));
    let sites = &[(); 8]
        .map(|()| (bounds.centre().0 + random_vec3(rng) * bounds.size().0 / 2.0).to_array());
    Fracture::voronoi(solid, Coords::new(sites), arena)?.pieces(arena).map(drop)
}

fn fill(points: Coords<2>, rings: &[u32], arena: &mut Arena) -> Result<()> {
    triangulate(&Outline::new(Points::Flat(points), rings), Facing::default(), arena).map(drop)
}
