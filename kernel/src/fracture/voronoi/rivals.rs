//! The sites near a cell's own, in `f32` lanes, to find the one that cuts a corner off.
//!
//! With the cell's site as the origin, the site `q` takes the points `v` that have a score
//! `v . 2q / |q|^2` above 1. The highest score belongs to the first plane on the way out to `v`,
//! which is a face of the finished cell, so no cut is wasted and nothing is sorted.

use super::grid::Block;
use crate::math::sqrt;
use crate::memory::Arena;
use crate::{NONE, Result};
use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::DVec3;

/// A rival's number takes the place of the lowest byte of its score.
pub(super) const MAX_RIVALS: usize = 256;
/// An offset so large that its score is always about 0.
const FAR: f32 = 1e9;

pub(super) struct Rivals<'a> {
    /// `2q / |q|^2`, a row for each axis.
    rows: [&'a mut [f32]; 3],
    sites: &'a [u32],
    /// Where the block of sites ends, from the cell's site.
    borders: [DVec3; 2],
    scale: f64,
    /// How far rounding can move a score, for each unit of distance.
    rounding: f32,
}

/// What the rivals say about a corner.
pub(super) struct Verdict {
    /// The rival with the highest score, if that may be above 1.
    pub suspect: Option<usize>,
    /// Whether every site that could take the corner is a rival.
    pub is_complete: bool,
}

impl<'a> Rivals<'a> {
    /// `scale` brings the distance to every corner below 1.
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        block: &Block<'_>,
        (own, centre): (u32, DVec3),
        scale: f64,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let lanes = block.len().next_multiple_of(8);
        let (x, rest) = arena.filled(3 * lanes, FAR)?.split_at_mut(lanes);
        let (y, z) = rest.split_at_mut(lanes);
        let (sites, mut at) = (arena.filled(lanes, NONE)?, 0);
        for run in &block.runs {
            for site in *run {
                let offset = (site.position - centre) * scale;
                x[at] = if site.index == own { FAR } else { offset.x as f32 };
                (y[at], z[at], sites[at]) = (offset.y as f32, offset.z as f32, site.index);
                at += 1;
            }
        }
        let borders = [block.bounds.min.0 - centre, block.bounds.max.0 - centre];
        let mut rivals = Self { rows: [x, y, z], sites, borders, scale, rounding: 0.0 };
        rivals.invert(simd);
        Ok(rivals)
    }

    #[inline(always)]
    fn invert<S: Simd>(&mut self, simd: S) {
        let [x, y, z] = self.rows.each_mut().map(|row| row.as_chunks_mut::<8>().0);
        let mut largest = f32x8::splat(simd, 0.0);
        for ((x, y), z) in x.iter_mut().zip(y).zip(z) {
            let load = |row: &[f32; 8]| f32x8::load_array_ref(simd, row).max(-FAR).min(FAR);
            let (qx, qy, qz) = (load(x), load(y), load(z));
            let factor = f32x8::splat(simd, 2.0) / (qx * qx + qy * qy + qz * qz).max(1e-36);
            largest = largest.max(factor);
            (*x, *y, *z) = (*(qx * factor), *(qy * factor), *(qz * factor));
        }
        self.rounding = 1e-6 * sqrt(f64::from(2.0 * largest.reduce_max())) as f32;
    }

    /// Judges the corner at `offset` from the cell's site.
    #[inline(always)]
    pub fn judge<S: Simd>(&self, simd: S, offset: DVec3) -> Verdict {
        let v = (offset * self.scale).to_array().map(|c| c as f32);
        let [x, y, z] = self.rows.each_ref().map(|row| row.as_chunks::<8>().0);
        let mut numbers = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let mut best = i32x8::splat(simd, 0);
        for ((x, y), z) in x.iter().zip(y).zip(z) {
            let load = |row: &[f32; 8]| f32x8::load_array_ref(simd, row);
            let score = load(x) * v[0] + load(y) * v[1] + load(z) * v[2];
            // Positive floats are ordered as their bits are.
            best = best.max(score.bitcast::<i32x8<S>>() & !0xff | numbers);
            numbers += 8;
        }
        let best = best.reduce_max();
        let doubt = 1e-4 + self.rounding * (v[0].abs() + v[1].abs() + v[2].abs());
        let room = (offset - self.borders[0]).min(self.borders[1] - offset).min_element();
        Verdict {
            suspect: (f32::from_bits(best as u32) > 1.0 - doubt).then_some(best as usize & 0xff),
            is_complete: room > 0.0 && room * room > 1.001 * offset.length_squared(),
        }
    }

    /// The site of a rival, unless the number stands for padding.
    #[inline(always)]
    pub fn site(&self, rival: usize) -> Option<u32> {
        self.sites.get(rival).copied().filter(|&site| site != NONE)
    }

    /// Drops a rival whose plane has been used.
    #[inline(always)]
    pub fn retire(&mut self, rival: usize) {
        self.rows.iter_mut().for_each(|row| row[rival] = 0.0);
    }
}
