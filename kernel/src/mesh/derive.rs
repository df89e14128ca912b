//! The edges and faces that larger simplices imply.

use super::facets::{self, Facets, TET_EDGES, TET_FACES, TRIANGLE_EDGES, has_distinct_corners};
use crate::memory::{Arena, List};
use crate::view::{Mesh, TetMesh};
use crate::{NONE, Result};

/// Edges or faces, each once, in the order and the winding of its first use.
#[derive(Debug)]
pub struct Derived<'a, const K: usize> {
    /// Their vertices.
    pub simplices: &'a mut [[u32; K]],
    /// The first simplex that has each.
    pub parents: &'a mut [u32],
    /// Those of every simplex, one simplex after another. One that would use a vertex twice is
    /// left out, and is [`NONE`] here.
    pub of_parent: &'a mut [u32],
}

/// The edges of triangles or tetrahedra. Those of a parent join its corners 01, 12, 20 and then
/// 03, 13, 23. At worst it takes O(n log n) time.
pub fn derive_edges<'a, const N: usize>(
    mesh: &Mesh<'_, N>,
    arena: &mut Arena<'a>,
) -> Result<Derived<'a, 2>> {
    const { assert!(N == 3 || N == 4, "only triangles and tetrahedra imply edges") };
    if N == 3 { derive(mesh, &TRIANGLE_EDGES, arena) } else { derive(mesh, &TET_EDGES, arena) }
}

/// The arena size that is enough for [`derive_edges`].
pub fn derive_edges_scratch<const N: usize>(vertices: usize, simplices: usize) -> usize {
    scratch::<N, 2>(vertices, simplices, N * (N - 1) / 2)
}

/// The faces of tetrahedra. Face `k` of a parent is opposite its corner `k`, and points out of it
/// unless it is inverted. At worst it takes O(n log n) time.
pub fn derive_faces<'a>(mesh: &TetMesh<'_>, arena: &mut Arena<'a>) -> Result<Derived<'a, 3>> {
    derive(mesh, &TET_FACES, arena)
}

/// The arena size that is enough for [`derive_faces`].
pub fn derive_faces_scratch(vertices: usize, tetrahedra: usize) -> usize {
    scratch::<4, 3>(vertices, tetrahedra, TET_FACES.len())
}

fn derive<'a, const N: usize, const K: usize, const M: usize>(
    mesh: &Mesh<'_, N>,
    pattern: &'static [[usize; K]; M],
    arena: &mut Arena<'a>,
) -> Result<Derived<'a, K>> {
    let (vertex_count, count) = (mesh.positions().len(), mesh.simplices().len());
    arena.run(
        || scratch::<N, K>(vertex_count, count, M),
        |arena| {
            let (firsts, mut distinct) = (arena.zeroed(M * count)?, 0);
            let mut scratch = arena.scope();
            let simplices = mesh.simplices().to_packed(&mut scratch)?;
            Facets { simplices, pattern, vertex_count }.match_up(
                |_| true,
                &mut scratch,
                |facet, first| {
                    firsts[facet as usize] = first;
                    distinct += usize::from(facet == first);
                },
            )?;
            Ok(number(mesh, pattern, firsts, results(distinct, arena)?))
        },
    )
}

/// Lists the facets that come first, and turns `firsts` into places in that list.
fn number<'a, const N: usize, const K: usize, const M: usize>(
    mesh: &Mesh<'_, N>,
    pattern: &[[usize; K]; M],
    firsts: &'a mut [u32],
    (mut simplices, mut parents): (List<'a, [u32; K]>, List<'a, u32>),
) -> Derived<'a, K> {
    for (parent, simplex) in mesh.simplices().iter().enumerate() {
        for (facet, corners) in (M * parent..).zip(pattern) {
            let (first, vertices) = (firsts[facet] as usize, corners.map(|corner| simplex[corner]));
            firsts[facet] = if first != facet {
                firsts[first]
            } else if has_distinct_corners(&vertices) {
                simplices.push(vertices);
                parents.push(parent as u32);
                parents.len() as u32 - 1
            } else {
                NONE
            };
        }
    }
    Derived { simplices: simplices.into_slice(), parents: parents.into_slice(), of_parent: firsts }
}

fn results<'a, const K: usize>(
    count: usize,
    arena: &mut Arena<'a>,
) -> Result<(List<'a, [u32; K]>, List<'a, u32>)> {
    Ok((arena.list(count)?, arena.list(count)?))
}

fn scratch<const N: usize, const K: usize>(
    vertices: usize,
    simplices: usize,
    each: usize,
) -> usize {
    let count = simplices.saturating_mul(each);
    Arena::measure(|arena| {
        arena.list::<u32>(count)?;
        results::<K>(count, &mut arena.scope())?;
        arena.list::<[u32; N]>(simplices)?;
        facets::layout(vertices, count, arena)
    })
}
