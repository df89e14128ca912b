//! Connected parts.

use super::DisjointSets;
use crate::memory::Arena;
use crate::view::Mesh;
use crate::{NONE, Result};

/// The parts of a mesh, numbered in the order of their first simplices.
#[derive(Debug)]
pub struct Parts<'a> {
    /// How many there are.
    pub count: usize,
    /// The part of each vertex, or [`NONE`] if no simplex uses it.
    pub of_vertex: &'a mut [u32],
    /// The part of each simplex.
    pub of_simplex: &'a mut [u32],
}

/// The parts of `mesh` that share no vertex. At worst it takes O(n log n) time.
pub fn parts<'a, const N: usize>(mesh: &Mesh<'_, N>, arena: &mut Arena<'a>) -> Result<Parts<'a>> {
    let (vertices, simplices) = (mesh.positions().len(), mesh.simplices());
    arena.run(
        || parts_scratch(vertices, simplices.len()),
        |arena| {
            let mut parts = Parts::unlabelled(vertices, simplices.len(), arena)?;
            let mut scratch = arena.scope();
            let mut sets = DisjointSets::new(vertices, &mut scratch)?;
            for simplex in simplices.iter() {
                simplex[1..].iter().for_each(|&vertex| _ = sets.join(simplex[0], vertex));
            }
            parts.label(simplices.iter().map(|simplex| simplex[0]), sets);
            Ok(parts)
        },
    )
}

/// The arena size that is enough for [`parts`].
pub fn parts_scratch(vertices: usize, simplices: usize) -> usize {
    Arena::measure(|arena| {
        Parts::unlabelled(vertices, simplices, arena)?;
        DisjointSets::new(vertices, arena).map(drop)
    })
}

impl<'a> Parts<'a> {
    fn unlabelled(vertices: usize, simplices: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let of_vertex = arena.filled(vertices, NONE)?;
        Ok(Self { count: 0, of_vertex, of_simplex: arena.zeroed(simplices)? })
    }

    fn label(&mut self, first_corners: impl Iterator<Item = u32>, mut sets: DisjointSets<'_>) {
        for (part, corner) in self.of_simplex.iter_mut().zip(first_corners) {
            let of_root = &mut self.of_vertex[sets.root(corner) as usize];
            if *of_root == NONE {
                *of_root = self.count as u32;
                self.count += 1;
            }
            *part = *of_root;
        }
        for vertex in 0..self.of_vertex.len() {
            self.of_vertex[vertex] = self.of_vertex[sets.root(vertex as u32) as usize];
        }
    }
}
