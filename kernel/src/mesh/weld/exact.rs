//! Welding equal points.

use super::table::{exact_table, number, slot_of};
use crate::Result;
use crate::memory::Arena;
use crate::view::{Coords, Real, Scalar};
use bytemuck::bytes_of;

/// Fills `remap` for finite `points`, and returns the number of distinct ones.
pub(crate) fn weld_exactly(
    points: Coords<'_>,
    remap: &mut [u32],
    arena: &mut Arena<'_>,
) -> Result<usize> {
    let table = exact_table(points.len(), arena)?;
    let count = match points.scalar() {
        Scalar::F32 => weld_as::<f32>(points, table, remap),
        Scalar::F64 => weld_as::<f64>(points, table, remap),
    };
    Ok(count.expect("an exact search never gives up"))
}

fn weld_as<T: Real>(points: Coords<'_>, table: &mut [u32], remap: &mut [u32]) -> Option<usize> {
    let are_equal = move |a, b| points.stored::<T>(a) == points.stored::<T>(b);
    let Some(packed) = points.packed::<T>() else {
        return weld::<T>(points, table, remap, are_equal);
    };
    // Bytes are the quicker to compare, and differ between equal points only where one has -0.
    weld::<T>(points, table, remap, |a, b| {
        bytes_of(&packed[a]) == bytes_of(&packed[b]) || {
            core::hint::cold_path();
            are_equal(a, b)
        }
    })
}

#[inline(never)]
fn weld<T: Real>(
    points: Coords<'_>,
    table: &mut [u32],
    remap: &mut [u32],
    are_equal: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    let slots = table.len() as u32;
    // Adding 0 turns -0 into 0.
    let home = move |[x, y, z]: [T; 3]| {
        slot_of([x + T::zeroed(), y + T::zeroed(), z + T::zeroed()], slots)
    };
    number(points, table, remap, home, |table, home, index| {
        let mut slot = home as usize;
        loop {
            // In an empty slot the point finds itself, so new and old points take the same branch.
            let first = table[slot].min(index);
            if are_equal(first as usize, index as usize) {
                table[slot] = first;
                return Some(first);
            }
            slot = if slot + 1 == table.len() { 0 } else { slot + 1 };
        }
    })
}
