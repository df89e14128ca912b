//! Slivers that face the wrong way, as rounding leaves them in a flat region.

use super::slab::Slab;
use crate::filter::surface::{Surface, height_and_length};
use crate::mesh::{next_side, previous_side};
use core::f64::consts::PI;

/// How many times longer than high a triangle must be to count as a sliver.
const SLIVER_RATIO: f64 = 100.0;
/// The most triangles around a vertex that are looked at. It keeps the tip of a cone linear.
const LARGEST_FAN: usize = 256;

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
    let [after, before] = [next_side(base), previous_side(base)];
    // An end that the surface folds back from hangs over as far as the next corner that does not.
    let overhang = match [base, after].map(|spoke| is_tip(&slab, surface, spoke)) {
        [false, false] => return Some(slab),
        _ if is_tip(&slab, surface, before) => length,
        [true, false] => length_of(before),
        [false, true] => length_of(after),
        [true, true] => length,
    };
    slab.with_overhang(overhang)
}

/// Whether the vertex at which `spoke` starts may be within the region, though its triangles do
/// not wind around it.
fn is_tip(slab: &Slab, surface: &Surface<'_>, spoke: u32) -> bool {
    let ([vertex, first], normal) = (surface.ends(spoke), slab.normal / surface.scale);
    let way_to = |neighbour| surface.step(vertex, neighbour).reject_from_normalized(normal);
    let (mut side, mut way, mut turn) = (spoke, way_to(first), 0.0);
    for _ in 0..LARGEST_FAN {
        let Some(twin) = surface.adjacency.twin(side) else { return false };
        side = next_side(twin);
        let neighbour = surface.ends(side)[1];
        if slab.with(&surface.vertices[neighbour as usize]).is_none() {
            return false;
        }
        let (last, next) = (way, way_to(neighbour));
        (way, turn) = (next, turn + libm::atan2(normal.dot(next.cross(last)), next.dot(last)));
        if side == spoke {
            return turn < PI;
        }
    }
    true
}
