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
    let levels = (keys.len().ilog2() / 2 + 3).min(16);
    let scale = f64::from((1 << levels) - 1) / (high - low).max_element();
    for key in &mut *keys {
        let [x, y] = ((point(*key) - low) * scale).to_array().map(|cell| cell as u32);
        *key = u64::from(hilbert(x, y, levels)) << 32 | u64::from(*key as u32);
    }
    keys.sort_unstable();
    for run in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
        run[0] = (run.len() as u64) << 32 | u64::from(run[0] as u32);
    }
    true
}

/// How far along a Hilbert curve of so many `levels` a cell is.
#[inline(always)]
fn hilbert(x: u32, y: u32, levels: u32) -> u32 {
    // Two bits for each of the curve's four poses and each quadrant: its rank, and its own pose.
    const RANKS: u32 = 0x361e_9cb4;
    const POSES: u32 = 0x8fe6_5831;
    let (mut distance, mut pose) = (0, 0);
    for level in (0..levels).rev() {
        let entry = 8 * pose + 4 * (x >> level & 1) + 2 * (y >> level & 1);
        distance = distance << 2 | RANKS >> entry & 3;
        pose = POSES >> entry & 3;
    }
    distance
}
