//! The box around many points.

use super::number::{Numbers, Single, Wide};
use super::simd::{HAS_LANES, vectorised};
use super::{Coords, Real, Scalar};
use crate::math::Bounds;
use crate::{Element, Error, Result};
use core::marker::PhantomData;
use fearless_simd::prelude::*;

/// The lowest and highest of each component so far. NaN is passed over.
#[derive(Clone, Copy)]
pub(super) struct Extremes<N: Numbers> {
    min: [N::Value; 3],
    max: [N::Value; 3],
}

impl<N: Numbers> Extremes<N> {
    #[inline(always)]
    pub fn new(numbers: N) -> Self {
        Self { min: [numbers.splat(f64::INFINITY); 3], max: [numbers.splat(f64::NEG_INFINITY); 3] }
    }

    #[inline(always)]
    pub fn include(&mut self, point: [N::Value; 3]) {
        self.merge(&Self { min: point, max: point });
    }

    #[inline(always)]
    pub fn merge(&mut self, other: &Self) {
        for k in 0..3 {
            self.min[k] = N::lower(other.min[k], self.min[k]);
            self.max[k] = N::higher(other.max[k], self.max[k]);
        }
    }
}

impl<T: Real> Extremes<Single<T>> {
    /// The box around the numbers once they are stored as `To`.
    #[inline(always)]
    pub fn bounds<To: Real>(&self) -> Bounds {
        let stored = |corner: [T; 3]| corner.map(|c| To::rounded(c.into()).into()).into();
        Bounds::tidy(stored(self.min), stored(self.max))
    }
}

impl<T: Real, S: Simd> Extremes<Wide<T, S>> {
    /// The extremes over all lanes, of vectors that hold x, y and z.
    #[inline(always)]
    pub fn reduced(&self) -> Extremes<Single<T>> {
        let (min, max) = (self.min, self.max);
        Extremes {
            min: [min[0].reduce_min(), min[1].reduce_min(), min[2].reduce_min()],
            max: [max[0].reduce_max(), max[1].reduce_max(), max[2].reduce_max()],
        }
    }
}

/// Extremes, and whether everything seen was finite.
#[derive(Clone, Copy)]
struct Survey<N: Numbers> {
    extremes: Extremes<N>,
    /// Zero times every number seen: still zero, unless one was NaN or infinite.
    zeros: [N::Value; 3],
}

impl<N: Numbers> Survey<N> {
    /// Of `count` points, at least one group of them. The last group may overlap the one before.
    #[inline(always)]
    fn of(numbers: N, count: usize, group: impl Fn(usize) -> [N::Value; 3]) -> Self {
        let mut survey = Self { extremes: Extremes::new(numbers), zeros: [numbers.splat(0.0); 3] };
        let mut first = 0;
        while first + N::LEN <= count {
            survey.include(group(first));
            first += N::LEN;
        }
        if first < count {
            survey.include(group(count - N::LEN));
        }
        survey
    }

    #[inline(always)]
    fn include(&mut self, point: [N::Value; 3]) {
        self.extremes.include(point);
        self.zeros = [self.zeros[0] * point[0], self.zeros[1] * point[1], self.zeros[2] * point[2]];
    }
}

impl<T: Real, S: Simd> Survey<Wide<T, S>> {
    #[inline(always)]
    fn reduced(&self) -> Survey<Single<T>> {
        let [a, b, c] = self.zeros;
        Survey { extremes: self.extremes.reduced(), zeros: [(a * b * c).reduce_sum(); 3] }
    }
}

impl Coords<'_> {
    /// The box around the points. An error names the first that is not finite.
    #[inline]
    pub fn bounds(&self) -> Result<Bounds> {
        let (bounds, is_finite) = self.survey();
        is_finite.then_some(bounds).ok_or_else(|| self.first_not_finite())
    }

    #[cold]
    fn first_not_finite(&self) -> Error {
        let first = self.iter().take_while(|point| point.iter().all(|c| c.is_finite())).count();
        Error::not_finite("").at(Element::Vertex, first)
    }

    /// The box around all coordinates but NaN, and whether they are all finite.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn survey(&self) -> (Bounds, bool) {
        match self.scalar() {
            _ if !HAS_LANES => survey_plainly(self),
            Scalar::F32 => vectorised!(simd => survey_as::<f32, _>(simd, self)),
            Scalar::F64 => vectorised!(simd => survey_as::<f64, _>(simd, self)),
        }
    }
}

#[inline(always)]
fn survey_as<T: Real, S: Simd>(simd: S, points: &Coords<'_>) -> (Bounds, bool) {
    let (wide, single) = (Wide::<T, S>(simd, PhantomData), Single::<T>(PhantomData));
    let survey = if points.len() < Wide::<T, S>::LEN {
        Survey::of(
            single,
            points.len(),
            #[inline(always)]
            |first| single.read::<T>(points, first),
        )
    } else if let Some(packed) = points.packed::<T>() {
        // The numbers are compared as they lie in memory, and sorted into components at the end.
        let mut survey = Survey::of(
            wide,
            packed.len(),
            #[inline(always)]
            |first| wide.load(&packed[first..first + Wide::<T, S>::LEN]),
        );
        let Extremes { min, max } = survey.extremes;
        survey.extremes = Extremes { min: wide.separate(min), max: wide.separate(max) };
        survey.reduced()
    } else if let [Some(xs), Some(ys), Some(zs)] = [0, 1, 2].map(|k| points.component(k).packed()) {
        Survey::of(
            wide,
            points.len(),
            #[inline(always)]
            |first| [wide.column(xs, first), wide.column(ys, first), wide.column(zs, first)],
        )
        .reduced()
    } else {
        Survey::of(
            wide,
            points.len(),
            #[inline(always)]
            |first| wide.read::<T>(points, first),
        )
        .reduced()
    };
    (survey.extremes.bounds::<T>(), survey.zeros.iter().all(|&zero| zero.into() == 0.0))
}

/// Without lanes, a loop over one component at a time takes the least flash.
fn survey_plainly(points: &Coords<'_>) -> (Bounds, bool) {
    let (mut min, mut max, mut is_finite) = ([0.0; 3], [0.0; 3], true);
    for k in 0..3 {
        (min[k], max[k]) = match points.scalar() {
            Scalar::F32 => span::<f32>(&points.component(k), &mut is_finite),
            Scalar::F64 => span::<f64>(&points.component(k), &mut is_finite),
        };
    }
    (Bounds::tidy(min.into(), max.into()), is_finite)
}

fn span<T: Real>(values: &Coords<'_, 1>, is_finite: &mut bool) -> (f64, f64) {
    let (mut low, mut high) = (T::rounded(f64::INFINITY), T::rounded(f64::NEG_INFINITY));
    let mut zero = T::rounded(0.0);
    for index in 0..values.len() {
        let [value] = values.stored::<T>(index);
        (low, high, zero) = (Single::lower(value, low), Single::higher(value, high), zero * value);
    }
    *is_finite &= zero == T::rounded(0.0);
    (low.into(), high.into())
}
