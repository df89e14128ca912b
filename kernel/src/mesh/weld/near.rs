//! Welding by distance, through a hashed grid of the kept points.
//!
//! Kept points are more than the tolerance apart, so a cell holds only so many of them.

use super::{LOOKAHEAD, slot_of};
use crate::memory::{Arena, List, prefetch};
use crate::view::Coords;
use crate::{NONE, Result};
use glam::DVec3;

/// The width of a cell in tolerances. In wider cells fewer points need the neighbouring cells
/// searched, but more kept points can crowd.
const CELL_WIDTH: f64 = 8.0;

/// A kept point, in the chain of its cell's slot.
#[derive(Clone, Copy)]
struct Kept {
    point: u32,
    next: u32,
}

pub(super) struct Cells<'a> {
    heads: &'a mut [u32],
    kept: List<'a, Kept>,
}

impl<'a> Cells<'a> {
    pub fn new(points: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self { heads: arena.filled(points.saturating_mul(2), NONE)?, kept: arena.list(points)? })
    }

    /// The lowest vertex in the chain at `slot` whose point is `near`, or `NONE`.
    #[inline(always)]
    fn first_near(&self, slot: usize, near: impl Fn(u32) -> bool) -> u32 {
        let (mut vertex, mut first) = (self.heads[slot], NONE);
        while let Some(kept) = self.kept.get(vertex as usize) {
            first = if near(kept.point) { vertex } else { first };
            vertex = kept.next;
        }
        first
    }

    #[inline(always)]
    fn keep(&mut self, slot: usize, point: u32) -> u32 {
        let vertex = self.kept.len() as u32;
        self.kept.push(Kept { point, next: core::mem::replace(&mut self.heads[slot], vertex) });
        vertex
    }
}

/// Fills `remap` for finite `points`, and returns the number that are kept.
pub(super) fn weld_near(
    points: Coords<'_>,
    tolerance: f64,
    remap: &mut [u32],
    arena: &mut Arena<'_>,
) -> Result<usize> {
    let mut cells = Cells::new(points.len(), arena)?;
    let (slot_count, per_unit) = (cells.heads.len(), (CELL_WIDTH * tolerance).recip().min(1e200));
    // Adding this rounds to a whole number. Cell borders are then at halves, not at round numbers.
    let cell =
        |point: DVec3| (point * per_unit + 1.5 * (1u64 << 52) as f64).to_array().map(f64::to_bits);
    let mut slots = [0; LOOKAHEAD];
    for start in (0..remap.len()).step_by(LOOKAHEAD) {
        let batch = start..remap.len().min(start + LOOKAHEAD);
        for (slot, index) in slots.iter_mut().zip(batch.clone()) {
            *slot = slot_of(cell(points.vec3(index)), slot_count);
            prefetch(&cells.heads[*slot]);
        }
        for (slot, index) in slots.into_iter().zip(batch) {
            let point = points.vec3(index);
            let near = |other: u32| {
                points.vec3(other as usize).distance_squared(point) <= tolerance * tolerance
            };
            let mut vertex = cells.first_near(slot, near);
            // No other kept point is near a kept point, so a copy of one needs no more search.
            if cells
                .kept
                .get(vertex as usize)
                .is_none_or(|kept| points.vec3(kept.point as usize) != point)
            {
                for_other_cells(
                    cell(point - tolerance),
                    cell(point),
                    cell(point + tolerance),
                    |other| {
                        vertex = vertex.min(cells.first_near(slot_of(other, slot_count), near));
                    },
                );
            }
            remap[index] = if vertex == NONE { cells.keep(slot, index as u32) } else { vertex };
        }
    }
    Ok(cells.kept.len())
}

/// Visits the cells from `low` to `high`, at most two along each axis, other than `own`.
#[inline(always)]
fn for_other_cells(low: [u64; 3], own: [u64; 3], high: [u64; 3], mut visit: impl FnMut([u64; 3])) {
    let split = (0..3).fold(0u32, |axes, k| axes | u32::from(low[k] != high[k]) << k);
    let mut axes = split;
    while axes != 0 {
        visit(core::array::from_fn(|k| {
            if axes >> k & 1 == 1 { low[k] ^ high[k] ^ own[k] } else { own[k] }
        }));
        axes = (axes - 1) & split;
    }
}
