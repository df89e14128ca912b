//! A vector whose capacity is fixed at run time.

use crate::{Error, Result};
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// A growing slice in memory that an [`Arena`](super::Arena) has lent.
pub struct List<'a, T> {
    slots: &'a mut [MaybeUninit<T>],
    len: usize,
    /// Where the list ends in the block, to word a capacity error.
    end_in_block: usize,
}

impl<'a, T: Copy> List<'a, T> {
    /// A list over `bytes`, which are empty or aligned for `T`.
    #[inline]
    pub(super) fn over(bytes: &'a mut [MaybeUninit<u8>], end_in_block: usize) -> Self {
        // SAFETY: any bytes are a valid `MaybeUninit<T>`, and the other way round.
        let (_, slots, _) = unsafe { bytes.align_to_mut() };
        Self { slots, len: 0, end_in_block }
    }

    /// # Safety
    /// The first `len` slots are initialised.
    pub(super) unsafe fn set_len(&mut self, len: usize) {
        assert!(len <= self.capacity());
        self.len = len;
    }

    /// How many values fit.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// Appends a value for which there is known to be room.
    ///
    /// # Panics
    /// If the list is full.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.slots[self.len].write(value);
        self.len += 1;
    }

    /// Appends a value, or reports that the block is too small.
    #[inline]
    pub fn try_push(&mut self, value: T) -> Result<()> {
        if self.len == self.capacity() {
            return Err(Error::block_too_small(self.end_in_block + size_of::<T>()));
        }
        self.push(value);
        Ok(())
    }

    /// Appends values for which there is known to be room.
    ///
    /// # Panics
    /// If they do not fit.
    #[inline]
    pub fn extend(&mut self, values: impl IntoIterator<Item = T>) {
        let slots = &mut *self.slots;
        self.len = values.into_iter().fold(self.len, |len, value| {
            slots[len].write(value);
            len + 1
        });
    }

    /// Removes the last value.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }

    /// Keeps at most the first `len` values.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Removes every value.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The values, for as long as the arena's block lives.
    #[inline]
    pub fn into_slice(self) -> &'a mut [T] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { self.slots[..self.len].assume_init_mut() }
    }
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self { slots: &mut [], len: 0, end_in_block: 0 }
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: `len` is within the slots, and that many are initialised.
        unsafe { self.slots.get_unchecked(..self.len).assume_init_ref() }
    }
}

impl<T> DerefMut for List<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: `len` is within the slots, and that many are initialised.
        unsafe { self.slots.get_unchecked_mut(..self.len).assume_init_mut() }
    }
}
