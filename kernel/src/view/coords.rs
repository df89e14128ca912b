//! Views of real coordinates: positions, normals, UVs, colours.

use super::{Footprint, MAX_COORDINATE, Real, Strided};
use crate::math::{Bounds, Point};
use crate::{Error, ErrorKind, Result};
use bytemuck::Pod;
use core::marker::PhantomData;
use core::ops::Range;
use glam::{DVec2, DVec3};

/// How a buffer stores its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// Single precision.
    F32,
    /// Double precision.
    F64,
}

impl Scalar {
    /// The bytes in one number.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// The gap between 1 and the next number.
    #[inline]
    pub const fn epsilon(self) -> f64 {
        match self {
            Self::F32 => f32::EPSILON as f64,
            Self::F64 => f64::EPSILON,
        }
    }

    /// Checks that results within `bounds` can be stored, and used as a mesh afterwards.
    pub fn check_holds(self, bounds: &Bounds) -> Result<()> {
        let limit = if self == Self::F32 { f32::MAX.into() } else { MAX_COORDINATE };
        if !bounds.is_empty() && bounds.max.0.max(-bounds.min.0).max_element() > limit {
            return Err(Error::new(ErrorKind::TooLarge, "the result is too large for its scalar"));
        }
        Ok(())
    }
}

/// Borrowed elements of `N` numbers each, stored as `f32` or `f64` and read as `f64`.
#[derive(Clone, Copy, Debug)]
pub struct Coords<'a, const N: usize = 3> {
    pub(super) layout: Strided,
    scalar: Scalar,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a, const N: usize> Coords<'a, N> {
    /// A view of packed elements.
    #[inline]
    pub fn new<T: Real>(elements: &'a [[T; N]]) -> Self {
        Self::over(Strided::packed(elements.as_ptr(), elements.len()), T::SCALAR)
    }

    /// A view of the field that starts `offset` bytes into each of `records`.
    pub fn interleaved<R: Pod>(records: &'a [R], offset: usize, scalar: Scalar) -> Result<Self> {
        // SAFETY: the field lies within each borrowed record, and any bytes are a valid number.
        unsafe { Self::from_raw(Strided::field(records, offset, N * scalar.size())?, scalar) }
    }

    /// A view of a column-major matrix with `N` columns: all the x, then all the y, and so on.
    ///
    /// # Panics
    /// If the columns cannot be equally long.
    pub fn column_major<T: Real>(matrix: &'a [T]) -> Self {
        assert!(matrix.len().is_multiple_of(N));
        let (count, stride) = (matrix.len() / N, size_of::<T>());
        let data = matrix.as_ptr().cast_mut().cast();
        Self::over(Strided { data, count, stride, component_stride: count * stride }, T::SCALAR)
    }

    /// A view of a host's buffer. A null, misaligned or self-overlapping one is an error.
    ///
    /// # Safety
    /// Each component that `layout` describes is initialised and stays readable for `'a`. No other
    /// thread writes it meanwhile, and no `&mut` covers it.
    #[inline(always)]
    pub unsafe fn from_raw(layout: Strided, scalar: Scalar) -> Result<Self> {
        Ok(Self::over(layout.checked(N, scalar.size())?, scalar))
    }

    #[inline]
    fn over(layout: Strided, scalar: Scalar) -> Self {
        Self { layout, scalar, borrow: PhantomData }
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.layout.count
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How the numbers are stored.
    #[inline]
    pub fn scalar(&self) -> Scalar {
        self.scalar
    }

    /// The addresses that the elements occupy.
    #[inline(always)]
    pub fn footprint(&self) -> Footprint {
        self.layout.footprint(N, self.scalar.size())
    }

    /// Whether each element is the one with the same index in `other`.
    #[inline]
    pub fn is_start_of(&self, other: &Coords<'_, N>) -> bool {
        let place = |view: &Strided| (view.data, view.stride, view.component_stride);
        self.scalar == other.scalar && place(&self.layout) == place(&other.layout)
    }

    /// The element at `index`, which must exist.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn get(&self, index: usize) -> [f64; N] {
        match self.scalar {
            Scalar::F32 => self.stored::<f32>(index).map(f64::from),
            Scalar::F64 => self.stored(index),
        }
    }

    /// The element at `index`, for a loop that has chosen `T` to match [`scalar`](Self::scalar).
    #[inline(always)]
    pub(crate) fn stored<T: Real>(&self, index: usize) -> [T; N] {
        assert!(self.scalar == T::SCALAR);
        // SAFETY: the constructors vouch for the layout, and the type was just checked.
        unsafe { self.layout.read(index) }
    }

    /// The elements in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [f64; N]> + Clone + use<'a, N> {
        let view = *self;
        (0..view.len()).map(move |index| view.get(index))
    }

    /// The elements as a slice, if they are packed and stored as `T`.
    #[inline]
    pub fn packed<T: Real>(&self) -> Option<&'a [[T; N]]> {
        if self.is_empty() {
            return Some(&[]);
        }
        let fits = self.scalar == T::SCALAR && self.layout.is_packed::<T, N>();
        // SAFETY: there are no gaps, so the slice covers only what the view may read.
        fits.then(|| unsafe { core::slice::from_raw_parts(self.layout.data.cast(), self.len()) })
    }

    /// The elements in `range`, which must exist.
    #[inline]
    #[must_use]
    pub fn range(&self, range: Range<usize>) -> Self {
        Self::over(self.layout.range(range), self.scalar)
    }

    /// One component of every element.
    #[inline]
    pub fn component(&self, component: usize) -> Coords<'a, 1> {
        assert!(component < N);
        let data = self.layout.data.wrapping_add(component * self.layout.component_stride);
        let layout = Strided { data, component_stride: self.scalar.size(), ..self.layout };
        Coords::over(layout, self.scalar)
    }
}

