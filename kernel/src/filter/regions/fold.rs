//! Slivers that face the wrong way, as rounding leaves them in a flat region.

use super::slab::Slab;
use crate::filter::surface::{Surface, height_and_length};
use crate::mesh::{next_side, previous_side};

/// How many times longer than high a triangle must be to count as a sliver.
const SLIVER_RATIO: f64 = 100.0;
/// The most triangles around a vertex that are looked at. It keeps the tip of a cone linear.
const LARGEST_FAN: usize = 64;

/// The slab with a `triangle` that faces the wrong way, if rounding can explain that.
#[cold]
pub(super) fn with_fold(slab: Slab, surface: &Surface<'_>, triangle: u32) -> Option<Slab> {
    let (height, length) = height_and_length(surface.corners(triangle), surface.scale);
    let slab = slab.with_overhang(height).filter(|_| height <= length / SLIVER_RATIO)?;
    let length_of = |side: u32| {
        let [from, to] = surface.ends(side);
        surface.step(from, to).length()
    };
    let sides = 3 * triangle..3 * triangle + 3;
    let base = sides.max_by(|&a, &b| length_of(a).total_cmp(&length_of(b)))?;
    // An end that the surface folds back from hangs over by its whole length, not its height.
    let ([from, to], after) = (surface.ends(base), next_side(base));
    let ends = [(base, to, previous_side(base)), (after, from, after)].into_iter();
    let mut tips = ends.filter(|&(spoke, other, _)| is_tip(&slab, surface, spoke, other));
    tips.try_fold(slab, |slab, (.., flank)| slab.with_overhang(length_of(flank) + height))
}

/// Whether the vertex at which `spoke` starts may be within the region, and yet have all its
/// neighbours on the side of `other`.
fn is_tip(slab: &Slab, surface: &Surface<'_>, spoke: u32, other: u32) -> bool {
    let vertex = surface.start(spoke);
    let (ahead, mut side) = (surface.step(vertex, other), spoke);
    for _ in 0..LARGEST_FAN {
        let Some(twin) = surface.adjacency.twin(side) else { return false };
        side = next_side(twin);
        let neighbour = surface.ends(side)[1];
        let is_within = slab.with(&surface.vertices[neighbour as usize]).is_some();
        if !is_within || surface.step(vertex, neighbour).dot(ahead) <= 0.0 {
            return false;
        }
        if side == spoke {
            break;
        }
    }
    true
}
