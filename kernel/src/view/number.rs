//! The arithmetic that one number and a vector of them share, so that each batch is written once.

use super::{Coords, CoordsMut, Real};
use core::marker::PhantomData;
use core::ops::{Add, Div, Mul};
use fearless_simd::prelude::*;

/// A way to compute with numbers: one at a time, or in lanes. Both round alike.
pub(super) trait Numbers: Copy {
    /// How many numbers a value holds.
    const LEN: usize;
    type Real: Real;
    type Value: Copy
        + Add<Output = Self::Value>
        + Mul<Output = Self::Value>
        + Div<Output = Self::Value>;

    fn splat(self, value: f64) -> Self::Value;
    fn gather(self, lane: impl Fn(usize) -> Self::Real) -> Self::Value;
    fn lanes(value: &Self::Value) -> &[Self::Real];
    fn sqrt(value: Self::Value) -> Self::Value;
    /// `then` where `a < b`, and `otherwise` elsewhere, NaN included.
    fn if_less(
        a: Self::Value,
        b: Self::Value,
        then: Self::Value,
        otherwise: Self::Value,
    ) -> Self::Value;
    /// Whether every lane of `value` is strictly between those of `low` and `high`.
    fn is_between(value: Self::Value, low: Self::Value, high: Self::Value) -> bool;

    /// The lower of the two, or `so_far` if `value` is NaN.
    #[inline(always)]
    fn lower(value: Self::Value, so_far: Self::Value) -> Self::Value {
        Self::if_less(value, so_far, value, so_far)
    }

    /// The higher of the two, or `so_far` if `value` is NaN.
    #[inline(always)]
    fn higher(value: Self::Value, so_far: Self::Value) -> Self::Value {
        Self::if_less(so_far, value, value, so_far)
    }

    /// The x, y and z of the `LEN` elements from `first` on, which are stored as `T`.
    #[inline(always)]
    fn read<T: Real>(self, from: &Coords<'_>, first: usize) -> [Self::Value; 3] {
        let group = from.range(first..first + Self::LEN);
        let at = |lane: usize, k: usize| Self::Real::rounded(group.stored::<T>(lane)[k].into());
        [self.gather(|i| at(i, 0)), self.gather(|i| at(i, 1)), self.gather(|i| at(i, 2))]
    }

    /// The counterpart of [`read`](Self::read).
    #[inline(always)]
    fn write<T: Real>(to: &mut CoordsMut<'_>, first: usize, [x, y, z]: &[Self::Value; 3]) {
        let mut group = to.reborrow().range(first..first + Self::LEN);
        for lane in 0..Self::LEN {
            group.store(lane, [x, y, z].map(|value| T::rounded(Self::lanes(value)[lane].into())));
        }
    }
}

/// One `T` at a time.
#[derive(Clone, Copy)]
pub(super) struct Single<T>(pub PhantomData<T>);

impl<T: Real> Numbers for Single<T> {
    const LEN: usize = 1;
    type Real = T;
    type Value = T;

    #[inline(always)]
    fn gather(self, lane: impl Fn(usize) -> T) -> T {
        lane(0)
    }

    #[inline(always)]
    fn lanes(value: &T) -> &[T] {
        core::slice::from_ref(value)
    }

    #[inline(always)]
    fn splat(self, value: f64) -> T {
        T::rounded(value)
    }

    #[inline(always)]
    fn sqrt(value: T) -> T {
        value.root()
    }

    #[inline(always)]
    fn if_less(a: T, b: T, then: T, otherwise: T) -> T {
        if a < b { then } else { otherwise }
    }

    #[inline(always)]
    fn is_between(value: T, low: T, high: T) -> bool {
        low < value && value < high
    }
}

/// 256 bits of `T` at a time.
#[derive(Clone, Copy)]
pub(super) struct Wide<T, S>(pub S, pub PhantomData<T>);

impl<T: Real, S: Simd> Numbers for Wide<T, S> {
    const LEN: usize = <T::Lanes<S> as SimdBase<S>>::LEN;
    type Real = T;
    type Value = T::Lanes<S>;

    #[inline(always)]
    fn gather(self, lane: impl Fn(usize) -> T) -> Self::Value {
        Self::Value::from_fn(self.0, lane)
    }

