//! The mesh that the stages work on: welded by position, with no triangle that lacks area.

use super::appearance::Look;
use super::regions::RANKS;
use super::{Options, Report, slack};
use crate::Result;
use crate::math::area_normal;
use crate::math::predicates::collinear;
use crate::memory::{Arena, List};
use crate::mesh::{Adjacency, Welded, exact_table, side_ends, weld_exactly};
use crate::shape::closest::point_segment;
use crate::view::TriangleMesh;
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    /// In the model's units, as given, so that exact tests stay exact under any scale.
    pub position: DVec3,
    /// How far the triangles at this vertex may still move, in world units.
    pub slack: f64,
}

/// Triangles, and what goes with each.
#[derive(Default)]
pub(super) struct Faces<'a> {
    pub triangles: List<'a, [u32; 3]>,
    /// The input triangle of each.
    pub sources: List<'a, u32>,
    /// The size of each input triangle, from 0 for the largest.
    pub ranks: List<'a, u8>,
    /// Empty if the vertices have no attributes.
    pub looks: List<'a, [Look; 3]>,
}

impl<'a> Faces<'a> {
    fn new(capacity: usize, has_looks: bool, arena: &mut Arena<'a>) -> Result<Self> {
        let looks = arena.list(if has_looks { capacity } else { 0 })?;
        let (triangles, sources) = (arena.list(capacity)?, arena.list(capacity)?);
        Ok(Self { triangles, sources, ranks: arena.list(capacity)?, looks })
    }

    #[inline]
    pub fn has_looks(&self) -> bool {
        self.looks.capacity() > 0
    }

    /// Keeps, in order, the triangles for which `keep` holds. It may edit the one that it is given.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Self, usize) -> bool) {
        let mut kept = 0;
        for triangle in 0..self.triangles.len() {
            if keep(self, triangle) {
                self.triangles[kept] = self.triangles[triangle];
                self.sources[kept] = self.sources[triangle];
                self.ranks[kept] = self.ranks[triangle];
                if self.has_looks() {
                    self.looks[kept] = self.looks[triangle];
                }
                kept += 1;
            }
        }
        self.triangles.truncate(kept);
        self.sources.truncate(kept);
        self.ranks.truncate(kept);
        self.looks.truncate(kept);
    }
}

pub(super) struct Surface<'a> {
    pub vertices: &'a mut [Vertex],
    /// The input vertex of each vertex.
    pub points: &'a [u32],
    /// Whether each vertex is, or was, on an edge that joins other than two opposite sides.
    pub is_crowded: &'a mut [bool],
    pub faces: Faces<'a>,
    pub adjacency: Adjacency<'a>,
    /// The most triangles that stitching may lead to.
    limit: usize,
    pub scale: DVec3,
    /// Whether a triangle was dropped whose three corners were different points on a line.
    pub lost_plug: bool,
    pub report: Report,
}

/// Room for `triangles`, and for the few stitches that most meshes need.
fn usual_capacity(triangles: usize) -> usize {
    triangles.saturating_add(triangles / 64 + 16)
}

fn largest_capacity(triangles: usize) -> usize {
    triangles.saturating_mul(2).saturating_add(64)
}

/// The links of the adjacency serve first as the weld's remap.
fn link_count(points: usize, capacity: usize) -> usize {
    capacity.saturating_mul(3).max(points)
}

