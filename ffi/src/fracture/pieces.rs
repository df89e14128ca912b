//! Pieces in the host's buffers.

use crate::call::Call;
use crate::call::outputs::{Fill, MaybeOutput, Output, Reserved};
use crate::{HewnBounds, HewnBuffer, HewnCoordsOut, HewnIndicesOut, HewnMassProperties};
use core::mem::MaybeUninit;
use hewn_kernel::fracture::{Neighbour, Piece, Source};
use hewn_kernel::math::Bounds;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::{CoordsMut, IndicesMut};
use hewn_kernel::{Error, ErrorKind, NONE, Result};

/// What Unity allows a convex collider.
const DEFAULT_HULL_TRIANGLES: usize = 255;

/// One closed, outward solid, as ranges of the lists in `HewnPiecesOut`.
///
/// Its outer surface comes first and its inner faces after, among both its vertices and its
/// triangles. Vertices are split at seams and around each inner face, so it is closed by position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnPiece {
    /// Volume, centre of mass and inertia. An uncapped piece has none.
    pub mass: HewnMassProperties,
    /// The box around it.
    pub bounds: HewnBounds,
    /// The cell that it lies in.
    pub cell: u32,
    /// Where its vertices start. Its triangles and its hull count vertices from here.
    pub first_vertex: u32,
    /// The number of its vertices.
    pub vertex_count: u32,
    /// How many of them belong to the outer surface.
    pub outer_vertex_count: u32,
    /// Where its triangles start.
    pub first_triangle: u32,
    /// The number of its triangles.
    pub triangle_count: u32,
    /// How many of them belong to the outer surface.
    pub outer_triangle_count: u32,
    /// Where its neighbours start.
    pub first_neighbour: u32,
    /// The number of its neighbours.
    pub neighbour_count: u32,
    /// Where its hull's triangles start.
    pub first_hull_triangle: u32,
    /// The number of its hull's triangles, or 0 if none was asked for.
    pub hull_triangle_count: u32,
    /// Always 0.
    pub reserved: u32,
}

/// The vertices of the input whose attributes a vertex of a piece mixes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnSource {
    /// The vertices, or `HEWN_NONE` three times on an inner face.
    pub corners: [u32; 3],
    /// The weight of each. They add up to 1.
    pub weights: [f32; 3],
}

/// What lies across one connected inner face. Two pieces that meet in two places have two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnNeighbour {
    /// The cell on the other side.
    pub cell: u32,
    /// The piece on the other side, or `HEWN_NONE` if the call did not make it.
    pub piece: u32,
    /// The area of the face.
    pub area: f64,
    /// The centroid of the face.
    pub centre: [f64; 3],
}

/// Where pieces go, one after another in each list. All but `pieces` may be null.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnPiecesOut {
    /// A `HewnPiece` for each piece.
    pub pieces: *mut HewnBuffer,
    /// The vertices.
    pub positions: *mut HewnCoordsOut,
    /// For each vertex, the normal of a face that uses it. See `hewn_pieces_carry`.
    pub normals: *mut HewnCoordsOut,
    /// For each vertex, 2 components: its place in the plane of that normal, in the mesh's units.
    pub uvs: *mut HewnCoordsOut,
    /// A `HewnSource` for each vertex.
    pub sources: *mut HewnBuffer,
    /// The triangles. Each piece counts its vertices from 0.
    pub triangles: *mut HewnIndicesOut,
    /// For each triangle, a `uint32_t`: one of the input with the same plane and label, or
    /// `HEWN_NONE` on an inner face.
    pub triangle_sources: *mut HewnBuffer,
    /// A `HewnNeighbour` for each inner face.
    pub neighbours: *mut HewnBuffer,
    /// The triangles of each piece's convex hull, on the piece's own vertices.
    pub hulls: *mut HewnIndicesOut,
    /// The most triangles in a hull: at least 4, or 0 for 255.
    pub max_hull_triangles: usize,
}

type Packed<'a, T> = Output<&'a mut [MaybeUninit<T>]>;

/// The claimed buffers of a [`HewnPiecesOut`].
pub(super) struct PiecesOut<'a> {
    pieces: Packed<'a, HewnPiece>,
    positions: Option<Output<CoordsMut<'a>>>,
    normals: Option<Output<CoordsMut<'a>>>,
    uvs: Option<Output<CoordsMut<'a, 2>>>,
    sources: Option<Packed<'a, HewnSource>>,
    triangles: Option<Output<IndicesMut<'a>>>,
    triangle_sources: Option<Packed<'a, u32>>,
    neighbours: Option<Packed<'a, HewnNeighbour>>,
    hulls: Option<Output<IndicesMut<'a>>>,
    max_hull_triangles: usize,
}