    #[inline(always)]
    fn lanes(value: &Self::Value) -> &[T] {
        value.as_slice()
    }

    #[inline(always)]
    fn splat(self, value: f64) -> Self::Value {
        Self::Value::splat(self.0, T::rounded(value))
    }

    #[inline(always)]
    fn sqrt(value: Self::Value) -> Self::Value {
        value.sqrt()
    }

    #[inline(always)]
    fn if_less(
        a: Self::Value,
        b: Self::Value,
        then: Self::Value,
        otherwise: Self::Value,
    ) -> Self::Value {
        a.simd_lt(b).select(then, otherwise)
    }

    #[inline(always)]
    fn is_between(value: Self::Value, low: Self::Value, high: Self::Value) -> bool {
        (low.simd_lt(value) & value.simd_lt(high)).all_true()
    }

    // On x86, and only there, one instruction each has the right rule for NaN.
    #[cfg(target_feature = "sse2")]
    #[inline(always)]
    fn lower(value: Self::Value, so_far: Self::Value) -> Self::Value {
        value.min(so_far)
    }

    #[cfg(target_feature = "sse2")]
    #[inline(always)]
    fn higher(value: Self::Value, so_far: Self::Value) -> Self::Value {
        value.max(so_far)
    }
}

impl<T: Real, S: Simd> Wide<T, S> {
    /// One component of the points from `first`, out of a column-major matrix.
    #[inline(always)]
    pub fn column(self, numbers: &[[T; 1]], first: usize) -> T::Lanes<S> {
        SimdBase::from_slice(self.0, numbers[first..first + Self::LEN].as_flattened())
    }

    /// The first `LEN` of `points` as they lie in memory: x, y, z, x, y, ...
    #[inline(always)]
    pub fn load(self, points: &[[T; 3]]) -> [T::Lanes<S>; 3] {
        let (a, rest) = points.as_flattened().split_at(Self::LEN);
        let (b, c) = rest.split_at(Self::LEN);
        let c = &c[..Self::LEN];
        [
            SimdBase::from_slice(self.0, a),
            SimdBase::from_slice(self.0, b),
            SimdBase::from_slice(self.0, c),
        ]
    }

    /// From memory order to a vector each of x, y and z. The points end up shuffled, but alike in
    /// all three: each lane holds one of each component, and a point's y is one lane after its x.
    #[inline(always)]
    pub fn separate(self, packed: [T::Lanes<S>; 3]) -> [T::Lanes<S>; 3] {
        let (y, z) = (self.pick(packed, Self::holds, 1), self.pick(packed, Self::holds, 2));
        [
            self.pick(packed, Self::holds, 0),
            y.rotate_elements_left::<1>(),
            z.rotate_elements_left::<2>(),
        ]
    }

    /// Undoes [`separate`](Self::separate).
    #[inline(always)]
    pub fn pack(self, [x, y, z]: [T::Lanes<S>; 3]) -> [T::Lanes<S>; 3] {
        let parts = [x, y.rotate_elements_right::<1>(), z.rotate_elements_right::<2>()];
        let goes_to = |component: usize, vector: usize| Self::holds(vector, component);
        [self.pick(parts, goes_to, 0), self.pick(parts, goes_to, 1), self.pick(parts, goes_to, 2)]
    }

    /// Takes each lane from the one of `from` for which `lanes(its index, to)` has that bit.
    #[inline(always)]
    fn pick(
        self,
        from: [T::Lanes<S>; 3],
        lanes: impl Fn(usize, usize) -> u64,
        to: usize,
    ) -> T::Lanes<S> {
        type Mask<T, S> = <<T as Real>::Lanes<S> as SimdBase<S>>::Mask;
        let first = Mask::<T, S>::from_bitmask(self.0, lanes(0, to));
        let second = Mask::<T, S>::from_bitmask(self.0, lanes(1, to));
        first.select(from[0], second.select(from[1], from[2]))
    }

    /// The lanes in which the `vector`th vector of memory holds `component`.
    #[inline(always)]
    fn holds(vector: usize, component: usize) -> u64 {
        0b0100_1001 << ((component + 2 * vector * Self::LEN) % 3) & ((1 << Self::LEN) - 1)
    }
}
