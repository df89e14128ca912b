//! The bump arena.

use super::List;
use crate::{Error, ErrorKind, Result};
use bytemuck::Zeroable;
use core::mem::{self, MaybeUninit};

/// The largest alignment that is lent, and so the most that a block's address can cost.
const MAX_ALIGN: usize = 64;

/// Lends typed slices from a block of the caller's, front to back.
///
/// What an arena lends lives as long as its block. Work in a [`scope`](Self::scope) to get
/// memory back.
///
/// ```
/// use hewn_kernel::memory::Arena;
///
/// let mut block = [core::mem::MaybeUninit::uninit(); 1024];
/// let mut arena = Arena::new(&mut block);
/// let kept = arena.filled(10, 7u32)?;
/// let used = arena.used();
/// arena.scope().zeroed::<f64>(100)?;
/// assert_eq!((arena.used(), kept[9]), (used, 7));
/// assert!(arena.peak() >= 840);
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
pub struct Arena<'a> {
    free: &'a mut [MaybeUninit<u8>],
    used: usize,
    peak: Peak<'a>,
    /// Counts what is asked for and lends nothing: see [`Arena::measure`].
    measuring: bool,
}

enum Peak<'a> {
    Own(usize),
    Outer(&'a mut usize),
}

impl Peak<'_> {
    fn slot(&mut self) -> &mut usize {
        match self {
            Self::Own(peak) => peak,
            Self::Outer(peak) => peak,
        }
    }
}

impl<'a> Arena<'a> {
    /// An arena over `block`, which may have any address and any contents.
    pub fn new(block: &'a mut [MaybeUninit<u8>]) -> Self {
        Self { free: block, used: 0, peak: Peak::Own(0), measuring: false }
    }

    /// The block size that is enough for `layout`, at any address.
    ///
    /// `layout` runs against an arena that lends only empty slices. A size query passes the
    /// function that lays out the operation's buffers, so that the two cannot drift apart.
    pub fn measure(layout: impl FnOnce(&mut Arena<'_>) -> Result<()>) -> usize {
        let mut counter = Arena { measuring: true, ..Arena::new(&mut []) };
        layout(&mut counter).map_or(usize::MAX, |()| counter.peak().saturating_add(MAX_ALIGN - 1))
    }

    /// The bytes in use, counted from the start of the block.
    pub fn used(&self) -> usize {
        self.used
    }

    /// The bytes that are still free.
    pub fn remaining(&self) -> usize {
        self.free.len()
    }

    /// The most bytes that have been in use at once, in this arena or its scopes.
    pub fn peak(&self) -> usize {
        match &self.peak {
            Peak::Own(peak) => *peak,
            Peak::Outer(peak) => **peak,
        }
    }

    /// An arena over the free part of this one. All that it lends is free again once it is gone.
    pub fn scope(&mut self) -> Arena<'_> {
        let peak = Peak::Outer(self.peak.slot());
        Arena { free: self.free, used: self.used, peak, measuring: self.measuring }
    }

    /// Runs an operation. If the block runs out, the error asks for what the operation's size
    /// query gives, and not only for the next buffer, so that one retry succeeds.
    #[inline]
    pub fn run<T>(
        &mut self,
        size_query: impl FnOnce() -> usize,
        operation: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = self.used;
        operation(self).map_err(|error| match error.kind {
            ErrorKind::BlockTooSmall if error.subject == "block" => {
                Error::block_too_small(error.needed.max(before.saturating_add(size_query())))
            }
            _ => error,
        })
    }

