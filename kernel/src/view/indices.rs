//! Views of simplices as vertex indices.

use super::mesh::check_vertex_count;
use super::{Footprint, MAX_SIMPLICES, Strided};
use crate::memory::Arena;
use crate::{Element, Error, ErrorKind, Result};
use core::marker::PhantomData;

/// How a buffer stores its indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexType {
    /// 16 bits each.
    U16,
    /// 32 bits each.
    U32,
}

impl IndexType {
    /// The bytes in one index.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::U16 => 2,
            Self::U32 => 4,
        }
    }
}

/// Borrowed simplices of `N` vertex indices each.
#[derive(Clone, Copy, Debug)]
pub struct Indices<'a, const N: usize = 3> {
    layout: Strided,
    /// `None` for a soup, which stores nothing.
    stored_as: Option<IndexType>,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a, const N: usize> Indices<'a, N> {
    /// A view of packed 32-bit indices.
    #[inline]
    pub fn new(simplices: &'a [[u32; N]]) -> Self {
        Self::over(Strided::packed(simplices.as_ptr(), simplices.len()), Some(IndexType::U32))
    }

    /// A view of packed 16-bit indices.
    #[inline]
    pub fn from_u16(simplices: &'a [[u16; N]]) -> Self {
        Self::over(Strided::packed(simplices.as_ptr(), simplices.len()), Some(IndexType::U16))
    }

    /// `count` simplices that each have the next `N` vertices to themselves.
    #[inline]
    pub fn soup(count: usize) -> Self {
        Self::over(Strided::packed::<u32, N>(core::ptr::null(), count), None)
    }

    /// A view of a host's buffer. A null, misaligned or self-overlapping one is an error.
    ///
    /// # Safety
    /// As for [`Coords::from_raw`](super::Coords::from_raw).
    #[inline]
    pub unsafe fn from_raw(layout: Strided, stored_as: IndexType) -> Result<Self> {
        Ok(Self::over(layout.checked(N, stored_as.size())?, Some(stored_as)))
    }

    #[inline]
    fn over(layout: Strided, stored_as: Option<IndexType>) -> Self {
        Self { layout, stored_as, borrow: PhantomData }
    }

    /// The number of simplices.
    #[inline]
    pub fn len(&self) -> usize {
        self.layout.count
    }

    /// Whether there are no simplices.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How the indices are stored, or `None` for a soup.
    #[inline]
    pub fn stored_as(&self) -> Option<IndexType> {
        self.stored_as
    }

    /// The addresses that the simplices occupy.
    #[inline]
    pub fn footprint(&self) -> Footprint {
        self.stored_as
            .map_or(Footprint::bytes(0, 0), |index| self.layout.footprint(N, index.size()))
    }

    /// The simplex at `index`, which must exist.
    #[inline(always)]
    pub fn get(&self, index: usize) -> [u32; N] {
        match self.stored_as {
            // SAFETY: the constructors vouch for the layout and the type.
            Some(IndexType::U32) => unsafe { self.layout.read(index) },
            // SAFETY: likewise.
            Some(IndexType::U16) => unsafe { self.layout.read::<u16, N>(index) }.map(u32::from),
            None => core::array::from_fn(|corner| (N * index + corner) as u32),
        }
    }

    /// Starts to load the simplex at `index`.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        crate::memory::prefetch(
            self.layout.data.wrapping_add(index.wrapping_mul(self.layout.stride)),
        );
    }

    /// The simplices in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [u32; N]> + Clone + use<'a, N> {
        let view = *self;
        (0..view.len()).map(move |index| view.get(index))
    }

    /// The simplices as a slice, if they are packed and 32 bits wide.
    #[inline]
    pub fn packed(&self) -> Option<&'a [[u32; N]]> {
        if self.is_empty() {
            return Some(&[]);
        }
        let fits = self.stored_as == Some(IndexType::U32) && self.layout.is_packed::<u32, N>();
        // SAFETY: there are no gaps, so the slice covers only what the view may read.
        fits.then(|| unsafe { core::slice::from_raw_parts(self.layout.data.cast(), self.len()) })
    }

    /// The simplices as a slice, copied into `arena` only if they are not already packed.
    pub fn to_packed(&self, arena: &mut Arena<'a>) -> Result<&'a [[u32; N]]> {
        self.packed().map_or_else(|| Ok(&*arena.mapped(self.len(), |index| self.get(index))?), Ok)
    }

    /// Checks the counts against their limits, and that every index is below `vertex_count`. An
    /// error names the first simplex at fault.
    pub fn check_range(&self, vertex_count: usize) -> Result<()> {
        if self.len() > MAX_SIMPLICES {
            return Err(Error::new(ErrorKind::TooLarge, "there are more than 2^28 simplices"));
        }
        check_vertex_count(vertex_count)?;
        let largest = match self.packed() {
            Some(simplices) => super::simd::largest(simplices.as_flattened()),
            None if self.stored_as.is_none() => self.get(self.len() - 1)[N - 1],
            None => self.iter().flatten().fold(0, u32::max),
        };
        if (largest as usize) < vertex_count {
            return Ok(());
        }
        let is_out = |simplex: [u32; N]| simplex.iter().any(|&v| v as usize >= vertex_count);
        let error = Error::new(ErrorKind::IndexOutOfRange, "uses a vertex that does not exist");
        self.iter().position(is_out).map_or(Ok(()), |at| Err(error.at(Element::simplex(N), at)))
    }
}

