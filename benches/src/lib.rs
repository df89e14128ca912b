//! What the benchmarks share. They call Hewn through its C ABI, as a host does.

use criterion::Criterion;
use hewn::{HEWN_F32, HEWN_F64, HEWN_OK, HEWN_U16, HEWN_U32};
use hewn::{HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnIndices, HewnIndicesOut};
use std::mem::MaybeUninit;
use std::time::Duration;

/// Calls an exported function, which is never inlined, with a null `error`. It must succeed.
#[macro_export]
macro_rules! c_call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let function: unsafe extern "C" fn($($crate::inferred!($argument),)* _) -> _ = $function;
        let function = std::hint::black_box(function);
        #[allow(unsafe_code, clippy::macro_metavars_in_unsafe, reason = "plays the C host")]
        // SAFETY: the benchmarks describe their buffers truthfully.
        $crate::succeeded(unsafe { function($($argument,)* std::ptr::null_mut()) })
    }};
}

/// The type of an argument of [`c_call!`], left to inference.
#[doc(hidden)]
#[macro_export]
macro_rules! inferred {
    ($argument:expr) => {
        _
    };
}

/// Stops a benchmark that would only time a refusal.
#[track_caller]
#[inline]
pub fn succeeded(status: hewn::HewnStatus) {
    assert_eq!(status, HEWN_OK);
}

/// Settings that time a case in about half a second.
pub fn quick() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(10)
        .nresamples(1001)
}

/// Describes a block as an arena.
pub fn arena(block: &mut [MaybeUninit<u8>]) -> HewnArena {
    HewnArena { memory: block.as_mut_ptr().cast(), size: block.len(), peak: 0 }
}

/// Describes packed `f32` or `f64` elements.
pub fn coords<T, const N: usize>(elements: &[[T; N]]) -> HewnCoords {
    let (data, count) = (elements.as_ptr().cast(), elements.len());
    HewnCoords { data, count, scalar: scalar::<T>(), ..HewnCoords::default() }
}

/// Describes room for packed `f32` or `f64` elements.
pub fn coords_out<T, const N: usize>(elements: &mut [[T; N]]) -> HewnCoordsOut {
    let (data, capacity) = (elements.as_mut_ptr().cast(), elements.len());
    HewnCoordsOut { data, capacity, scalar: scalar::<T>(), ..HewnCoordsOut::default() }
}

/// Describes packed `u16` or `u32` simplices.
pub fn indices<T, const N: usize>(simplices: &[[T; N]]) -> HewnIndices {
    let (data, count) = (simplices.as_ptr().cast(), simplices.len());
    HewnIndices { data, count, index_type: index_type::<T>(), ..HewnIndices::default() }
}

/// Describes room for packed `u16` or `u32` simplices.
pub fn indices_out<T, const N: usize>(simplices: &mut [[T; N]]) -> HewnIndicesOut {
    let (data, capacity) = (simplices.as_mut_ptr().cast(), simplices.len());
    HewnIndicesOut { data, capacity, index_type: index_type::<T>(), ..HewnIndicesOut::default() }
}

/// Describes room for a packed list.
pub fn buffer<T>(elements: &mut [T]) -> HewnBuffer {
    HewnBuffer { data: elements.as_mut_ptr().cast(), capacity: elements.len(), count: 0 }
}

fn scalar<T>() -> u32 {
    if size_of::<T>() == size_of::<f64>() { HEWN_F64 } else { HEWN_F32 }
}

fn index_type<T>() -> u32 {
    if size_of::<T>() == size_of::<u16>() { HEWN_U16 } else { HEWN_U32 }
}
