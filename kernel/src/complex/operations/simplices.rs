//! Deriving edges and faces, beside those that a complex has already.

use super::equal;
use crate::complex::Collection::{self, Edges, Tetrahedra, Triangles, Vertices};
use crate::complex::Complex;
use crate::memory::{Arena, Buffer};
use crate::{NONE, Result, mesh};

impl Complex<'_> {
    /// The complex with every edge of its triangles and tetrahedra. Those that it lacked follow the
    /// others, with each column's default. At worst it takes O(n log n) time.
    pub fn with_edges(&self, arena: &mut Arena<'_>) -> Result<Self> {
        arena.scope().run(
            || self.edges_scratch(),
            |arena| {
                let mut result = self.clone();
                result.add_edges_of::<3>(&mut arena.scope())?;
                result.add_edges_of::<4>(&mut arena.scope())?;
                Ok(result)
            },
        )
    }

    /// An arena size that is enough for [`with_edges`](Self::with_edges).
    pub fn edges_scratch(&self) -> usize {
        let [vertices, edges, triangles, tetrahedra] =
            [Vertices, Edges, Triangles, Tetrahedra].map(|of| self.size(of));
        Arena::measure(|arena| {
            let of_triangles = mesh::derive_edges_scratch::<3>(vertices, triangles);
            arena.skip(of_triangles.max(mesh::derive_edges_scratch::<4>(vertices, tetrahedra)))?;
            equal::layout(edges + 3 * triangles + 6 * tetrahedra, arena).map(drop)
        })
    }

    /// The complex with every face of its tetrahedra. Those that it lacked follow the others, wound
    /// as in their first tetrahedron, with each column's default. At worst it takes O(n log n) time.
    pub fn with_faces(&self, arena: &mut Arena<'_>) -> Result<Self> {
        arena.scope().run(
            || self.faces_scratch(),
            |arena| {
                let faces = mesh::derive_faces(&self.mesh()?, arena)?;
                let mut result = self.clone();
                result.add_missing(faces.simplices, arena)?;
                Ok(result)
            },
        )
    }

    /// An arena size that is enough for [`with_faces`](Self::with_faces).
    pub fn faces_scratch(&self) -> usize {
        Arena::measure(|arena| {
            arena.skip(mesh::derive_faces_scratch(self.size(Vertices), self.size(Tetrahedra)))?;
            equal::layout(self.size(Triangles) + 4 * self.size(Tetrahedra), arena).map(drop)
        })
    }

    fn add_edges_of<const N: usize>(&mut self, arena: &mut Arena<'_>) -> Result<()> {
        if self.topology::<N>().is_empty() {
            return Ok(());
        }
        let edges = mesh::derive_edges(&self.mesh::<N>()?, arena)?;
        self.add_missing(edges.simplices, arena)
    }

    fn add_missing<const N: usize>(
        &mut self,
        all: &[[u32; N]],
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let own = self.topology::<N>();
        if own.is_empty() {
            return self.set_simplices(Buffer::from_slice(self.pool(), all)?);
        }
        let found = equal::find_simplices(all, own, arena)?;
        let count = own.len() + found.iter().filter(|&&row| row == NONE).count();
        if count == own.len() {
            return Ok(());
        }
        Collection::simplex(N).check_size(count)?;
        let mut joined = Buffer::with_capacity(self.pool(), count)?;
        joined.extend_from_slice(own)?;
        let mut missing = all.iter().zip(&*found).filter(|&(_, &row)| row == NONE);
        missing.try_for_each(|(&simplex, _)| joined.push(simplex))?;
        self.set_simplices(joined)
    }
}
