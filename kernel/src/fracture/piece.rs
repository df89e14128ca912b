//! A piece, and what it comes with.

use super::Source;
use crate::Result;
use crate::math::{Bounds, Point};
use crate::memory::Arena;
use crate::mesh::{MassProperties, convex_hull, weld};
use crate::view::Coords;
use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{DVec3, Vec3};

/// One closed, outward solid, with its cavities.
///
/// It is laid out for drawing. The outer surface comes first and the inner faces after it, among
/// both the vertices and the triangles. Vertices are split at seams and around each inner face, so
/// it is closed by position rather than by index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    /// The cell that it lies in.
    pub cell: u32,
    /// The vertices.
    pub positions: &'a [[f64; 3]],
    /// For each vertex, the unit normal of a face that uses it.
    pub normals: &'a [[f32; 3]],
    /// For each vertex, where its attributes come from.
    pub sources: &'a [Source],
    /// How many vertices belong to the outer surface.
    pub outer_vertices: usize,
    /// Indices of the piece's own vertices.
    pub triangles: &'a [[u32; 3]],
    /// For each triangle, one of the input with the same plane and label, or [`NONE`](crate::NONE)
    /// on an inner face.
    pub triangle_sources: &'a [u32],
    /// How many triangles belong to the outer surface.
    pub outer_triangles: usize,
    /// What lies across each inner face.
    pub neighbours: &'a [Neighbour],
    /// Volume, centre of mass and inertia. An uncapped piece has none.
    pub mass: MassProperties,
    /// The box around it.
    pub bounds: Bounds,
}

/// What lies across one connected inner face. Two pieces that meet in two places have two.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Neighbour {
    /// The cell on the other side.
    pub cell: u32,
    /// The piece on the other side. It is [`NONE`](crate::NONE) until the pieces are linked, and
    /// after that only if no piece is there.
    pub piece: u32,
    /// The area of the face.
    pub area: f64,
    /// The centroid of the face.
    pub centre: Point,
}

impl Piece<'_> {
    /// The planar UV of `vertex`: its place in the plane of its normal, in the mesh's own units.
    #[inline]
    pub fn planar_uv(&self, vertex: usize) -> [f64; 2] {
        let (u, v) = Vec3::from(self.normals[vertex]).as_dvec3().any_orthonormal_pair();
        let position = DVec3::from(self.positions[vertex]);
        [u.dot(position), v.dot(position)]
    }

    /// A convex hull with at most `max_triangles`, as triangles on the piece's own vertices.
    pub fn hull<'b>(&self, max_triangles: usize, arena: &mut Arena<'b>) -> Result<&'b [[u32; 3]]> {
        let [triangles] = arena.keep(|arena| {
            // Each copy of a point would tie with it in every test, and ties are slow.
            let welded = weld(Coords::new(self.positions), 0.0, arena)?;
            let mut distinct = arena.list(welded.count)?;
            distinct.extend(welded.sources());
            let points = arena.mapped(welded.count, |at| self.positions[distinct[at] as usize])?;
            let hull = convex_hull(Coords::new(points), Some(max_triangles), arena)?;
            let vertex = |at: u32| distinct[hull.vertices[at as usize] as usize];
            let own = |triangle: usize| hull.triangles[triangle].map(vertex);
            Ok([cast_slice(arena.mapped(hull.triangles.len(), own)?)])
        })?;
        Ok(cast_slice(triangles))
    }
}
