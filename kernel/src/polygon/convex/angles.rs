//! The quick order of a small polygon: by rounded angles, with no branch on the data.

use super::exact::heapsort;
use crate::math::predicates::turn;
use crate::polygon::plane::Flat;
use crate::view::MAX_COORDINATE;
use crate::view::simd::HAS_LANES;
use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use glam::DVec2;

/// The most points that are ordered here.
pub(super) const SMALL: usize = 16;

/// Rises from 4 to 8 as a direction turns anticlockwise from +x.
#[inline(always)]
pub(super) fn pseudo_angle(x: f32, y: f32) -> f32 {
    6.0 - (1.0 + x / (x.abs() + y.abs())).copysign(y)
}

/// Fills `order`, and tells whether the points turn strictly left in it, once around.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn order_if_strictly_convex<S: Simd>(
    simd: S,
    flat: &Flat<'_>,
    order: &mut [u32; SMALL],
) -> bool {
    let (size, mut points) = (flat.len().min(SMALL), [DVec2::ZERO; SMALL]);
    // Any inner point gives the same order as the centroid, and this one needs no pass.
    let centre = (flat.get(0) + flat.get(1) + flat.get(2)) * (1.0 / 3.0);
    let mut keys = SortedKeys::new(simd);
    let mut reach = DVec2::ZERO;
    for (index, point) in points[..size].iter_mut().enumerate() {
        *point = flat.get(index);
        reach += point.abs();
        let offset = (*point - centre).as_vec2();
        let angle = pseudo_angle(offset.x, offset.y).to_bits() & 0x7f_ffff;
        let key = (angle * SMALL as u32) | index as u32;
        if HAS_LANES { keys.insert(key as i32) } else { order[index] = key }
    }
    if HAS_LANES {
        *order = keys.low_bits();
    } else {
        heapsort(&mut order[..size], &|a, b| a < b);
        order.iter_mut().for_each(|key| *key %= SMALL as u32);
    }
    let at = |index: u32| points[index as usize % SMALL];
    let (mut a, mut b) = (at(order[size - 2]), at(order[size - 1]));
    let (mut turns_left, mut laps) = (reach.element_sum() <= MAX_COORDINATE, 0);
    for &index in &order[..size] {
        let c = at(index);
        turns_left &= turn(a, b, c) > 0.0;
        laps += u32::from((a.x < b.x) & (c.x <= b.x));
        (a, b) = (b, c);
    }
    turns_left && laps == 1
}

/// An insertion sort that stays in registers: the keys of even rank, and those of odd rank.
struct SortedKeys<S: Simd> {
    even: i32x8<S>,
    odd: i32x8<S>,
    /// Clears the first lane, below which there is no key.
    floor: i32x8<S>,
}

impl<S: Simd> SortedKeys<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = i32x8::splat(simd, i32::MAX);
        Self {
            even: none,
            odd: none,
            floor: i32x8::from_slice(simd, &[0, !0, !0, !0, !0, !0, !0, !0]),
        }
    }

    /// Each rank keeps its key, takes the new one, or takes the one from the rank below.
    #[inline(always)]
    fn insert(&mut self, key: i32) {
        let (key, below) =
            (i32x8::splat(self.even.simd, key), self.odd.rotate_elements_right::<1>());
        self.odd = self.odd.min(key).max(self.even);
        self.even = self.even.min(key).max(below & self.floor);
    }

    #[inline(always)]
    fn low_bits(&self) -> [u32; SMALL] {
        let (low, high) = self.even.interleave(self.odd);
        let mask = i32x8::splat(low.simd, SMALL as i32 - 1);
        bytemuck::cast::<[[i32; 8]; 2], _>([(low & mask).into(), (high & mask).into()])
    }
}
