//! The quick order of a small polygon: by rounded angles, with no branch on the data.

use super::Flat;
use crate::math::predicates::orient2d;
use crate::view::MAX_COORDINATE;
use crate::view::simd::HAS_LANES;
use glam::DVec2;

/// The most points that are ordered here.
pub(super) const SMALL: usize = 16;

/// Rises from 4 to 8 as a direction turns anticlockwise from +x.
#[inline(always)]
pub(super) fn pseudo_angle(x: f32, y: f32) -> f32 {
    6.0 - (1.0 + x / (x.abs() + y.abs())).copysign(y)
}

/// Fills `order`, and tells whether the points turn strictly left in it, once around.
#[inline(always)]
pub(super) fn order_if_strictly_convex(flat: &Flat<'_>, order: &mut [u32; SMALL]) -> bool {
    let size = flat.points.len().min(SMALL);
    let (mut xs, mut ys, mut sum) = ([0.0; SMALL], [0.0; SMALL], DVec2::ZERO);
    for index in 0..size {
        let point = flat.get(index as u32);
        (xs[index], ys[index]) = point.into();
        sum += point;
    }
    let centroid = sum / size as f64;
    let lanes = if HAS_LANES { SMALL } else { size };
    let (mut keys, mut ranks) = ([0; SMALL], [0u32; SMALL]);
    for lane in 0..lanes {
        let angle = pseudo_angle((xs[lane] - centroid.x) as f32, (ys[lane] - centroid.y) as f32);
        keys[lane] = ((angle.to_bits() & 0x7f_ffff) * SMALL as u32) as i32 | lane as i32;
    }
    for &key in &keys[..size] {
        (0..lanes).for_each(|lane| ranks[lane] += u32::from(key < keys[lane]));
    }
    for index in 0..size {
        order[ranks[index] as usize % SMALL] = index as u32;
    }
    let at = |index: u32| DVec2::new(xs[index as usize % SMALL], ys[index as usize % SMALL]);
    let (mut a, mut b) = (at(order[size - 2]), at(order[size - 1]));
    let (mut turns_left, mut laps) = (centroid.abs().element_sum() <= MAX_COORDINATE, 0);
    for &index in &order[..size] {
        let c = at(index);
        turns_left &= orient2d(a, b, c) > 0.0;
        laps += u32::from((a.x < b.x) & (c.x <= b.x));
        (a, b) = (b, c);
    }
    turns_left && laps == 1
}
