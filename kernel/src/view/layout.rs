//! Where the elements of a strided buffer lie.

use crate::{Error, ErrorKind, Result};
use bytemuck::Pod;

/// A buffer as a host describes it. A stride of 0 means packed.
#[derive(Clone, Copy, Debug)]
pub struct Strided {
    /// The first component of the first element.
    pub data: *mut u8,
    /// The number of elements.
    pub count: usize,
    /// The bytes from one element to the next.
    pub stride: usize,
    /// The bytes from one component of an element to the next.
    pub component_stride: usize,
}

// SAFETY: it only describes memory. The views that reach the memory carry the borrow.
unsafe impl Send for Strided {}
// SAFETY: as for `Send`.
unsafe impl Sync for Strided {}

impl Strided {
    pub(super) const fn packed<T, const N: usize>(data: *const [T; N], count: usize) -> Self {
        let (stride, component_stride) = (N * size_of::<T>(), size_of::<T>());
        Self { data: data.cast_mut().cast(), count, stride, component_stride }
    }

    /// One field of each record, `offset` bytes into it.
    pub(super) fn field<R>(records: *const [R], offset: usize, bytes: usize) -> Result<Self> {
        if offset.saturating_add(bytes) > size_of::<R>() {
            return Err(Error::invalid("offset", "the field ends past its record"));
        }
        let data = records.cast::<u8>().cast_mut().wrapping_add(offset);
        Ok(Self { data, count: records.len(), stride: size_of::<R>(), component_stride: 0 })
    }

    /// Fills in the default strides for `components` numbers of `width` bytes, and checks the rest.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn checked(mut self, components: usize, width: usize) -> Result<Self> {
        if self.component_stride == 0 {
            self.component_stride = width;
        }
        let last_component = self.component_stride.saturating_mul(components - 1);
        if self.stride == 0 {
            self.stride = if self.component_stride == width { components * width } else { width };
        }
        if self.count == 0 {
            return Ok(self);
        }
        if self.data.is_null() {
            return Err(Error::invalid("", "the data pointer is null"));
        }
        if (self.data.addr() | self.stride | self.component_stride) & (width - 1) != 0 {
            return Err(Error::invalid("", "the data pointer or a stride is misaligned"));
        }
        let last_element = self.stride.saturating_mul(self.count - 1);
        let bytes = last_element.saturating_add(last_component).saturating_add(width);
        if bytes > isize::MAX as usize || self.data.addr().checked_add(bytes).is_none() {
            return Err(Error::new(ErrorKind::TooLarge, "it is larger than memory"));
        }
        if self.stride <= last_component && self.component_stride <= last_element {
            return Err(Error::invalid("", "the strides make its elements overlap"));
        }
        Ok(self)
    }

    #[inline]
    pub(super) fn is_packed<T, const N: usize>(&self) -> bool {
        self.stride == N * size_of::<T>() && self.component_stride == size_of::<T>()
    }

    #[inline]
    pub(super) fn range(&self, range: core::ops::Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.count);
        let data = self.data.wrapping_add(range.start * self.stride);
        Self { data, count: range.len(), ..*self }
    }

    /// # Safety
    /// The buffer is readable and holds `N` aligned components of type `T` in each element.
    #[inline(always)]
    pub(super) unsafe fn read<T: Pod, const N: usize>(&self, index: usize) -> [T; N] {
        assert!(index < self.count);
        let mut value = [T::zeroed(); N];
        for (k, component) in value.iter_mut().enumerate() {
            let offset = index * self.stride + k * self.component_stride;
            // SAFETY: the element exists, and the caller vouches for its components.
            *component = unsafe { self.data.add(offset).cast::<T>().read() };
        }
        value
    }

    /// # Safety
    /// The buffer is writable and holds `N` aligned components of type `T` in each element.
    #[inline(always)]
    pub(super) unsafe fn write<T: Copy, const N: usize>(&self, index: usize, value: [T; N]) {
        assert!(index < self.count);
        for (k, &component) in value.iter().enumerate() {
            let offset = index * self.stride + k * self.component_stride;
            // SAFETY: the element exists, and the caller vouches for its components.
            unsafe { self.data.add(offset).cast::<T>().write(component) };
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn footprint(&self, components: usize, width: usize) -> Footprint {
        let (rows, columns) = ((self.stride, self.count), (self.component_stride, components));
        let (outer, inner) = if rows.0 > columns.0 { (rows, columns) } else { (columns, rows) };
        let start = self.data.addr();
        if self.count == 0 {
            return Footprint::bytes(start, 0);
        }
        let run = inner.0 * (inner.1 - 1) + width;
        Footprint { start, end: start + outer.0 * (outer.1 - 1) + run, period: outer.0, run }
    }
}

/// The addresses that a buffer occupies: runs of bytes that repeat with a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    start: usize,
    end: usize,
    period: usize,
    run: usize,
}

impl Footprint {
    /// `size` bytes with no gaps.
    #[inline]
    pub fn bytes(start: usize, size: usize) -> Self {
        Self { start, end: start.saturating_add(size), period: size, run: size }
    }

    /// Whether the buffers may share a byte. Fields of the same interleaved records do not, and
    /// neither do separate rows of one column-major matrix.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        if self.start.max(other.start) >= self.end.min(other.end) {
            return false;
        }
        let (first, second) = if self.start <= other.start { (self, other) } else { (other, self) };
        let phase = (second.start - first.start) % first.period;
        let in_step = second.period == first.period || second.end - second.start == second.run;
        !in_step || phase < first.run || phase + second.run > first.period
    }
}
