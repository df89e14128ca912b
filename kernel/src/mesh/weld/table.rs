//! The hash table of kept points that both kinds of welding search.

use crate::memory::{Arena, prefetch};
use crate::view::simd::vectorised;
use crate::view::{Coords, Real, Scalar};
use crate::{NONE, Result};

/// How many points are hashed, and their slots fetched, before the first of them is looked up.
const LOOKAHEAD: usize = 128;
/// A table of this size stays near enough for fetching ahead to gain nothing.
const CACHED_SLOTS: usize = 1 << 16;
/// A bit that no slot has.
pub(super) const MARK: u32 = 1 << 31;

/// The table for `points` points, never more than half full.
pub(crate) fn exact_table<'a>(points: usize, arena: &mut Arena<'a>) -> Result<&'a mut [u32]> {
    arena.filled(points.saturating_mul(2), NONE)
}

/// A slot below `slots`, spread evenly whichever bits of the key differ. The arithmetic is 32 bits
/// wide so that it runs in lanes.
#[inline(always)]
pub(super) fn slot_of<T: Real>(key: [T; 3], slots: u32) -> u32 {
    let word = |number: T| match T::SCALAR {
        Scalar::F32 => bytemuck::cast(number),
        Scalar::F64 => {
            let bits: u64 = bytemuck::cast(number);
            (bits as u32).rotate_left(11) ^ (bits >> 32) as u32
        }
    };
    let stir = |hash: u32| (hash ^ (hash >> 15)).wrapping_mul(0x9E37_79B1);
    let hash = stir(stir(stir(stir(word(key[0])) ^ word(key[1])) ^ word(key[2])));
    ((u64::from(hash) * u64::from(slots)) >> 32) as u32
}

/// Fills `remap` and counts the vertices.
///
/// `home` gives the slot at which the search for a position starts, and may add [`MARK`] to it.
/// `find(table, home, point)` gives the point that `point` merges into, which is itself if it is
/// kept, or gives up.
#[inline(always)]
pub(super) fn number<T: Real>(
    points: Coords<'_>,
    table: &mut [u32],
    remap: &mut [u32],
    home: impl Fn([T; 3]) -> u32,
    mut find: impl FnMut(&mut [u32], u32, u32) -> Option<u32>,
) -> Option<usize> {
    let (mut count, mut homes) = (0, [0; LOOKAHEAD]);
    for start in (0..points.len()).step_by(LOOKAHEAD) {
        let batch = start..points.len().min(start + LOOKAHEAD);
        let (remap, homes) = (&mut remap[..batch.end], &mut homes[..batch.len()]);
        hash(points.range(batch.clone()), homes, &home);
        if table.len() > CACHED_SLOTS {
            homes.iter().for_each(|&home| prefetch(&table[(home & !MARK) as usize]));
        }
        for (index, &home) in batch.zip(&*homes) {
            let first = find(table, home, index as u32)? as usize;
            // A kept point reads back the new number, which saves a branch.
            remap[index] = count;
            remap[index] = remap[first];
            count += u32::from(first == index);
        }
    }
    Some(count as usize)
}

fn hash<T: Real>(points: Coords<'_>, homes: &mut [u32], home: &impl Fn([T; 3]) -> u32) {
    let copies: heapless::Vec<[T; 3], LOOKAHEAD>;
    let points = match points.packed::<T>() {
        Some(packed) => packed,
        None => {
            copies = (0..points.len()).map(|index| points.stored(index)).collect();
            &copies
        }
    };
    vectorised!(_simd => {
        for (slot, &point) in homes.iter_mut().zip(points) {
            *slot = home(point);
        }
    });
}
