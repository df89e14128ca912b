//! One source for every instruction set: the choice among them, and the scalars that fill lanes.

use super::Scalar;
use core::ops::{Add, Div, Mul, Neg, Sub};
use fearless_simd::{Simd, SimdFloat, SimdFloatElement, f32x8, f64x4};

/// Whether the target has vector instructions. Emulated vectors are slower than a plain loop.
pub(crate) const HAS_LANES: bool =
    cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

/// Evaluates `$work` with `$simd` bound to the best instruction set that this processor has.
///
/// Whatever `$work` calls must be `#[inline(always)]` to be compiled for that set. Unlike
/// `fearless_simd::dispatch!`, it compiles only AVX2 and the target's baseline.
macro_rules! vectorised {
    ($simd:ident => $work:expr) => {
        match $crate::view::simd::widest() {
            Some($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            None => $crate::view::simd::out_of_line(
                #[inline(always)]
                || {
                    let $simd = $crate::view::simd::baseline();
                    fearless_simd::Simd::vectorize(
                        $simd,
                        #[inline(always)]
                        || $work,
                    )
                },
            ),
        }
    };
}
pub(crate) use vectorised;

/// Keeps the stack frame of the baseline's code from lying under that of the wider code.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
pub(crate) fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The instructions that every processor of the target has.
#[inline(always)]
pub(crate) fn baseline() -> impl Simd {
    let level = fearless_simd::Level::baseline();
    core::cfg_select! {
        target_feature = "sse2" => { level.as_sse2().expect("the target has SSE2") }
        all(target_arch = "aarch64", target_feature = "neon") => {
            level.as_neon().expect("the target has NEON")
        }
        target_feature = "simd128" => { level.as_wasm_simd128().expect("the target has SIMD") }
        _ => {{
            let _ = level;
            fearless_simd::Fallback::new()
        }}
    }
}

/// AVX2, if this processor has it.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn widest() -> Option<impl Simd> {
    cpufeatures::new! {
        x86_64_v3, "avx2", "bmi1", "bmi2", "cmpxchg16b", "f16c", "fma", "fxsr", "lzcnt", "movbe",
        "popcnt", "xsave"
    }
    // SAFETY: these are the features that the token stands for.
    x86_64_v3::get().then(|| unsafe { fearless_simd::x86::Avx2::assume_supported() })
}

/// Nothing: only x86-64 has a choice at run time.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn widest() -> Option<impl Simd> {
    false.then(baseline)
}

/// `f32` or `f64`.
pub trait Real:
    SimdFloatElement
    + bytemuck::Pod
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// Which of the two it is.
    const SCALAR: Scalar;
    /// 256 bits of it.
    type Lanes<S: Simd>: SimdFloat<S, Element = Self>;

    /// The nearest value.
    fn rounded(value: f64) -> Self;
    /// The square root.
    fn root(self) -> Self;
}

impl Real for f32 {
    const SCALAR: Scalar = Scalar::F32;
    type Lanes<S: Simd> = f32x8<S>;

    #[inline(always)]
    fn rounded(value: f64) -> Self {
        value as f32
    }

    #[inline(always)]
    fn root(self) -> Self {
        // Rounding twice changes no root, but only x86-64 is sure to have doubles in hardware.
        if cfg!(target_arch = "x86_64") { f64::from(self).root() as f32 } else { libm::sqrtf(self) }
    }
}

impl Real for f64 {
    const SCALAR: Scalar = Scalar::F64;
    type Lanes<S: Simd> = f64x4<S>;

    #[inline(always)]
    fn rounded(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn root(self) -> Self {
        crate::math::sqrt(self)
    }
}

/// The largest of `values`, or 0.
pub(super) fn largest(values: &[u32]) -> u32 {
    vectorised!(_simd => values.iter().fold(0, |largest, &value| largest.max(value)))
}
