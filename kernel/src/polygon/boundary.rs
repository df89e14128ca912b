//! The triangulator's boundary-preserving entry.

use super::insertion::{self, Constrained};
use super::sweep::{self, Inside, Loops, Quality};
use super::{corners, simple};
use crate::memory::{Arena, List};
use crate::view::Indices;
use crate::{ErrorKind, Result};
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
/// at a point that they both name, and an edge given once each way is a slit that the triangles
/// keep. The points must be finite.
///
/// Takes expected O(n log² n) time for n edges, and O(1) for each point.
pub fn fill_boundary<'a>(
    points: &[DVec2],
    edges: &[[u32; 2]],
    arena: &mut Arena<'a>,
) -> Result<Filled<'a>> {
    super::check_count(edges.len())?;
    let query = || fill_boundary_scratch(points.len(), edges.len());
    arena.run(query, |arena| {
        let mut triangles = arena.list(2 * edges.len())?;
        if simple::fill(&mut triangles, points, edges, Inside::OnTheLeft) {
            return Ok(Filled { triangles: triangles.into_slice(), is_proper: true });
        }
        let arena = &mut arena.scope();
        let loops = Loops { edges, previous: corners::previous_edges(points, edges, arena)? };
        let quality = sweep::fill(&mut triangles, points, loops, Inside::OnTheLeft, arena)?;
        if quality == Quality::Proper {
            refill(&mut triangles, points, edges, arena)?;
        }
        Ok(Filled { triangles: triangles.into_slice(), is_proper: quality != Quality::Improper })
    })
}

/// The bytes that are always enough for [`fill_boundary`], its result included.
pub fn fill_boundary_scratch(points: usize, edges: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<[u32; 3]>(edges.saturating_mul(2))?;
        corners::layout(points, edges, arena)?;
        sweep::layout(edges, arena)?;
        if edges > sweep::ALWAYS_DELAUNAY {
            insertion::layout(points, edges, edges, arena)?;
        }
        Ok(())
    })
}

/// Replaces `triangles` with Delaunay ones, unless that would merge points or split an edge.
#[cold]
fn refill(
    triangles: &mut List<'_, [u32; 3]>,
    points: &[DVec2],
    edges: &[[u32; 2]],
    arena: &mut Arena<'_>,
) -> Result<()> {
    let (arena, used) = (&mut arena.scope(), &mut edges.iter().map(|edge| edge[0]));
    let filled = match Constrained::new(points, used, edges, Indices::new(&[]), 0, arena) {
        Err(error) if error.kind == ErrorKind::TooLarge => return Ok(()),
        filled => filled?,
    };
    let keeps_edges = edges.iter().all(|&edge| filled.is_inside_left_of(edge));
    if keeps_edges && filled.triangles().count() == triangles.len() {
        triangles.clear();
        triangles.extend(filled.triangles());
    }
    Ok(())
}