    /// An empty list with room for `capacity` values. Room that is never used is never touched.
    #[inline]
    pub fn list<T: Copy>(&mut self, capacity: usize) -> Result<List<'a, T>> {
        const { assert!(align_of::<T>() <= MAX_ALIGN && size_of::<T>() > 0) };
        let bytes = self.take(capacity.saturating_mul(size_of::<T>()), align_of::<T>())?;
        Ok(List::over(bytes, self.used))
    }

    /// `count` copies of `value`.
    #[inline]
    pub fn filled<T: Copy>(&mut self, count: usize, value: T) -> Result<&'a mut [T]> {
        self.mapped(count, |_| value)
    }

    /// `count` zeroed values.
    #[inline]
    pub fn zeroed<T: Copy + Zeroable>(&mut self, count: usize) -> Result<&'a mut [T]> {
        self.filled(count, T::zeroed())
    }

    /// `count` values, each made from its index.
    #[inline]
    pub fn mapped<T: Copy>(
        &mut self,
        count: usize,
        value: impl FnMut(usize) -> T,
    ) -> Result<&'a mut [T]> {
        let mut list = self.list(count)?;
        list.extend((0..list.capacity()).map(value));
        Ok(list.into_slice())
    }

    /// A slice whose length is not known beforehand: `fill` gets all the free memory as a list,
    /// and the arena keeps only what it pushes.
    pub fn gather<T: Copy>(
        &mut self,
        fill: impl FnOnce(&mut List<'_, T>) -> Result<()>,
    ) -> Result<&'a mut [T]> {
        self.list::<T>(0)?;
        let block_size = self.used + self.free.len();
        let mut all = List::over(self.free, block_size);
        let start = all.as_ptr();
        fill(&mut all)?;
        assert!(all.as_ptr() == start, "the list was replaced");
        let count = all.len();
        let mut kept = self.list(count)?;
        // SAFETY: `kept` starts where `all` did, and `all` initialised `count` values there.
        unsafe { kept.set_len(count) };
        Ok(kept.into_slice())
    }

    /// Runs `work` in a scope and keeps only the slices that it returns, moved to the front.
    ///
    /// The scope must have lent them in this order, after at least `8 * N` bytes of scratch. Each
    /// comes back aligned as a `u64` is.
    pub(crate) fn keep<const N: usize>(
        &mut self,
        work: impl for<'s> FnOnce(&mut Arena<'s>) -> Result<[&'s [u8]; N]>,
    ) -> Result<[&'a mut [u8]; N]> {
        let spans = work(&mut self.scope())?.map(|bytes| (bytes.as_ptr().addr(), bytes.len()));
        let mut kept = [(); N].map(|()| &mut [][..]);
        for (slot, (address, len)) in kept.iter_mut().zip(spans) {
            self.take(0, align_of::<u64>())?;
            if len > 0 {
                let from = address.checked_sub(self.free.as_ptr().addr()).expect("lent in order");
                self.free.copy_within(from..from + len, 0);
            }
            // SAFETY: these bytes were just copied from a `&[u8]` that no earlier move reached.
            *slot = unsafe { self.take(len, 1)?.assume_init_mut() };
        }
        Ok(kept)
    }

    /// Makes room in `list` for `extra` more values, moving it to a larger buffer if need be.
    /// The old buffer stays in use until the scope ends.
    #[inline]
    pub fn grow<T: Copy>(&mut self, list: &mut List<'a, T>, extra: usize) -> Result<()> {
        if extra > list.capacity() - list.len() {
            let mut larger = self.list(list.len().saturating_add(extra.max(list.len())))?;
            larger.extend(list.iter().copied());
            *list = larger;
        }
        Ok(())
    }

    /// Sets `bytes` aside. In a layout, it stands for an inner operation's size query.
    pub fn skip(&mut self, bytes: usize) -> Result<()> {
        self.take(bytes, 1).map(drop)
    }

    #[inline]
    fn take(&mut self, bytes: usize, align: usize) -> Result<&'a mut [MaybeUninit<u8>]> {
        let address = if self.measuring { self.used } else { self.free.as_ptr().addr() };
        let padding = address.wrapping_neg() & (align - 1);
        let size = padding.saturating_add(bytes);
        let used = self.used.saturating_add(size);
        if size > self.free.len() && !self.measuring {
            return Err(Error::block_too_small(used));
        }
        self.used = used;
        let peak = self.peak.slot();
        *peak = used.max(*peak);
        if self.measuring {
            return Ok(&mut []);
        }
        let (taken, free) = mem::take(&mut self.free).split_at_mut(size);
        self.free = free;
        Ok(&mut taken[padding..])
    }
}
