//! Eight points or boxes at a time, in `f32`.

use super::WIDTH;
use core::ops::{Add, Mul, Sub};
use fearless_simd::{f32x8, mask32x8, prelude::*};

/// Eight points or vectors, as their x, y and z.
#[derive(Clone, Copy)]
pub(crate) struct Triple<S: Simd>(pub [f32x8<S>; 3]);

/// Makes a [`Triple`] from an expression for each axis. A closure might not be inlined.
macro_rules! each_axis {
    ($axis:ident => $value:expr) => {
        Triple([
            {
                let $axis = 0;
                $value
            },
            {
                let $axis = 1;
                $value
            },
            {
                let $axis = 2;
                $value
            },
        ])
    };
}
pub(super) use each_axis;

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub fn splat(simd: S, point: [f32; 3]) -> Self {
        each_axis!(k => f32x8::splat(simd, point[k]))
    }

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> f32x8<S> {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn cross(self, Self(other): Self) -> Self {
        each_axis!(k => {
            let (i, j) = ((k + 1) % 3, (k + 2) % 3);
            self.0[i] * other[j] - self.0[j] * other[i]
        })
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        each_axis!(k => self.0[k].abs())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        each_axis!(k => self.0[k].min(other.0[k]))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        each_axis!(k => self.0[k].max(other.0[k]))
    }

    /// The size of the largest component.
    #[inline(always)]
    pub fn largest(self) -> f32x8<S> {
        let [x, y, z] = self.abs().0;
        x.max(y).max(z)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [f32; 3] {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]]
    }
}

impl<S: Simd> Add for Triple<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each_axis!(k => self.0[k] + other.0[k])
    }
}

impl<S: Simd> Sub for Triple<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each_axis!(k => self.0[k] - other.0[k])
    }
}

impl<S: Simd> Mul<f32x8<S>> for Triple<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x8<S>) -> Self {
        each_axis!(k => self.0[k] * factor)
    }
}

impl<S: Simd> Mul for Triple<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        each_axis!(k => self.0[k] * other.0[k])
    }
}

/// Eight boxes in local space.
#[derive(Clone, Copy)]
pub(crate) struct Boxes<S: Simd> {
    pub min: Triple<S>,
    pub max: Triple<S>,
}

impl<S: Simd> Boxes<S> {
    /// The lanes whose box is not empty.
    #[inline(always)]
    pub fn are_used(&self) -> mask32x8<S> {
        self.min.0[0].simd_le(self.max.0[0])
    }

    /// [`are_used`](Self::are_used) as bits.
    #[inline(always)]
    pub fn used(&self) -> u32 {
        self.are_used().to_bitmask() as u32
    }

    /// The lanes whose box is clear of the box from `min` to `max`.
    #[inline(always)]
    pub fn apart(&self, min: [f32; 3], max: [f32; 3]) -> u32 {
        let (Triple(low), Triple(high)) = (self.min, self.max);
        let x = low[0].simd_gt(max[0]) | high[0].simd_lt(min[0]);
        let y = low[1].simd_gt(max[1]) | high[1].simd_lt(min[1]);
        let z = low[2].simd_gt(max[2]) | high[2].simd_lt(min[2]);
        (x | y | z).to_bitmask() as u32
    }

    /// The square of `gain` times the distance from each box to the box from `min` to `max`.
    #[inline(always)]
    pub fn gaps(&self, simd: S, min: [f32; 3], max: [f32; 3], gain: f32) -> f32x8<S> {
        let gap = (self.min - Triple::splat(simd, max)).max(Triple::splat(simd, min) - self.max);
        let gap = gap.max(Triple::splat(simd, [0.0; 3])) * f32x8::splat(simd, gain);
        gap.dot(gap)
    }

    /// The lowest and highest corner of one box.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> ([f32; 3], [f32; 3]) {
        (self.min.lane(lane), self.max.lane(lane))
    }
}

/// The lanes whose bits are set in `mask`, lowest first.
#[inline(always)]
pub(crate) fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % WIDTH);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The lane of `mask` with the least of `distances`. It must have one, and none may be NaN.
#[inline(always)]
pub(crate) fn nearest_lane<S: Simd>(simd: S, distances: f32x8<S>, mask: u32) -> usize {
    let far = f32x8::splat(simd, f32::INFINITY);
    let least = mask32x8::from_bitmask(simd, mask.into()).select(distances, far).reduce_min();
    (distances.simd_eq(least).to_bitmask() as u32 & mask).trailing_zeros() as usize % WIDTH
}