impl<'a> Call<'a> {
    pub(super) fn pieces_out(&mut self, out: *const HewnPiecesOut) -> Result<PiecesOut<'a>> {
        let out = self.value("out", out)?;
        Ok(PiecesOut {
            pieces: self.buffer("pieces", out.pieces)?,
            positions: self.optional("positions", out.positions, Self::coords_out)?,
            normals: self.optional("normals", out.normals, Self::coords_out)?,
            uvs: self.optional("uvs", out.uvs, Self::coords_out)?,
            sources: self.optional("sources", out.sources, Self::buffer)?,
            triangles: self.optional("triangles", out.triangles, Self::indices_out)?,
            triangle_sources: self.optional(
                "triangle_sources",
                out.triangle_sources,
                Self::buffer,
            )?,
            neighbours: self.optional("neighbours", out.neighbours, Self::buffer)?,
            hulls: self.optional("hulls", out.hulls, Self::indices_out)?,
            max_hull_triangles: Some(out.max_hull_triangles)
                .filter(|&most| most > 0)
                .unwrap_or(DEFAULT_HULL_TRIANGLES),
        })
    }
}

/// A piece, and the triangles of its hull.
type Part<'p> = (&'p Piece<'p>, &'p [[u32; 3]]);

impl PiecesOut<'_> {
    pub(super) fn write(self, pieces: &[Piece<'_>], arena: &mut Arena<'_>) -> Result<()> {
        let arena = &mut arena.scope();
        let mut parts = arena.list::<Part<'_>>(pieces.len())?;
        for piece in pieces {
            let hull = self.hulls.as_ref().map(|_| piece.hull(self.max_hull_triangles, arena));
            parts.push((piece, hull.transpose()?.unwrap_or_default()));
        }
        let total = |count: usize| parts.iter().map(|part| counts(part)[count]).sum::<usize>();
        let [vertices, faces, neighbours, hull_faces] = [0, 1, 2, 3].map(total);
        if vertices.max(faces).max(hull_faces) >= NONE as usize {
            return Err(Error::new(ErrorKind::TooLarge, "the pieces have more than 2^32 elements"));
        }
        let widest = pieces.iter().map(|piece| piece.positions.len()).max().unwrap_or(0);
        let bounds = pieces.iter().fold(Bounds::EMPTY, |all, piece| all.union(&piece.bounds));
        let records = self.pieces.reserve(pieces.len())?;
        let positions =
            self.positions.map(|out| out.holding(&bounds)).transpose()?.reserve(vertices)?;
        let (normals, uvs) = (self.normals.reserve(vertices)?, self.uvs.reserve(vertices)?);
        let (sources, face_sources) =
            (self.sources.reserve(vertices)?, self.triangle_sources.reserve(faces)?);
        let triangles =
            self.triangles.map(|out| out.indexing(widest)).transpose()?.reserve(faces)?;
        let hulls = self.hulls.map(|out| out.indexing(widest)).transpose()?.reserve(hull_faces)?;
        let neighbours = self.neighbours.reserve(neighbours)?;

        records.write(parts.iter().scan([0; 4], |firsts, part| Some(record(part, firsts))));
        join(positions, &parts, |(piece, _)| piece.positions.iter().copied());
        join(normals, &parts, |(piece, _)| {
            piece.normals.iter().map(|normal| normal.map(f64::from))
        });
        join(uvs, &parts, |(piece, _)| {
            (0..piece.positions.len()).map(|vertex| piece.planar_uv(vertex))
        });
        join(sources, &parts, |(piece, _)| {
            piece.sources.iter().map(|&Source { corners, weights }| HewnSource { corners, weights })
        });
        join(triangles, &parts, |(piece, _)| piece.triangles.iter().copied());
        join(face_sources, &parts, |(piece, _)| piece.triangle_sources.iter().copied());
        join(hulls, &parts, |(_, hull)| hull.iter().copied());
        join(neighbours, &parts, |(piece, _)| {
            piece.neighbours.iter().map(|&Neighbour { cell, piece, area, centre }| HewnNeighbour {
                cell,
                piece,
                area,
                centre: centre.into(),
            })
        });
        Ok(())
    }
}

/// Writes the items of each part in turn.
#[inline]
fn join<'p, V: Fill, I: Iterator<Item = V::Item>>(
    out: Option<Reserved<V>>,
    parts: &[Part<'p>],
    items: impl Fn(Part<'p>) -> I,
) {
    let Some(mut view) = out.map(Reserved::into_view) else { return };
    let all = parts.iter().flat_map(|&part| items(part));
    all.enumerate().for_each(|(index, item)| view.put(index, item));
}

/// The numbers of vertices, triangles, neighbours and hull triangles.
fn counts((piece, hull): &Part<'_>) -> [usize; 4] {
    [piece.positions.len(), piece.triangles.len(), piece.neighbours.len(), hull.len()]
}

/// The record of a part whose lists start at `next`, which it moves past them.
fn record(part: &Part<'_>, next: &mut [u32; 4]) -> HewnPiece {
    let (piece, counts, firsts) = (part.0, counts(part).map(|count| count as u32), *next);
    *next = [0, 1, 2, 3].map(|list| firsts[list] + counts[list]);
    HewnPiece {
        mass: piece.mass.into(),
        bounds: piece.bounds.into(),
        cell: piece.cell,
        first_vertex: firsts[0],
        vertex_count: counts[0],
        outer_vertex_count: piece.outer_vertices as u32,
        first_triangle: firsts[1],
        triangle_count: counts[1],
        outer_triangle_count: piece.outer_triangles as u32,
        first_neighbour: firsts[2],
        neighbour_count: counts[2],
        first_hull_triangle: firsts[3],
        hull_triangle_count: counts[3],
        reserved: 0,
    }
}
