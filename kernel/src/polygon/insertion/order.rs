//! An order of points in which each is near the last, yet random enough that few edges flip.

use crate::Result;
use crate::memory::Arena;
use crate::polygon::scramble;
use glam::DVec2;

/// Each round of points is about this many times as large as the one before.
const GROWTH: u32 = 8;

/// The distinct ones of the `used` points, in rounds that each follow a Hilbert curve.
///
/// `names` gets, for each used point, the first one that is at the same place.
pub(super) fn rounds<'a>(
    names: &mut [u32],
    points: &[DVec2],
    used: &mut dyn ExactSizeIterator<Item = u32>,
    arena: &mut Arena<'a>,
) -> Result<&'a [u32]> {
    let order = arena.zeroed(used.len())?;
    let mut keys = arena.list(used.len())?;
    keys.extend(used.map(u64::from));
    let count = sort_distinct(&mut keys, points, names);
    let (mut left, mut free) = (count, count);
    while left > 0 {
        let (round, mut earlier) = (free as u32, 0);
        for rank in 0..left {
            let (key, is_earlier) = (keys[rank], scramble(round + rank as u32) < u32::MAX / GROWTH);
            (keys[earlier], order[free - 1]) = (key, key as u32);
            earlier += usize::from(is_earlier);
            free -= usize::from(!is_earlier);
        }
        if earlier == left {
            order.iter_mut().zip(&keys[..left]).for_each(|(point, &key)| *point = key as u32);
            break;
        }
        left = earlier;
    }
    Ok(&order[..count])
}

/// The most memory that [`rounds`] takes.
pub(super) fn layout(used: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<u32>(used)?;
    arena.list::<u64>(used).map(drop)
}

/// Moves the distinct points to the front, along the curve, and counts them.
///
/// A key has its point in the low half. Points that share a cell of the curve's grid are sorted
/// again on a grid of their own, so no cluster is too tight. The high half of the first key of
/// each run that is still to be sorted holds the run's length.
fn sort_distinct(keys: &mut [u64], points: &[DVec2], names: &mut [u32]) -> usize {
    let (mut start, mut length, mut count) = (0, keys.len(), 0);
    while start < keys.len() {
        let run = &mut keys[start..start + length];
        if length == 1 || !sort_run(run, points) {
            let first = run.iter().fold(u32::MAX, |first, &key| first.min(key as u32));
            run.iter().for_each(|&key| names[key as u32 as usize] = first);
            keys[count] = first.into();
            (start, count) = (start + length, count + 1);
        }
        length = keys.get(start).map_or(0, |key| (key >> 32) as usize);
    }
    count
}

/// Sorts points by their cells and marks the runs, unless the points are all equal.
fn sort_run(keys: &mut [u64], points: &[DVec2]) -> bool {
    let point = |key: u64| points[key as u32 as usize];
    let (low, high) = crate::polygon::extent(keys.iter().map(|&key| point(key)));
    if low == high {
        return false;
    }
    let strides = ((keys.len().ilog2() / 2 + 4) / STRIDE).min(5);
    let scale = f64::from((1 << (STRIDE * strides)) - 1) / (high - low).max_element();
    for key in &mut *keys {
        let [x, y] = ((point(*key) - low) * scale).to_array().map(|cell| cell as u32);
        *key = u64::from(hilbert(x, y, strides)) << 32 | u64::from(*key as u32);
    }
    keys.sort_unstable();
    for run in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
        run[0] = (run.len() as u64) << 32 | u64::from(run[0] as u32);
    }
    true
}

/// How far along a Hilbert curve a cell is.
#[inline(always)]
fn hilbert(x: u32, y: u32, strides: u32) -> u32 {
    let (mut distance, mut pose) = (0, 0);
    for level in (0..strides).rev().map(|stride| STRIDE * stride) {
        let step = STEPS[(pose << 6 | (x >> level & 7) << 3 | y >> level & 7) as usize];
        (distance, pose) = (distance << 6 | u32::from(step >> 2), u32::from(step & 3));
    }
    distance
}

/// The levels of the curve that one of the [`STEPS`] goes down.
const STRIDE: u32 = 3;

/// For each of the curve's four poses and each of 8 x 8 cells, its rank above its own pose.
static STEPS: [u8; 256] = {
    // Two bits for each pose and each quadrant.
    const RANKS: u32 = 0x361e_9cb4;
    const POSES: u32 = 0x8fe6_5831;
    let (mut steps, mut index) = ([0; 256], 0);
    while index < 256 {
        let (mut rank, mut pose, mut level) = (0, index >> 6, STRIDE);
        while level > 0 {
            level -= 1;
            let entry = 8 * pose + 4 * (index >> (level + STRIDE) & 1) + 2 * (index >> level & 1);
            (rank, pose) = (rank << 2 | RANKS >> entry & 3, POSES >> entry & 3);
        }
        steps[index as usize] = (rank << 2 | pose) as u8;
        index += 1;
    }
    steps
};
