//! Arguments that a call reads.

use super::buffers::{HEWN_F32, HEWN_F64, HEWN_U16, HEWN_U32, HewnCoords, HewnIndices};
use super::{Access, Call, check_pointer};
use hewn_kernel::view::{Coords, IndexType, Indices, Mesh, Scalar, Strided};
use hewn_kernel::{Error, Result};

impl<'a> Call<'a> {
    /// A copy of a struct or fixed array. Being a copy, it may overlap an output.
    #[inline(always)]
    pub fn value<T: Copy>(&mut self, name: &'static str, pointer: *const T) -> Result<T> {
        check_pointer(name, pointer)?;
        // SAFETY: the host vouches for an aligned pointer that is not null.
        Ok(unsafe { pointer.read() })
    }

    /// A copy of `N` numbers, all finite.
    #[inline]
    pub fn numbers<const N: usize>(
        &mut self,
        name: &'static str,
        data: *const f64,
    ) -> Result<[f64; N]> {
        let numbers: [f64; N] = self.value(name, data.cast())?;
        numbers.iter().all(|n| n.is_finite()).then_some(numbers).ok_or(Error::not_finite(name))
    }

    /// `count` packed values, of a type for which any bits are valid.
    #[inline]
    pub fn slice<T>(
        &mut self,
        name: &'static str,
        data: *const T,
        count: usize,
    ) -> Result<&'a [T]> {
        let data = self.claim_array(name, data, count, Access::Read)?;
        // SAFETY: the host vouches for the count, and nothing that the call writes overlaps it.
        Ok(unsafe { core::slice::from_raw_parts(data, count) })
    }

    /// A view of elements with `N` components, whose values are not checked.
    #[inline]
    pub fn coords<const N: usize>(
        &mut self,
        name: &'static str,
        coords: *const HewnCoords,
    ) -> Result<Coords<'a, N>> {
        let view = self.unclaimed_coords(name, coords)?;
        self.claim(name, view.footprint(), Access::Read)?;
        Ok(view)
    }

    /// [`coords`](Self::coords) with no claim, which a call that has no other buffer can skip.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn unclaimed_coords<const N: usize>(
        &mut self,
        name: &'static str,
        coords: *const HewnCoords,
    ) -> Result<Coords<'a, N>> {
        let HewnCoords { data, count, stride, component_stride, scalar } =
            self.value(name, coords)?;
        let layout = Strided { data: data.cast_mut().cast(), count, stride, component_stride };
        // SAFETY: the host vouches for the buffer that it describes.
        unsafe { Coords::from_raw(layout, scalar_of(name, scalar)?) }.map_err(|e| e.about(name))
    }

    /// A view of simplices with `N` corners, whose values are not checked.
    #[inline]
    pub fn indices<const N: usize>(
        &mut self,
        name: &'static str,
        indices: *const HewnIndices,
    ) -> Result<Indices<'a, N>> {
        let HewnIndices { data, count, stride, component_stride, index_type } =
            self.value(name, indices)?;
        let layout = Strided { data: data.cast_mut().cast(), count, stride, component_stride };
        // SAFETY: the host vouches for the buffer that it describes.
        let view = unsafe { Indices::from_raw(layout, index_type_of(name, index_type)?) };
        let view = view.map_err(|error| error.about(name))?;
        self.claim(name, view.footprint(), Access::Read)?;
        Ok(view)
    }

    /// A checked mesh, which is a soup if `simplices` is null.
    #[inline]
    pub fn mesh<const N: usize>(
        &mut self,
        positions: *const HewnCoords,
        simplices: *const HewnIndices,
    ) -> Result<Mesh<'a, N>> {
        let positions = self.coords("positions", positions)?;
        match self.optional("indices", simplices, Self::indices)? {
            Some(simplices) => Mesh::new(positions, simplices),
            None => Mesh::soup(positions),
        }
    }
}

#[inline]
pub(super) fn scalar_of(name: &'static str, code: u32) -> Result<Scalar> {
    match code {
        HEWN_F32 => Ok(Scalar::F32),
        HEWN_F64 => Ok(Scalar::F64),
        _ => Err(Error::invalid(name, "the scalar is neither HEWN_F32 nor HEWN_F64")),
    }
}

#[inline]
pub(super) fn index_type_of(name: &'static str, code: u32) -> Result<IndexType> {
    match code {
        HEWN_U32 => Ok(IndexType::U32),
        HEWN_U16 => Ok(IndexType::U16),
        _ => Err(Error::invalid(name, "the index type is neither HEWN_U32 nor HEWN_U16")),
    }
}