/// Mutably borrowed simplices of `N` vertex indices each.
#[derive(Debug)]
pub struct IndicesMut<'a, const N: usize = 3>(Indices<'a, N>);

impl<'a, const N: usize> IndicesMut<'a, N> {
    /// A view of packed 32-bit indices.
    #[inline]
    pub fn new(simplices: &'a mut [[u32; N]]) -> Self {
        let layout = Strided::packed(simplices.as_mut_ptr(), simplices.len());
        Self(Indices::over(layout, Some(IndexType::U32)))
    }

    /// A view of packed 16-bit indices.
    #[inline]
    pub fn from_u16(simplices: &'a mut [[u16; N]]) -> Self {
        let layout = Strided::packed(simplices.as_mut_ptr(), simplices.len());
        Self(Indices::over(layout, Some(IndexType::U16)))
    }

    /// A view of a host's buffer. A null, misaligned or self-overlapping one is an error.
    ///
    /// # Safety
    /// As for [`CoordsMut::from_raw`](super::CoordsMut::from_raw).
    #[inline]
    pub unsafe fn from_raw(layout: Strided, stored_as: IndexType) -> Result<Self> {
        // SAFETY: the caller promises more than reading needs.
        unsafe { Indices::from_raw(layout, stored_as).map(Self) }
    }

    /// The same simplices, to read.
    #[inline]
    pub fn view(&self) -> Indices<'_, N> {
        self.0
    }

    /// The same simplices, for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> IndicesMut<'_, N> {
        IndicesMut(self.0)
    }

    /// Checks that the storage is wide enough to index `vertex_count` vertices.
    #[inline]
    pub fn check_width(&self, vertex_count: usize) -> Result<()> {
        if self.0.stored_as == Some(IndexType::U16) && vertex_count > 1 << 16 {
            return Err(Error::new(ErrorKind::TooLarge, "16 bits cannot index so many vertices"));
        }
        Ok(())
    }

    /// Sets the simplex at `index`, which must exist, to indices that fit the storage.
    #[inline(always)]
    pub fn set(&mut self, index: usize, simplex: [u32; N]) {
        // SAFETY: the constructors vouch for the layout and the type, and make no soup.
        unsafe {
            match self.0.stored_as {
                Some(IndexType::U16) => self.0.layout.write(index, simplex.map(|v| v as u16)),
                _ => self.0.layout.write(index, simplex),
            }
        }
    }

    /// Turns every simplex inside out, by swapping its last two vertices.
    pub fn reverse_winding(&mut self) {
        for index in 0..self.0.len() {
            let mut simplex = self.0.get(index);
            simplex.swap(N - 2, N - 1);
            self.set(index, simplex);
        }
    }
}
