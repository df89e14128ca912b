//! Welding equal points, through an open-addressed table of first points.

use super::{LOOKAHEAD, slot_of};
use crate::memory::{Arena, prefetch};
use crate::view::{Coords, Real, Scalar};
use crate::{NONE, Result};

/// The table for `points` points, never more than half full.
pub(crate) fn exact_table<'a>(points: usize, arena: &mut Arena<'a>) -> Result<&'a mut [u32]> {
    arena.filled(points.saturating_mul(2), NONE)
}

/// Fills `remap` for finite `points`, and returns the number of distinct ones.
pub(crate) fn weld_exactly(
    points: Coords<'_>,
    remap: &mut [u32],
    arena: &mut Arena<'_>,
) -> Result<usize> {
    let table = exact_table(points.len(), arena)?;
    Ok(match (points.packed::<f32>(), points.packed::<f64>(), points.scalar()) {
        (Some(packed), _, _) => number(|index| packed[index], table, remap),
        (_, Some(packed), _) => number(|index| packed[index], table, remap),
        (_, _, Scalar::F32) => number(|index| points.stored::<f32>(index), table, remap),
        (_, _, Scalar::F64) => number(|index| points.stored::<f64>(index), table, remap),
    })
}

fn number<T: Real>(point: impl Fn(usize) -> [T; 3], table: &mut [u32], remap: &mut [u32]) -> usize {
    let mut count = 0;
    let mut slots = [0; LOOKAHEAD];
    for start in (0..remap.len()).step_by(LOOKAHEAD) {
        let batch = start..remap.len().min(start + LOOKAHEAD);
        for (slot, index) in slots.iter_mut().zip(batch.clone()) {
            // Adding 0 turns -0 into 0.
            *slot = slot_of(point(index).map(|c| (c.into() + 0.0).to_bits()), table.len());
            prefetch(&table[*slot]);
        }
        for (mut slot, index) in slots.into_iter().zip(batch) {
            remap[index] = loop {
                let first = table[slot];
                if first == NONE {
                    table[slot] = index as u32;
                    count += 1;
                    break count - 1;
                }
                if point(first as usize) == point(index) {
                    break remap[first as usize];
                }
                slot = if slot + 1 == table.len() { 0 } else { slot + 1 };
            };
        }
    }
    count as usize
}
