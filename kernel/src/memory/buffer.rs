//! A vector in a pool, shared between its clones until one of them writes.

use super::pool::{ALIGN, Pool};
use crate::Result;
use bytemuck::Pod;
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ops::Deref;
use core::ptr::NonNull;

/// What lies just before the values.
struct Header {
    owners: Cell<usize>,
    /// The room for values, in bytes.
    room: usize,
}

const _: () = assert!(size_of::<Header>() == ALIGN);

/// A growing slice in a [`Pool`], which gets the memory back when the last clone is dropped.
///
/// Cloning copies nothing. A change first copies the values if they are shared, so every change
/// can fail, and then leaves the buffer as it was.
///
/// ```
/// use hewn_kernel::memory::{Buffer, Pool};
///
/// let mut block = [core::mem::MaybeUninit::uninit(); 8192];
/// let first = Buffer::collect(Pool::new(&mut block)?, 0..3u32)?;
/// let mut second = first.clone();
/// second.make_mut()?[0] = 7;
/// assert_eq!((&first[..], &second[..]), (&[0, 1, 2][..], &[7, 1, 2][..]));
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
pub struct Buffer<'s, T> {
    pool: Pool<'s>,
    /// `None` until there is room for something.
    header: Option<NonNull<Header>>,
    /// The same in every clone.
    len: usize,
    values: PhantomData<T>,
}

impl<'s, T> Buffer<'s, T> {
    /// An empty buffer, which takes no memory.
    #[inline]
    pub fn new(pool: Pool<'s>) -> Self {
        const { assert!(align_of::<T>() <= ALIGN && size_of::<T>() > 0) };
        Self { pool, header: None, len: 0, values: PhantomData }
    }

    /// An empty buffer with room for `capacity` values.
    pub fn with_capacity(pool: Pool<'s>, capacity: usize) -> Result<Self> {
        let mut buffer = Self::new(pool);
        if capacity > 0 {
            let (start, bytes) = pool.allocate(Self::bytes_for(capacity))?;
            let header = start.cast();
            // SAFETY: the allocation is aligned and large enough for a header.
            unsafe { header.write(Header { owners: Cell::new(1), room: bytes - ALIGN }) };
            buffer.header = Some(header);
        }
        Ok(buffer)
    }

    /// What a buffer with room for `capacity` values takes from its pool.
    pub const fn cost(capacity: usize) -> usize {
        if capacity == 0 { 0 } else { Pool::cost(Self::bytes_for(capacity)) }
    }

    const fn bytes_for(capacity: usize) -> usize {
        capacity.saturating_mul(size_of::<T>()).saturating_add(ALIGN)
    }

    /// The pool that the buffer lies in.
    #[inline]
    pub fn pool(&self) -> Pool<'s> {
        self.pool
    }

    /// How many values fit before the buffer must move.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.header().map_or(0, |header| header.room / size_of::<T>())
    }

    /// Whether a clone holds the same memory.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.header().is_some_and(|header| header.owners.get() > 1)
    }

    /// Whether the buffer can change, and hold `len` values, without taking memory.
    #[inline]
    pub fn fits(&self, len: usize) -> bool {
        len <= self.capacity() && !self.is_shared()
    }

    /// The values, to change, unless they are shared.
    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut [T]> {
        // SAFETY: `len` values are initialised, and no other buffer reaches them.
        (!self.is_shared())
            .then(|| unsafe { core::slice::from_raw_parts_mut(self.start(), self.len) })
    }

    #[inline]
    fn header(&self) -> Option<&Header> {
        // SAFETY: the header lives as long as any owner, and is never borrowed mutably.
        self.header.map(|header| unsafe { header.as_ref() })
    }

    #[inline]
    fn start(&self) -> *mut T {
        self.header.map_or(NonNull::dangling().as_ptr(), |at| at.as_ptr().wrapping_add(1).cast())
    }

    /// The `count` slots after the values, which must fit.
    #[inline]
    fn spare(&mut self, count: usize) -> &mut [MaybeUninit<T>] {
        assert!(self.fits(self.len.saturating_add(count)));
        // SAFETY: the slots are within the allocation, and no other buffer reaches them.
        unsafe { core::slice::from_raw_parts_mut(self.start().add(self.len).cast(), count) }
    }
}

