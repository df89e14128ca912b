//! Finding the sides that share an edge, without sorting or hashing.
//!
//! The sides are listed by their low ends. While one list is walked, each high end remembers the
//! latest side that reached it, which is the one before on the same edge.

use super::NO_TWIN;
use crate::memory::Arena;
use crate::{NONE, Result};
use core::hint::{cold_path, select_unpredictable};
use core::mem::replace;

/// A visit to a high end is a side, these two flags above it, and the low end above those.
const DESCENDS: u64 = 1 << 31;
const HAS_COMPANY: u64 = 1 << 32;
const SIDE: u64 = DESCENDS - 1;
const LOW_SHIFT: u32 = 33;

/// Fills `links`, which has an entry for each side.
pub(super) fn link(
    links: &mut [u32],
    triangles: &[[u32; 3]],
    vertex_count: usize,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let scratch = &mut arena.scope();
    let visits = scratch.filled(vertex_count, u64::MAX)?;
    let (firsts, nexts) = (scratch.filled(vertex_count, NONE)?, scratch.zeroed(links.len())?);
    list_by_low_end(triangles, firsts, nexts, links);
    pair(firsts, nexts, visits, links);
    Ok(())
}

pub(super) fn layout(triangles: usize, vertices: usize, arena: &mut Arena<'_>) -> Result<()> {
    let scratch = &mut arena.scope();
    scratch.list::<u64>(vertices)?;
    scratch.list::<u32>(vertices.saturating_add(triangles.saturating_mul(3))).map(drop)
}

/// Chains the sides of each low end in ascending order, and notes their high ends and directions.
#[inline(never)]
fn list_by_low_end(
    triangles: &[[u32; 3]],
    firsts: &mut [u32],
    nexts: &mut [u32],
    highs: &mut [u32],
) {
    let outputs = nexts.as_chunks_mut::<3>().0.iter_mut().zip(highs.as_chunks_mut::<3>().0);
    for (triangle, (corners, (nexts, highs))) in triangles.iter().zip(outputs).enumerate().rev() {
        for k in [2, 1, 0] {
            let (from, to) = (corners[k], corners[(k + 1) % 3]);
            highs[k] = select_unpredictable(from > to, from | DESCENDS as u32, to);
            nexts[k] = replace(&mut firsts[from.min(to) as usize], (3 * triangle + k) as u32);
        }
    }
}

/// Turns each side's high end into its link.
#[inline(never)]
fn pair(firsts: &[u32], nexts: &[u32], visits: &mut [u64], links: &mut [u32]) {
    let nexts = &nexts[..links.len()];
    for (low, &first) in firsts.iter().enumerate() {
        let mut side = first;
        while let Some(&next) = nexts.get(side as usize) {
            let high = u64::from(links[side as usize]);
            let (own, slot) =
                ((low as u64) << LOW_SHIFT | high & DESCENDS | u64::from(side), high & SIDE);
            let latest = visits[slot as usize];
            let is_first = (latest ^ own) >> LOW_SHIFT != 0;
            visits[slot as usize] = select_unpredictable(is_first, own, own | HAS_COMPANY);
            let before = select_unpredictable(is_first, side, (latest & SIDE) as u32);
            // Twins differ in nothing but their direction.
            if select_unpredictable(is_first, DESCENDS, latest ^ own) & !SIDE == DESCENDS {
                links[side as usize] = before;
                links[before as usize] = select_unpredictable(is_first, side | NO_TWIN, side);
            } else {
                cold_path();
                join_ring(links, before, side);
            }
            side = next;
        }
    }
}

/// Puts `side` after `last` on an edge that can then have no twins.
fn join_ring(links: &mut [u32], last: u32, side: u32) {
    let first = replace(&mut links[last as usize], side | NO_TWIN) & !NO_TWIN;
    links[side as usize] = first | NO_TWIN;
    links[first as usize] |= NO_TWIN;
}
