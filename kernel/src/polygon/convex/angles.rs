//! The quick order of a small polygon: by rounded angles, with no branch on the data.

use super::exact::heapsort;
use crate::polygon::plane::Flat;
use crate::view::MAX_COORDINATE;
use crate::view::simd::HAS_LANES;
use fearless_simd::{f32x8, i32x8, prelude::*, u64x4};
use glam::Vec2;

/// The most points that are ordered here.
pub(super) const SMALL: usize = 16;
/// The bits in which pseudo-angles differ.
const FRACTION: u32 = 0x7f_ffff;
/// Its rounding covers an offset's underflow, even if the host flushes that to zero.
const LEAST_TRAVEL: f32 = 1e-30;

/// Rises from 4 to 8 as a direction turns anticlockwise from +x.
#[inline(always)]
pub(super) fn pseudo_angle(x: f32, y: f32) -> f32 {
    6.0 - (1.0 + x / (x.abs() + y.abs())).copysign(y)
}

/// A small polygon's points less its first, rounded. Any numbers may follow them.
pub(super) struct Offsets([Vec2; SMALL]);

impl Offsets {
    /// `None` if the points may be out of range.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(flat: &Flat<'_>) -> Option<Self> {
        let (origin, mut offsets) = (flat.get(0), [Vec2::ZERO; SMALL]);
        for (index, offset) in offsets[..flat.len().min(SMALL)].iter_mut().enumerate().skip(1) {
            *offset = (flat.get(index) - origin).as_vec2();
        }
        (origin.abs().element_sum() <= MAX_COORDINATE / 2.0).then_some(Self(offsets))
    }

    /// The same bits with no loop, where other points follow the polygon's.
    #[inline(always)]
    pub fn of_packed<S: Simd>(simd: S, points: &[[f32; 2]; SMALL]) -> Self {
        let origin: f32x8<S> = u64x4::splat(simd, bytemuck::cast(points[0])).bitcast();
        let mut offsets: [[f32; 8]; 4] = bytemuck::cast(*points);
        for four in &mut offsets {
            *four = (f32x8::load_array_ref(simd, four) - origin).into();
        }
        Self(bytemuck::cast(offsets))
    }

    /// Fills `order`, and tells whether the first `size` points, from 3 up, clearly turn left in
    /// it, once around.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn order_if_convex(&self, simd: impl Simd, size: usize, order: &mut [u32; SMALL]) -> bool {
        let (Self(offsets), size) = (self, size.min(SMALL));
        // Any inner point gives the same order as the centroid, and this one needs no pass.
        let centre = (offsets[1] + offsets[2]) * (1.0 / 3.0);
        if HAS_LANES {
            let mut sorted = SortedKeys::new(simd);
            for &key in &keys(simd, offsets, centre)[..size] {
                sorted.insert(key);
            }
            *order = sorted.low_bits();
        } else {
            for (index, (key, &offset)) in (0..).zip(order[..size].iter_mut().zip(offsets)) {
                let angle = pseudo_angle(offset.x - centre.x, offset.y - centre.y);
                *key = (angle.to_bits() & FRACTION) << SMALL.ilog2() | index;
            }
            heapsort(&mut order[..size], &|a, b| a < b);
            order.iter_mut().for_each(|key| *key %= SMALL as u32);
        }
        turns_left_once(offsets, &order[..size])
    }
}

/// For each point, its [`pseudo_angle`] above its index.
#[inline(always)]
fn keys<S: Simd>(simd: S, offsets: &[Vec2; SMALL], centre: Vec2) -> [i32; SMALL] {
    let halves: &[[[f32; 8]; 2]; 2] = bytemuck::cast_ref(offsets);
    let mut keys = [[0; 8]; 2];
    for (half, [a, b]) in halves.iter().enumerate() {
        let (x, y) = f32x8::load_array_ref(simd, a).deinterleave(f32x8::load_array_ref(simd, b));
        let (x, y) = (x - centre.x, y - centre.y);
        let angles: i32x8<S> = (6.0 - (1.0 + x / (x.abs() + y.abs())).copysign(y)).bitcast();
        let indices = i32x8::from_fn(simd, |lane| (8 * half + lane) as i32);
        keys[half] = ((angles & FRACTION as i32) << SMALL.ilog2() | indices).into();
    }
    bytemuck::cast(keys)
}

/// Whether each turn is further left than rounding could make it, and they add up to one lap.
///
/// An offset is out by half an ulp of the polygon's width at most, which leaves a turn out by 28
/// ulps of its width times its height. Overflow and NaN fail the test.
#[inline(always)]
fn turns_left_once(offsets: &[Vec2; SMALL], order: &[u32]) -> bool {
    let at = |index: u32| offsets[index as usize % SMALL];
    // In this unit, the outcome does not depend on the polygon's scale.
    let gain = offsets[1].abs().max_element().recip();
    let mut from = at(order[order.len() - 1]);
    let mut before = (from - at(order[order.len() - 2])) * gain;
    let (mut least_turn, mut travel) = (f32::MAX, Vec2::splat(LEAST_TRAVEL * (1.0 + gain)));
    let mut leftwards = u32::from(before.x.is_sign_negative());
    for &index in order {
        let side = (at(index) - from) * gain;
        let turn = before.perp_dot(side);
        least_turn = if least_turn < turn { least_turn } else { turn };
        travel += side.abs();
        leftwards = 2 * leftwards + u32::from(side.x.is_sign_negative());
        (from, before) = (at(index), side);
    }
    // A loop travels at least twice its width and its height.
    let error = 2.0 * travel.x * travel.y * (4.0 * f32::EPSILON) + 8.0 * f32::MIN_POSITIVE;
    (least_turn > error) & (leftwards >> 1 & !leftwards).is_power_of_two()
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
