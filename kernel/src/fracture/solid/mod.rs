//! A mesh made ready for cutting: filtered, linked, and merged into flat faces.

mod faces;
mod plate;
mod shells;
mod sources;

pub use plate::plate_size;
pub use sources::Source;

use super::voronoi::coords;
use crate::bvh::{Elements, Kind, Quality, Tree, tree_scratch};
use crate::filter::{self, Appearance};
use crate::math::Bounds;
use crate::memory::Arena;
use crate::mesh::{Adjacency, side_ends, volume, weld};
use crate::view::{Indices, Scalar, TriangleMesh};
use crate::{Error, ErrorKind, NONE, Result};
use faces::Faces;
use glam::DVec3;
use sources::Sources;

/// How a mesh is to be cut.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// How far a face may be from flat, and how near to a cut a vertex counts as on it. `None` is
    /// the filter's default: a millionth of the diagonal, or two ulps of the largest coordinate.
    pub tolerance: Option<f64>,
    /// Accepts an open mesh, and leaves every cut open.
    pub uncapped: bool,
    /// Gives each flat face vertices of its own, so that every normal of a piece is right as it is.
    pub flat: bool,
}

/// A mesh that is ready to be cut any number of times. It borrows nothing but its block, and
/// threads may share it.
pub struct Solid<'a> {
    pub(super) surface: Surface<'a>,
    pub(super) faces: Faces<'a>,
    pub(super) sources: Sources<'a>,
    pub(super) tree: Tree<'a>,
    pub(super) options: Options,
    pub(super) is_convex: bool,
    /// Whether every cut is to run straight along z.
    pub(super) is_plate: bool,
}

/// Triangles that know their neighbours. A vertex has one look, and a point one fan of triangles.
pub(super) struct Surface<'a> {
    pub positions: &'a [DVec3],
    pub triangles: &'a [[u32; 3]],
    /// For each side, the one that runs the other way, or [`NONE`].
    pub twins: &'a [u32],
    /// For each side, the point at which it starts.
    pub points: &'a [u32],
    pub point_count: usize,
    pub tolerance: f64,
}

impl<'a> Solid<'a> {
    /// Filters `mesh`, keeping its `appearance`, and checks that it is closed. It may be a soup,
    /// have cavities and several shells, cross itself, or be inside out as a whole.
    ///
    /// The error for an open mesh names its first open edge. It takes the filter's time.
    pub fn new(
        mesh: &TriangleMesh<'_>,
        appearance: &Appearance<'_>,
        options: &Options,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let (vertices, triangles) = (mesh.positions().len(), mesh.simplices().len());
        arena.run(
            || solid_size(vertices, triangles, appearance.width()),
            |arena| {
                let filtering =
                    filter::Options { tolerance: options.tolerance, ..Default::default() };
                let kept = filter::filter(mesh, appearance, &filtering, arena)?;
                let position = |vertex| mesh.positions().vec3(kept.vertex_sources[vertex] as usize);
                let positions = arena.mapped(kept.vertex_sources.len(), position)?;
                let sources = Sources {
                    vertices: kept.vertex_sources,
                    triangles: kept.triangle_sources,
                    stitches: sources::stitches(kept.blends, mesh, arena)?,
                };
                let options = Options { tolerance: Some(kept.report.tolerance), ..*options };
                Self::of(positions, kept.triangles, sources, appearance, options, arena)
            },
        )
    }

    /// The box around the solid.
    pub fn bounds(&self) -> Bounds {
        self.tree.bounds()
    }

    /// The number of triangles that the filter has left.
    pub fn triangle_count(&self) -> usize {
        self.surface.triangles.len()
    }

    /// Whether the solid is convex, which makes cutting it faster.
    pub fn is_convex(&self) -> bool {
        self.is_convex
    }

