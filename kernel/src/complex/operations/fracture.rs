//! Breaking a complex, and carrying its columns over to the pieces.

use super::SourceMap;
use crate::complex::Collection::{Triangles, Vertices};
use crate::complex::{Complex, builtin};
use crate::filter::Blend;
use crate::fracture::{Options, Piece, Solid};
use crate::memory::{Arena, List};
use crate::view::Coords;
use crate::{NONE, Result};

impl Complex<'_> {
    /// The triangles, ready to be cut so that every attribute is kept.
    pub fn solid<'a>(&'a self, options: &Options, arena: &mut Arena<'a>) -> Result<Solid<'a>> {
        Solid::new(&self.mesh()?, &self.surface_appearance(arena)?, options, arena)
    }

    /// The `pieces` of this complex's [`solid`](Self::solid) as one mesh with its columns, and with
    /// each triangle's piece in [`builtin::PART`]. It takes linear time.
    ///
    /// Inner faces get flat normals, planar UVs, and the default of every other column.
    pub fn in_pieces(&self, pieces: &[Piece<'_>], arena: &mut Arena<'_>) -> Result<Self> {
        let arena = &mut arena.scope();
        let mut lists = Lists::new(pieces, arena)?;
        pieces.iter().for_each(|piece| lists.add(piece));
        let mut broken = self.remeshed(&SourceMap {
            triangles: &lists.triangles,
            triangle_sources: &lists.triangle_sources,
            vertex_sources: &lists.vertex_sources,
            blends: &lists.blends,
            positions: Some(Coords::new(&lists.positions)),
        })?;
        let mut parts = arena.list(lists.triangles.len())?;
        for (piece, part) in pieces.iter().zip(0u32..) {
            parts.extend(piece.triangles.iter().map(|_| part));
        }
        broken.put(Triangles, builtin::PART, 0, parts.iter().copied())?;
        broken
            .paint_inside(builtin::NORMAL, pieces, |piece, at| piece.normals[at].map(f64::from))?;
        broken.paint_inside(builtin::UV, pieces, |piece, at| piece.planar_uv(at))?;
        Ok(broken)
    }

    /// Sets the inner vertices in the column `name`, if there is one of `N` reals.
    fn paint_inside<const N: usize>(
        &mut self,
        name: &str,
        pieces: &[Piece<'_>],
        value: impl Fn(&Piece<'_>, usize) -> [f64; N],
    ) -> Result<()> {
        if self.find(Vertices, name).and_then(|column| column.coords::<N>()).is_err() {
            return Ok(());
        }
        let [column] = self.open([(Vertices, name)])?;
        let (mut rows, mut first) = (column.into_coords()?, 0);
        for piece in pieces {
            let inner = piece.outer_vertices..piece.positions.len();
            inner.for_each(|vertex| rows.set(first + vertex, value(piece, vertex)));
            first += piece.positions.len();
        }
        Ok(())
    }
}

/// What a [`SourceMap`] borrows.
struct Lists<'a> {
    positions: List<'a, [f64; 3]>,
    vertex_sources: List<'a, u32>,
    blends: List<'a, Blend>,
    triangles: List<'a, [u32; 3]>,
    triangle_sources: List<'a, u32>,
}

impl<'a> Lists<'a> {
    fn new(pieces: &[Piece<'_>], arena: &mut Arena<'a>) -> Result<Self> {
        let vertices = pieces.iter().map(|piece| piece.positions.len()).sum();
        let triangles = pieces.iter().map(|piece| piece.triangles.len()).sum();
        Ok(Self {
            positions: arena.list(vertices)?,
            vertex_sources: arena.list(vertices)?,
            blends: arena.list(vertices)?,
            triangles: arena.list(triangles)?,
            triangle_sources: arena.list(triangles)?,
        })
    }

    fn add(&mut self, piece: &Piece<'_>) {
        let first = self.positions.len() as u32;
        self.positions.extend(piece.positions.iter().copied());
        self.triangles.extend(piece.triangles.iter().map(|triangle| triangle.map(|at| first + at)));
        self.triangle_sources.extend(piece.triangle_sources.iter().copied());
        for (source, vertex) in piece.sources.iter().zip(first..) {
            let (corners, weights) = (source.corners, source.weights.map(f64::from));
            self.vertex_sources.push(corners[0]);
            if corners[0] != NONE && weights != [1.0, 0.0, 0.0] {
                self.blends.push(Blend { vertex, corners, weights });
            }
        }
    }
}