impl<'a> Surface<'a> {
    pub fn weld(
        mesh: &TriangleMesh<'_>,
        has_looks: bool,
        options: &Options,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let (positions, triangles) = (mesh.positions(), mesh.simplices().len());
        let links = arena.zeroed(link_count(positions.len(), usual_capacity(triangles)))?;
        let remap = &mut links[..positions.len()];
        let count = weld_exactly(positions, remap, &mut arena.scope())?;
        let welded = Welded { remap, count };
        let mut points = arena.list(count)?;
        points.extend(welded.sources());
        let slack = options.tolerance.unwrap_or_default();
        let vertex = |at: usize| Vertex { position: positions.vec3(points[at] as usize), slack };
        let mut surface = Self {
            vertices: arena.mapped(count, vertex)?,
            points: points.into_slice(),
            is_crowded: arena.filled(count, false)?,
            faces: Faces::new(usual_capacity(triangles), has_looks, arena)?,
            adjacency: Adjacency::unlinked(&mut []),
            limit: largest_capacity(triangles),
            scale: options.scale.0.abs(),
            lost_plug: false,
            report: Report { welded_vertices: positions.len() - count, ..Report::default() },
        };
        surface.take_triangles(mesh, welded.remap);
        surface.rank_triangles(mesh.bounds().size().length_squared());
        surface.report.tolerance = match options.tolerance {
            Some(tolerance) => tolerance,
            None => slack::by_parts(&mut surface, positions.scalar(), &mut arena.scope())?,
        };
        surface.adjacency = Adjacency::unlinked(links);
        surface.link(arena)?;
        Ok(surface)
    }

    /// The most that a surface takes, and the most triangles that it can have.
    pub fn layout(
        points: usize,
        triangles: usize,
        has_looks: bool,
        arena: &mut Arena<'_>,
    ) -> Result<usize> {
        for capacity in [usual_capacity(triangles), largest_capacity(triangles)] {
            arena.list::<u32>(link_count(points, capacity))?;
            Faces::new(capacity, has_looks, arena)?;
        }
        arena.list::<(Vertex, u32, bool)>(points)?;
        let triangles = largest_capacity(triangles);
        exact_table(points, &mut arena.scope())?;
        slack::layout(points, &mut arena.scope())?;
        Adjacency::layout(triangles, points, arena)?;
        Adjacency::shells_layout(triangles, arena).map(|()| triangles)
    }

    fn take_triangles(&mut self, mesh: &TriangleMesh<'_>, remap: &[u32]) {
        let (faces, input) = (&mut self.faces, mesh.simplices());
        let welded =
            |[a, b, c]: [u32; 3]| [remap[a as usize], remap[b as usize], remap[c as usize]];
        match input.packed() {
            Some(packed) => faces.triangles.extend(packed.iter().copied().map(welded)),
            None => faces.triangles.extend(input.iter().map(welded)),
        }
        faces.sources.extend(0..input.len() as u32);
        if faces.has_looks() {
            faces.looks.extend(input.iter().map(|corners| corners.map(Look::of_vertex)));
        }
    }

    /// Also drops those that have no area. `largest` is the square of the mesh's diagonal.
    fn rank_triangles(&mut self, largest: f64) {
        const FLAT: u8 = u8::MAX;
        let exponent = |size: f64| (size.to_bits() >> 52) as u32;
        let (vertices, faces) = (&*self.vertices, &mut self.faces);
        let at = |vertex: u32| vertices[vertex as usize].position;
        faces.ranks.extend(faces.triangles.iter().map(|corners @ &[a, b, c]| {
            let area = area_normal([at(a), at(b), at(c)]).abs().element_sum();
            // Rounding cannot give more area than this to three points on a line.
            if area <= 64.0 * f64::EPSILON * largest && is_flat(vertices, corners) {
                return FLAT;
            }
            (exponent(largest).saturating_sub(exponent(area)) / 3).min(RANKS - 1) as u8
        }));
        if faces.ranks.contains(&FLAT) {
            faces.retain(|faces, triangle| {
                let ([a, b, c], is_flat) =
                    (faces.triangles[triangle], faces.ranks[triangle] == FLAT);
                self.report.degenerate_triangles += usize::from(is_flat);
                self.lost_plug |= is_flat && a != b && b != c && c != a;
                !is_flat
            });
        }
    }

