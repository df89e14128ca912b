//! The quality build: of the planes between bins on each axis, split at the one that leaves the
//! least surface area for each leaf.

use super::group::Splitter;
use crate::Result;
use crate::bvh::WIDTH;
use crate::memory::{Arena, List};
use crate::view::simd::vectorised;
use core::ops::Range;
use fearless_simd::{f32x4, f32x8, i32x4, prelude::*};

/// An element's box as its lowest corner and its negated highest, so that one minimum unites two.
/// The fourth number holds the element's index, as the bits of a float between 2 and 2^33.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Item([f32; 8]);

const INDEX_BIAS: u32 = 2f32.to_bits();

impl Item {
    fn element(&self) -> u32 {
        self.0[3].to_bits() - INDEX_BIAS
    }

    /// Twice the centre.
    #[inline(always)]
    fn centre<S: Simd>(&self, simd: S) -> f32x4<S> {
        f32x4::from_slice(simd, &self.0[..4]) - f32x4::from_slice(simd, &self.0[4..])
    }

    #[inline(always)]
    fn centre_on(&self, axis: usize) -> f32 {
        self.0[axis % 4] - self.0[axis % 4 + 4]
    }
}

pub(super) struct ByArea<'a>(List<'a, Item>);

impl<'a> ByArea<'a> {
    pub fn new(count: usize, arena: &mut Arena<'a>) -> Result<Self> {
        arena.list(count).map(Self)
    }

    pub fn load(&mut self, boxes: impl Iterator<Item = [[f32; 3]; 2]>) {
        self.0.extend(boxes.zip(INDEX_BIAS..).map(|([[a, b, c], [x, y, z]], index)| {
            let index = f32::from_bits(index);
            Item([a, b, c, index, -x, -y, -z, index])
        }));
    }
}

impl Splitter for ByArea<'_> {
    fn split(&mut self, run: Range<usize>) -> usize {
        let items = &mut self.0[run.clone()];
        let before = vectorised!(simd => match items.len() {
            ..64 => split::<_, 8>(simd, items),
            _ => split::<_, 16>(simd, items),
        });
        run.start + before.unwrap_or(run.len() / 2)
    }

    fn element(&self, slot: usize) -> u32 {
        self.0[slot].element()
    }

    fn line_up(&mut self, run: Range<usize>) {
        let items = &mut self.0[run];
        let size = vectorised!(simd => centre_range(simd, items).1.to_array());
        let axis = glam::Vec3::from_slice(&size).max_position();
        items.sort_unstable_by(|a, b| {
            a.centre_on(axis).total_cmp(&b.centre_on(axis)).then(a.element().cmp(&b.element()))
        });
    }
}

/// Partitions `items` at the best plane, and counts those before it. `None` if no plane parts them.
#[inline(always)]
fn split<S: Simd, const BINS: usize>(simd: S, items: &mut [Item]) -> Option<usize> {
    let (low, size) = centre_range(simd, items);
    let per_unit = f32x4::splat(simd, BINS as f32 - 0.01) / size.max(1e-30);
    let mut bins = [[f32x8::splat(simd, f32::INFINITY); BINS]; 3];
    let mut counts = [[0; 4]; BINS];
    for item in items.iter() {
        let places: i32x4<S> = ((item.centre(simd) - low) * per_unit).to_int();
        for axis in 0..3 {
            let bin = places[axis] as usize % BINS;
            bins[axis][bin] = bins[axis][bin].min(f32x8::load_array_ref(simd, &item.0));
            counts[bin][axis] += 1;
        }
    }
    let (axis, plane) = best_plane(simd, &bins, &counts)?;
    let (low, per_unit) = (low[axis], per_unit[axis]);
    let mut before = 0;
    for index in 0..items.len() {
        let is_before = (items[index].centre_on(axis) - low) * per_unit < plane as f32;
        items.swap(before, index);
        before += usize::from(is_before);
    }
    Some(before)
}

/// The lowest of the doubled centres, and how far they reach from it.
#[inline(always)]
fn centre_range<S: Simd>(simd: S, items: &[Item]) -> (f32x4<S>, f32x4<S>) {
    let (mut low, mut high) = (items[0].centre(simd), items[0].centre(simd));
    for item in items {
        (low, high) = (low.min(item.centre(simd)), high.max(item.centre(simd)));
    }
    (low, high - low)
}

/// The axis, and the first bin after the plane. The three axes are swept at once, one to a lane.
#[inline(always)]
fn best_plane<S: Simd, const BINS: usize>(
    simd: S,
    bins: &[[f32x8<S>; BINS]; 3],
    counts: &[[i32; 4]; BINS],
) -> Option<(usize, usize)> {
    let mut costs_after = [f32x4::splat(simd, 0.0); BINS];
    let mut side = Side::new(simd);
    for plane in (1..BINS).rev() {
        costs_after[plane] = side.add(simd, bins, counts, plane);
    }
    let (mut least, mut planes) = (f32x4::splat(simd, f32::INFINITY), i32x4::splat(simd, 0));
    side = Side::new(simd);
    for (plane, &after) in costs_after.iter().enumerate().skip(1) {
        // The cost of an empty side is NaN, and so is never the least.
        let cost = side.add(simd, bins, counts, plane - 1) + after;
        let is_less = cost.simd_lt(least);
        least = is_less.select(cost, least);
        planes = is_less.select(i32x4::splat(simd, plane as i32), planes);
    }
    let axis = glam::Vec3::from_slice(least.as_slice()).min_position();
    (planes[axis] != 0).then_some((axis, planes[axis] as usize))
}

/// What lies on one side of a plane, for each axis.
struct Side<S: Simd> {
    boxes: [f32x8<S>; 3],
    counts: i32x4<S>,
}

impl<S: Simd> Side<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { boxes: [f32x8::splat(simd, f32::INFINITY); 3], counts: i32x4::splat(simd, 0) }
    }

    /// Takes in a bin, and returns the side's area times its number of leaves.
    #[inline(always)]
    fn add<const BINS: usize>(
        &mut self,
        simd: S,
        bins: &[[f32x8<S>; BINS]; 3],
        counts: &[[i32; 4]; BINS],
        bin: usize,
    ) -> f32x4<S> {
        let mut sizes = [f32x4::splat(simd, 0.0); 3];
        for axis in 0..3 {
            self.boxes[axis] = self.boxes[axis].min(bins[axis][bin]);
            let (min, negated_max) = self.boxes[axis].split();
            sizes[axis] = min + negated_max;
        }
        self.counts += i32x4::simd_from(simd, counts[bin]);
        let [a, b, c] = sizes;
        let (ac, bb) = (a.zip_low(c), b.zip_low(b));
        let (x, y, z) = (ac.zip_low(bb), ac.zip_high(bb), a.zip_high(c).zip_low(b.zip_high(b)));
        // The squared length keeps elements along a line, which have no area, from tying.
        let length = x + y + z;
        let area = x * y + y * z + z * x + length * length * (1.0 / 1024.0);
        area * ((self.counts + (WIDTH as i32 - 1)) >> WIDTH.ilog2()).to_float::<f32x4<S>>()
    }
}