impl<'s, T: Clone> Buffer<'s, T> {
    /// A buffer of the values that `values` yields.
    #[inline]
    pub fn collect(pool: Pool<'s>, values: impl ExactSizeIterator<Item = T>) -> Result<Self> {
        let mut buffer = Self::with_capacity(pool, values.len())?;
        buffer.extend(values)?;
        Ok(buffer)
    }

    /// A buffer of copies of `values`.
    pub fn from_slice(pool: Pool<'s>, values: &[T]) -> Result<Self> {
        let mut buffer = Self::with_capacity(pool, values.len())?;
        buffer.extend_from_slice(values)?;
        Ok(buffer)
    }

    /// The values, to change. They are copied first if they are shared.
    #[inline]
    pub fn make_mut(&mut self) -> Result<&mut [T]> {
        self.reserve(0)?;
        Ok(self.get_mut().expect("reserving unshares"))
    }

    /// Unshares the buffer and makes room for `extra` more values.
    #[inline]
    pub fn reserve(&mut self, extra: usize) -> Result<()> {
        let len = self.len.saturating_add(extra);
        if self.fits(len) { Ok(()) } else { self.relocate(len) }
    }

    #[cold]
    fn relocate(&mut self, len: usize) -> Result<()> {
        let roomy = if self.is_shared() { len } else { len.max(self.len + self.len / 2) };
        let mut moved = Self::with_capacity(self.pool, roomy)
            .or_else(|_| Self::with_capacity(self.pool, len))?;
        moved.extend_from_slice(self)?;
        *self = moved;
        Ok(())
    }

    /// Appends a value.
    #[inline]
    pub fn push(&mut self, value: T) -> Result<()> {
        self.extend(core::iter::once(value))
    }

    /// Appends the values that `values` yields.
    #[inline]
    pub fn extend(&mut self, values: impl ExactSizeIterator<Item = T>) -> Result<()> {
        let count = values.len();
        self.reserve(count)?;
        let mut written = 0;
        for (slot, value) in self.spare(count).iter_mut().zip(values) {
            slot.write(value);
            written += 1;
        }
        self.len += written;
        Ok(())
    }

    /// Appends copies of `values`.
    #[inline]
    pub fn extend_from_slice(&mut self, values: &[T]) -> Result<()> {
        self.reserve(values.len())?;
        self.spare(values.len()).write_clone_of_slice(values);
        self.len += values.len();
        Ok(())
    }

    /// Keeps at most the first `len` values.
    pub fn truncate(&mut self, len: usize) -> Result<()> {
        if len >= self.len {
            return Ok(());
        }
        match self.get_mut().map(|values| core::ptr::from_mut(&mut values[len..])) {
            Some(tail) => {
                self.len = len;
                // SAFETY: the tail is initialised, and is no longer among the values.
                unsafe { tail.drop_in_place() };
            }
            None => *self = Self::from_slice(self.pool, &self[..len])?,
        }
        Ok(())
    }
}

impl<'s, T: Pod> Buffer<'s, T> {
    /// The same memory as bytes, which stay aligned for any number.
    pub fn into_bytes(self) -> Buffer<'s, u8> {
        let Self { pool, header, len, .. } = *ManuallyDrop::new(self);
        Buffer { pool, header, len: len * size_of::<T>(), values: PhantomData }
    }
}

impl<T> Clone for Buffer<'_, T> {
    #[inline]
    fn clone(&self) -> Self {
        if let Some(header) = self.header() {
            header.owners.set(header.owners.get().strict_add(1));
        }
        Self { ..*self }
    }
}

impl<T> Drop for Buffer<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let (Some(start), Some(header)) = (self.header, self.header()) else { return };
        header.owners.set(header.owners.get() - 1);
        if header.owners.get() == 0 {
            let bytes = header.room + ALIGN;
            // SAFETY: this was the last owner of the values, and of the allocation.
            unsafe {
                core::ptr::slice_from_raw_parts_mut(self.start(), self.len).drop_in_place();
                self.pool.release(start.cast(), bytes);
            }
        }
    }
}

impl<T> Deref for Buffer<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: `len` values are initialised, and no clone changes them while they are shared.
        unsafe { core::slice::from_raw_parts(self.start(), self.len) }
    }
}