    /// Moves the triangles to where there is room for all the stitches that are allowed. It is
    /// false if they are there already.
    pub fn make_room(&mut self, arena: &mut Arena<'a>) -> Result<bool> {
        if self.faces.triangles.capacity() == self.limit {
            return Ok(false);
        }
        let mut faces = Faces::new(self.limit, self.faces.has_looks(), arena)?;
        faces.triangles.extend(self.faces.triangles.iter().copied());
        faces.sources.extend(self.faces.sources.iter().copied());
        faces.ranks.extend(self.faces.ranks.iter().copied());
        faces.looks.extend(self.faces.looks.iter().copied());
        self.faces = faces;
        self.adjacency = Adjacency::unlinked(arena.zeroed(3 * self.limit)?);
        self.link(arena).map(|()| true)
    }

    /// Brings the adjacency up to date with the triangles.
    pub fn link(&mut self, arena: &mut Arena<'_>) -> Result<()> {
        self.adjacency.link(&self.faces.triangles, self.vertices.len(), arena)
    }

    /// Pairs the sides of the edges at which closed shells touch.
    pub fn separate_shells(&mut self, arena: &mut Arena<'_>) -> Result<()> {
        let Self { vertices, adjacency, faces: Faces { triangles, .. }, .. } = self;
        if adjacency.is_closed_manifold() {
            return Ok(());
        }
        for side in adjacency.sides_without_twins() {
            for end in side_ends(triangles, side) {
                self.is_crowded[end as usize] |= adjacency.next_on_edge(side) != side;
            }
        }
        let position = |vertex: u32| vertices[vertex as usize].position;
        let slack = |vertex: u32| vertices[vertex as usize].slack / self.scale.max_element();
        adjacency.pair_shells(triangles, position, slack, arena)
    }

    #[inline(always)]
    pub fn position(&self, vertex: u32) -> DVec3 {
        self.vertices[vertex as usize].position
    }

    /// Leaves a vertex at most `slack`.
    pub fn leave_slack(&mut self, vertex: u32, slack: f64) {
        let left = &mut self.vertices[vertex as usize].slack;
        *left = left.min(slack).max(0.0);
    }

    /// The vertex at which `side` starts.
    #[inline(always)]
    pub fn start(&self, side: u32) -> u32 {
        self.faces.triangles.as_flattened()[side as usize]
    }

    #[inline(always)]
    pub fn ends(&self, side: u32) -> [u32; 2] {
        side_ends(&self.faces.triangles, side)
    }

    /// The look of the corner at which `side` starts.
    #[inline(always)]
    pub fn look(&self, side: u32) -> Look {
        self.faces.looks.as_flattened()[side as usize]
    }

    #[inline(always)]
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let [a, b, c] = self.faces.triangles[triangle as usize];
        [self.position(a), self.position(b), self.position(c)]
    }

    /// The step from one vertex to another, in world units.
    #[inline]
    pub fn step(&self, from: u32, to: u32) -> DVec3 {
        (self.position(to) - self.position(from)) * self.scale
    }

    /// The square of the distance from a vertex to a segment, in world units.
    #[inline]
    pub fn squared_offset(&self, vertex: u32, [from, to]: [u32; 2]) -> f64 {
        let point = self.step(from, vertex);
        point_segment(point, [DVec3::ZERO, self.step(from, to)]).point.distance_squared(point)
    }
}

#[cold]
#[inline(never)]
fn is_flat(vertices: &[Vertex], triangle: &[u32; 3]) -> bool {
    let [a, b, c] = triangle.map(|vertex| vertices[vertex as usize].position);
    collinear(a, b, c)
}

/// A triangle's height above its longest side, and that side's length, in world units.
pub(super) fn height_and_length([a, b, c]: [DVec3; 3], scale: DVec3) -> (f64, f64) {
    let sides = [b - a, c - b, a - c].map(|side| side * scale);
    let length = libm::sqrt(sides.map(DVec3::length_squared).into_iter().fold(0.0, f64::max));
    (sides[0].cross(sides[1]).length() / length, length)
}