impl<'a> Coords<'a, 1> {
    /// One component of packed rows whose `width` is known only at run time.
    pub(crate) fn component_of<T: Real>(rows: &'a [T], width: usize, component: usize) -> Self {
        assert!(component < width);
        let data = rows.as_ptr().wrapping_add(component).cast_mut().cast();
        let (count, size) = (rows.len() / width, size_of::<T>());
        Self::over(Strided { data, count, stride: width * size, component_stride: size }, T::SCALAR)
    }
}

impl Coords<'_, 2> {
    /// The element at `index`, which must exist.
    #[inline(always)]
    pub fn vec2(&self, index: usize) -> DVec2 {
        self.get(index).into()
    }
}

impl Coords<'_> {
    /// The element at `index`, which must exist.
    #[inline(always)]
    pub fn vec3(&self, index: usize) -> DVec3 {
        self.get(index).into()
    }

    /// The element at `index`, which must exist, as a position.
    #[inline(always)]
    pub fn point(&self, index: usize) -> Point {
        self.get(index).into()
    }
}

/// Mutably borrowed elements of `N` numbers each. What is written is rounded once.
#[derive(Debug)]
pub struct CoordsMut<'a, const N: usize = 3>(pub(super) Coords<'a, N>);

impl<'a, const N: usize> CoordsMut<'a, N> {
    /// A view of packed elements.
    #[inline]
    pub fn new<T: Real>(elements: &'a mut [[T; N]]) -> Self {
        Self(Coords::over(Strided::packed(elements.as_mut_ptr(), elements.len()), T::SCALAR))
    }

    /// A view of the field that starts `offset` bytes into each of `records`.
    pub fn interleaved<R: Pod>(
        records: &'a mut [R],
        offset: usize,
        scalar: Scalar,
    ) -> Result<Self> {
        let layout = Strided::field(core::ptr::from_mut(records), offset, N * scalar.size())?;
        // SAFETY: the field lies within each borrowed record, and any bytes are a valid record.
        unsafe { Self::from_raw(layout, scalar) }
    }

    /// A view of a host's buffer. A null, misaligned or self-overlapping one is an error.
    ///
    /// # Safety
    /// Each component that `layout` describes stays writable for `'a`, and is written before it is
    /// read. No other thread uses it meanwhile, and no reference covers it.
    #[inline(always)]
    pub unsafe fn from_raw(layout: Strided, scalar: Scalar) -> Result<Self> {
        // SAFETY: the caller promises more than reading needs.
        unsafe { Coords::from_raw(layout, scalar).map(Self) }
    }

    /// The same elements, to read.
    #[inline]
    pub fn view(&self) -> Coords<'_, N> {
        self.0
    }

    /// The same elements, for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> CoordsMut<'_, N> {
        CoordsMut(self.0)
    }

    /// The elements in `range`, which must exist.
    #[inline]
    #[must_use]
    pub fn range(self, range: Range<usize>) -> Self {
        Self(self.0.range(range))
    }

    /// Sets the element at `index`, which must exist.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: [f64; N]) {
        match self.0.scalar {
            Scalar::F32 => self.store(index, value.map(|component| component as f32)),
            Scalar::F64 => self.store(index, value),
        }
    }

    /// Sets the element at `index`, for a loop that has chosen `T` to match the storage.
    #[inline(always)]
    pub(crate) fn store<T: Real>(&mut self, index: usize, value: [T; N]) {
        assert!(self.0.scalar == T::SCALAR);
        // SAFETY: the constructors vouch for the layout, and the type was just checked.
        unsafe { self.0.layout.write(index, value) }
    }
}
