//! Which triangles meet at each edge.

mod pairing;
mod shells;

use super::DisjointSets;
use crate::memory::Arena;
use crate::view::Indices;
use crate::{NONE, Result};

/// Marks a side without a twin, whose link is then the next side on its edge.
const NO_TWIN: u32 = 1 << 31;

/// The sides that lie on each edge of a triangle mesh, however many there are.
///
/// Side `3 * t + k` runs from corner `k` of triangle `t` to the next corner. Edges are told apart
/// by vertex index, so weld a soup first.
pub struct Adjacency<'a> {
    /// An entry for each side, and perhaps room for more.
    links: &'a mut [u32],
    side_count: usize,
}

/// The side that follows `side` in its triangle.
#[inline(always)]
pub fn next_side(side: u32) -> u32 {
    if side % 3 == 2 { side - 2 } else { side + 1 }
}

/// The side that comes before `side` in its triangle.
#[inline(always)]
pub fn previous_side(side: u32) -> u32 {
    if side.is_multiple_of(3) { side + 2 } else { side - 1 }
}

/// The vertices at which `side` starts and ends.
#[inline(always)]
pub fn side_ends(triangles: &[[u32; 3]], side: u32) -> [u32; 2] {
    let corners = triangles.as_flattened();
    [corners[side as usize], corners[next_side(side) as usize]]
}

impl<'a> Adjacency<'a> {
    /// Links the sides of `triangles`, in linear time.
    pub fn new(triangles: Indices<'_>, vertex_count: usize, arena: &mut Arena<'a>) -> Result<Self> {
        triangles.check_range(vertex_count)?;
        arena.run(
            || adjacency_scratch(triangles.len(), vertex_count),
            |arena| {
                let links = arena.zeroed(3 * triangles.len())?;
                let mut scratch = arena.scope();
                Self::in_buffer(
                    links,
                    triangles.to_packed(&mut scratch)?,
                    vertex_count,
                    &mut scratch,
                )
            },
        )
    }

    /// [`new`](Self::new) for checked triangles, in a buffer with an entry for each side.
    pub(crate) fn in_buffer(
        links: &'a mut [u32],
        triangles: &[[u32; 3]],
        vertex_count: usize,
        arena: &mut Arena<'_>,
    ) -> Result<Self> {
        let mut adjacency = Self::unlinked(links);
        adjacency.link(triangles, vertex_count, arena).map(|()| adjacency)
    }

    /// The adjacency of no triangles, with room for a side in each entry of `links`.
    pub(crate) fn unlinked(links: &'a mut [u32]) -> Self {
        Self { links, side_count: 0 }
    }

    /// Becomes the adjacency of `triangles`, which are checked and for which there is room.
    pub(crate) fn link(
        &mut self,
        triangles: &[[u32; 3]],
        vertex_count: usize,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        self.side_count = 3 * triangles.len();
        pairing::link(&mut self.links[..self.side_count], triangles, vertex_count, arena)
    }

    /// The scratch of [`in_buffer`](Self::in_buffer), for a size query.
    pub(crate) fn layout(triangles: usize, vertices: usize, arena: &mut Arena<'_>) -> Result<()> {
        pairing::layout(triangles, vertices, arena)
    }

    /// The number of sides: three for each triangle.
    #[inline]
    pub fn side_count(&self) -> u32 {
        self.side_count as u32
    }

    /// The other side on the edge of `side`, if there is just one and it runs the other way.
    #[inline(always)]
    pub fn twin(&self, side: u32) -> Option<u32> {
        let link = self.links[side as usize];
        (link < NO_TWIN).then_some(link)
    }

    /// The next side on the edge of `side`, in a ring. It is `side` itself on an open edge.
    #[inline(always)]
    pub fn next_on_edge(&self, side: u32) -> u32 {
        self.links[side as usize] & !NO_TWIN
    }

    /// Whether `side` is the highest on its edge. One side of every edge is.
    #[inline(always)]
    pub fn is_last_on_edge(&self, side: u32) -> bool {
        self.next_on_edge(side) <= side
    }

    /// Every side on the edge of `side`, starting with `side`.
    #[inline]
    pub fn sides_on_edge(&self, side: u32) -> impl Iterator<Item = u32> + Clone {
        let next = move |&current: &u32| Some(self.next_on_edge(current)).filter(|&s| s != side);
        core::iter::successors(Some(side), next)
    }

    /// The sides that are on an open, crowded or inconsistently wound edge.
    pub fn sides_without_twins(&self) -> impl Iterator<Item = u32> {
        let links = self.links[..self.side_count].iter().zip(0..);
        links.filter(|(link, _)| **link >= NO_TWIN).map(|(_, side)| side)
    }

    /// Whether every side has a twin.
    pub fn is_closed_manifold(&self) -> bool {
        self.links[..self.side_count].iter().fold(0, |flags, link| flags | link) < NO_TWIN
    }

    /// The corners, each named by the side that starts there, in the fans that twins join.
    pub(crate) fn fans<'b>(&self, arena: &mut Arena<'b>) -> Result<DisjointSets<'b>> {
        DisjointSets::of_chains(self.side_count, |side| self.twin(side).map(next_side), arena)
    }

    /// The triangle across each side of each triangle, or [`NONE`] where the side has no twin.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = [u32; 3]> {
        let across = |link: u32| if link < NO_TWIN { link / 3 } else { NONE };
        self.links[..self.side_count].as_chunks().0.iter().map(move |links| links.map(across))
    }
}

/// An arena size that is enough for [`Adjacency::new`].
pub fn adjacency_scratch(triangles: usize, vertices: usize) -> usize {
    Arena::measure(|arena| {
        // The links, and a packed copy of the triangles.
        arena.list::<[[u32; 3]; 2]>(triangles)?;
        Adjacency::layout(triangles, vertices, arena)
    })
}
