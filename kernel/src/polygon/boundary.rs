//! The triangulator's boundary-preserving entry.

use super::sweep::{self, Inside};
use crate::Result;
use crate::memory::Arena;
use glam::DVec2;

/// The triangles within a boundary.
#[derive(Debug)]
pub struct Filled<'a> {
    /// Indices of points.
    pub triangles: &'a mut [[u32; 3]],
    /// Whether the boundary was valid, so that each triangle has area and none overlap.
    pub is_proper: bool,
}

/// Fills closed loops of directed `edges`, given in any order with the inside on their left.
///
/// Whatever the geometry, the triangles have exactly these edges as their border, and no point is
/// added or merged. A valid boundary gets its constrained Delaunay triangulation. Loops may touch
/// at a point that they both name. The points must be finite.
///
/// Takes O(n log n) time for n edges, and O(1) for each point.
pub fn fill_boundary<'a>(
    points: &[DVec2],
    edges: &[[u32; 2]],
    arena: &mut Arena<'a>,
) -> Result<Filled<'a>> {
    arena.run(
        || fill_boundary_scratch(points.len(), edges.len()),
        |arena| {
            let swept = sweep::fill(points, edges, Inside::OnTheLeft, arena)?;
            Ok(Filled { triangles: swept.triangles, is_proper: swept.is_proper })
        },
    )
}

/// The bytes that are always enough for [`fill_boundary`], its result included.
pub fn fill_boundary_scratch(points: usize, edges: usize) -> usize {
    Arena::measure(|arena| sweep::layout(points, edges, arena))
}
