//! The caller's block: lent out as typed slices by an arena, or as shared buffers by a pool.

mod arena;
mod buffer;
mod list;
mod pool;

pub use arena::Arena;
pub use buffer::Buffer;
pub use list::List;
pub use pool::Pool;

use crate::{Error, Result};
use core::mem::MaybeUninit;

/// Puts a value at the start of `block`, for good, and returns it with the rest of the block.
/// That takes less than its size plus its alignment.
pub fn place<T>(
    block: &mut [MaybeUninit<u8>],
    value: impl FnOnce() -> T,
) -> Result<(&mut T, &mut [MaybeUninit<u8>])> {
    let padding = block.as_ptr().addr().wrapping_neg() % align_of::<T>();
    let too_small = Error::block_too_small(size_of::<T>() + align_of::<T>());
    let (slot, rest) = block.split_at_mut_checked(padding + size_of::<T>()).ok_or(too_small)?;
    // SAFETY: past the padding, the slot has the size and the alignment of a `T`.
    let slot = unsafe { &mut *slot[padding..].as_mut_ptr().cast::<MaybeUninit<T>>() };
    Ok((slot.write(value()), rest))
}

/// Starts loading `value` into the cache, on the processors that can be asked to.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes no memory.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
