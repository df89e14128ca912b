//! The fast build: sort along a Morton curve, and split where the codes first differ.

use super::group::Splitter;
use crate::Result;
use crate::memory::{Arena, List};
use core::ops::Range;
use glam::Vec3;

/// The bits of each coordinate in a code, and of each digit of the sort.
const BITS: u32 = 10;
const CELLS: usize = 1 << BITS;
/// Below this many keys, counting digits costs more than comparing.
const RADIX_FROM: usize = 512;

pub(super) struct ByMorton<'a> {
    /// Twice the centre of each element.
    centres: List<'a, [f32; 3]>,
    /// For each slot, a code above an element's index.
    keys: &'a mut [u64],
    spare: &'a mut [u64],
    counts: &'a mut [[u32; CELLS]],
}

impl<'a> ByMorton<'a> {
    pub fn new(count: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let uses_radix = usize::from(count >= RADIX_FROM);
        Ok(Self {
            keys: arena.mapped(count, |element| element as u64)?,
            spare: arena.zeroed(uses_radix * count)?,
            centres: arena.list(count)?,
            counts: arena.zeroed(uses_radix * 3)?,
        })
    }

    pub fn load(&mut self, boxes: impl Iterator<Item = [[f32; 3]; 2]>) {
        self.centres.extend(boxes.map(|[min, max]| (Vec3::from(min) + Vec3::from(max)).into()));
    }

    /// The bits in which the first and last code of a sorted run differ.
    fn difference(&self, run: &Range<usize>) -> u64 {
        (self.keys[run.start] ^ self.keys[run.end - 1]) >> 32
    }

    /// Gives a run new codes, on a grid of cubes that fits it alone, and sorts it.
    fn sort(&mut self, run: Range<usize>) {
        let keys = &mut self.keys[run];
        let centre = |key: u64| Vec3::from(self.centres[key as u32 as usize]);
        let (min, max) = keys.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &key| {
            (min.min(centre(key)), max.max(centre(key)))
        });
        let cells_per_unit = (CELLS as f32 - 0.5) / (max - min).max_element();
        if !cells_per_unit.is_finite() {
            return;
        }
        for key in keys.iter_mut() {
            let cell = (centre(*key) - min) * cells_per_unit;
            let code = spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z);
            *key = u64::from(code) << 32 | u64::from(*key as u32);
        }
        match keys.len() {
            ..RADIX_FROM => keys.sort_unstable(),
            count => radix_sort(keys, &mut self.spare[..count], self.counts),
        }
    }
}

impl Splitter for ByMorton<'_> {
    fn split(&mut self, run: Range<usize>) -> usize {
        // At the start, and wherever a whole run falls in one cell, a finer grid is needed.
        if self.difference(&run) == 0 {
            self.sort(run.clone());
        }
        match self.difference(&run).checked_ilog2() {
            Some(bit) => {
                run.start + self.keys[run].partition_point(|key| key >> (32 + bit) & 1 == 0)
            }
            None => run.start.midpoint(run.end),
        }
    }

    fn element(&self, slot: usize) -> u32 {
        self.keys[slot] as u32
    }

    fn line_up(&mut self, run: Range<usize>) {
        self.sort(run);
    }
}

/// The bits of a cell's number, with two zeros after each.
#[inline]
fn spread(cell: f32) -> u32 {
    static SPREAD: [u32; CELLS] = {
        let (mut table, mut cell) = ([0; CELLS], 1);
        while cell < CELLS {
            table[cell] = table[cell >> 1] << 3 | cell as u32 & 1;
            cell += 1;
        }
        table
    };
    SPREAD[cell as i32 as usize % CELLS]
}

fn radix_sort(keys: &mut [u64], spare: &mut [u64], counts: &mut [[u32; CELLS]]) {
    let digit = |key: u64, place: usize| (key >> (32 + BITS as usize * place)) as usize % CELLS;
    let counts = &mut counts[..3];
    counts.as_flattened_mut().fill(0);
    for (&key, copy) in keys.iter().zip(&mut *spare) {
        (0..3).for_each(|place| counts[place][digit(key, place)] += 1);
        *copy = key;
    }
    // Three passes that start from the copy end in `keys`.
    let (mut from, mut to) = (spare, keys);
    for (place, starts) in counts.iter_mut().enumerate() {
        starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
        for &key in from.iter() {
            let start = &mut starts[digit(key, place)];
            to[*start as usize] = key;
            *start += 1;
        }
        (from, to) = (to, from);
    }
}