    fn of(
        positions: &'a [DVec3],
        triangles: &'a mut [[u32; 3]],
        sources: Sources<'a>,
        appearance: &Appearance<'_>,
        options: Options,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let mesh = TriangleMesh::new(coords(positions), Indices::new(triangles))?;
        let tree = Tree::build(&Elements::Triangles(mesh), Quality::Fast, arena)?;
        let volume = volume(&mesh);
        if volume < 0.0 && !options.uncapped {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let largest = tree.bounds().max.0.max(-tree.bounds().min.0).max_element();
        let tolerance = options.tolerance.unwrap_or(0.0).max(256.0 * f64::EPSILON * largest);
        let surface = Surface::new(positions, triangles, tolerance, arena)?;
        if !options.uncapped {
            surface.check_closed(&sources)?;
        }
        if triangles.is_empty() || volume == 0.0 && !options.uncapped {
            return Err(Error::new(ErrorKind::Degenerate, "the mesh has no volume"));
        }
        let faces = Faces::grow(&surface, &sources, appearance, arena)?;
        let mut solid =
            Self { surface, faces, sources, tree, options, is_convex: false, is_plate: false };
        if !options.uncapped {
            solid.is_convex = solid.check_shells(&mut arena.scope())? == 1 && solid.bulges();
        }
        Ok(solid)
    }
}

impl<'a> Surface<'a> {
    fn new(
        positions: &'a [DVec3],
        triangles: &'a [[u32; 3]],
        tolerance: f64,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let twins = arena.zeroed(3 * triangles.len())?;
        let points = arena.zeroed(twins.len())?;
        let scratch = &mut arena.scope();
        let welded = weld(coords(positions), 0.0, scratch)?;
        let mut places = scratch.list(welded.count)?;
        places.extend(welded.sources().map(|vertex| positions[vertex as usize]));
        let joined = |triangle: usize| triangles[triangle].map(|v| welded.remap[v as usize]);
        let joined = &*scratch.mapped(triangles.len(), joined)?;
        let links = scratch.zeroed(twins.len())?;
        let mut adjacency = Adjacency::in_buffer(links, joined, welded.count, scratch)?;
        if !adjacency.is_closed_manifold() {
            adjacency.pair_shells(
                joined,
                |place| places[place as usize],
                |_| tolerance,
                scratch,
            )?;
        }
        for (slot, side) in twins.iter_mut().zip(0..) {
            *slot = adjacency.twin(side).unwrap_or(NONE);
        }
        let (fans, point_count) = adjacency.fans(scratch)?.into_labels();
        points.copy_from_slice(fans);
        Ok(Self { positions, triangles, twins, points, point_count, tolerance })
    }

    fn check_closed(&self, sources: &Sources<'_>) -> Result<()> {
        let Some(side) = self.twins.iter().position(|&twin| twin == NONE) else { return Ok(()) };
        let [from, to] =
            side_ends(self.triangles, side as u32).map(|v| sources.vertices[v as usize]);
        let reason = "the mesh is open here, or its triangles are wound against each other";
        Err(Error::new(ErrorKind::NotClosed, reason).between(from, to))
    }

    /// Where `side` starts.
    #[inline(always)]
    pub fn start(&self, side: u32) -> DVec3 {
        self.positions[self.triangles.as_flattened()[side as usize] as usize]
    }

    #[inline(always)]
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let [a, b, c] = self.triangles[triangle as usize];
        [self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]]
    }
}

/// An estimate of the arena size for [`Solid::new`], where each vertex has `values` numbers of
/// appearance. It is enough unless the mesh is riddled with T-junctions.
pub fn solid_size(vertices: usize, triangles: usize, values: usize) -> usize {
    let filtering = filter::filter_scratch(vertices, triangles, values);
    filtering.max(triangles.saturating_mul(160).saturating_add(linked_size(vertices, triangles)))
}

/// What [`Solid::of`] takes, with the positions.
fn linked_size(vertices: usize, triangles: usize) -> usize {
    let tree = tree_scratch(Kind::Triangles, triangles, Scalar::F64, Quality::Fast);
    let lists = vertices.saturating_mul(96).saturating_add(triangles.saturating_mul(140));
    tree.saturating_add(lists).saturating_add(1024)
}
