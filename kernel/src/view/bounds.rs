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
    fn merge(&mut self, other: &Self) {
        for k in 0..3 {
            self.min[k] = N::if_less(other.min[k], self.min[k], other.min[k], self.min[k]);
            self.max[k] = N::if_less(self.max[k], other.max[k], other.max[k], self.max[k]);
        }
    }
}

impl<T: Real> Extremes<Single<T>> {
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds::tidy(self.min.map(T::into).into(), self.max.map(T::into).into())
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
    #[inline(always)]
    fn new(numbers: N) -> Self {
        Self { extremes: Extremes::new(numbers), zeros: [numbers.splat(0.0); 3] }
    }

    #[inline(always)]
    fn include(&mut self, point: [N::Value; 3]) {
        self.extremes.include(point);
        self.zeros = [self.zeros[0] * point[0], self.zeros[1] * point[1], self.zeros[2] * point[2]];
    }
}

impl Coords<'_> {
    /// The box around the points. An error names the first that is not finite.
    pub fn bounds(&self) -> Result<Bounds> {
        let bounds = match self.scalar() {
            Scalar::F32 => vectorised!(simd => finite_bounds::<f32, _>(simd, self)),
            Scalar::F64 => vectorised!(simd => finite_bounds::<f64, _>(simd, self)),
        };
        bounds.ok_or_else(|| {
            let first = self.iter().take_while(|point| point.iter().all(|c| c.is_finite())).count();
            Error::not_finite("").at(Element::Vertex, first)
        })
    }
}

#[inline(always)]
fn finite_bounds<T: Real, S: Simd>(simd: S, points: &Coords<'_>) -> Option<Bounds> {
    let (mut survey, done) = match points.packed::<T>() {
        Some(packed) if HAS_LANES && packed.len() >= Wide::<T, S>::LEN => {
            (survey_packed(Wide(simd, PhantomData), packed), packed.len())
        }
        _ => (Survey::new(Single::<T>(PhantomData)), 0),
    };
    for index in done..points.len() {
        survey.include(points.stored(index));
    }
    survey.zeros.iter().all(|&zero| zero.into() == 0.0).then(|| survey.extremes.bounds())
}

/// Compares the numbers as they lie in memory, and sorts them into components once at the end.
#[inline(always)]
fn survey_packed<T: Real, S: Simd>(wide: Wide<T, S>, points: &[[T; 3]]) -> Survey<Single<T>> {
    let mut survey = Survey::new(wide);
    for group in points.chunks_exact(Wide::<T, S>::LEN) {
        survey.include(wide.load(group));
    }
    survey.include(wide.load(&points[points.len() - Wide::<T, S>::LEN..]));
    let Extremes { min, max } = survey.extremes;
    let separated = Extremes::<Wide<T, S>> { min: wide.separate(min), max: wide.separate(max) };
    let [a, b, c] = survey.zeros;
    Survey { extremes: separated.reduced(), zeros: [(a * b * c).reduce_sum(); 3] }
}
