//! Memory that is freed piece by piece, for what outlives a call.

use crate::{Error, Result};
use core::alloc::Layout;
use core::cell::{Cell, UnsafeCell};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use rlsf::GRANULARITY;

/// Each doubling of size is split into this many classes.
const CLASSES: usize = 16;
const DOUBLINGS: usize = if usize::BITS > 32 { 32 } else { 27 };
/// The size of the allocator's header, and the alignment of what follows it.
pub(super) const ALIGN: usize = GRANULARITY / 2;

type Tlsf = rlsf::Tlsf<'static, u32, u16, DOUBLINGS, CLASSES>;

struct State {
    tlsf: UnsafeCell<Tlsf>,
    block_size: usize,
    free: Cell<usize>,
}

/// A block from which [`Buffer`](super::Buffer)s are taken and given back in constant time.
///
/// The pool keeps its state in the block, so this is a handle to copy freely. It and its buffers
/// stay on one thread.
#[derive(Clone, Copy)]
pub struct Pool<'s> {
    state: &'s State,
    block: PhantomData<&'s mut [u8]>,
}

impl<'s> Pool<'s> {
    /// The bytes of a block that the pool keeps for itself, at the worst address.
    pub const OVERHEAD: usize = size_of::<State>() + align_of::<State>() + 3 * GRANULARITY;

    /// A pool over `block`, which may have any address and any contents.
    pub fn new(block: &'s mut [MaybeUninit<u8>]) -> Result<Self> {
        let block_size = block.len();
        if block_size < Self::OVERHEAD + GRANULARITY {
            return Err(Self::too_small(Self::OVERHEAD + GRANULARITY));
        }
        // The same size at every address, so that success never depends on where the block lies.
        let free = (block_size - Self::OVERHEAD) / GRANULARITY * GRANULARITY;
        let (state, rest) = super::place(block, || State {
            tlsf: UnsafeCell::new(Tlsf::new()),
            block_size,
            free: Cell::new(free),
        })?;
        let padding = rest.as_ptr().addr().wrapping_neg() % GRANULARITY;
        let (start, size) = (NonNull::from(&mut rest[padding..]).cast(), free + GRANULARITY);
        assert!(padding + size <= rest.len());
        // SAFETY: the bytes are borrowed for `'s`, and the allocator is reached only through that.
        unsafe {
            state.tlsf.get_mut().insert_free_block_ptr(NonNull::slice_from_raw_parts(start, size))
        };
        Ok(Self { state, block: PhantomData })
    }

    /// The error of a pool whose block needs `bytes`. Its subject tells it from an arena's.
    pub const fn too_small(bytes: usize) -> Error {
        Error::block_too_small(bytes).about("store")
    }

    /// The bytes that are free, though perhaps not in one piece.
    pub fn free(self) -> usize {
        self.state.free.get()
    }

    /// The bytes of the block that are not free.
    pub fn used(self) -> usize {
        self.state.block_size - self.free()
    }

    /// What an allocation of `bytes` takes from the pool. It is rounded up to its size class,
    /// because the allocator would otherwise pass over a freed piece of just the right size.
    pub(super) const fn cost(bytes: usize) -> usize {
        if bytes > isize::MAX as usize / 8 * 7 {
            return usize::MAX;
        }
        let size = (bytes + ALIGN).next_multiple_of(GRANULARITY);
        size.next_multiple_of((1usize << size.ilog2()).div_ceil(CLASSES))
    }

    /// At least `bytes` at a multiple of [`ALIGN`], and how many there really are.
    pub(super) fn allocate(self, bytes: usize) -> Result<(NonNull<u8>, usize)> {
        let cost = Self::cost(bytes);
        let start = Layout::from_size_align(cost - ALIGN, ALIGN).ok().and_then(|layout| {
            // SAFETY: the pool is on one thread, and no other borrow of the allocator is live.
            unsafe { (*self.state.tlsf.get()).allocate(layout) }
        });
        let Some(start) = start else {
            let base = if cost > self.free() { self.used() } else { self.state.block_size };
            return Err(Self::too_small(base.saturating_add(cost)));
        };
        self.state.free.set(self.free() - cost);
        Ok((start, cost - ALIGN))
    }

    /// # Safety
    /// [`allocate`](Self::allocate) on this pool gave `start` and `bytes`, and nothing uses them.
    pub(super) unsafe fn release(self, start: NonNull<u8>, bytes: usize) {
        // SAFETY: as in `allocate`, and the caller vouches for `start`.
        unsafe { (*self.state.tlsf.get()).deallocate(start, ALIGN) };
        self.state.free.set(self.free() + bytes + ALIGN);
    }
}
