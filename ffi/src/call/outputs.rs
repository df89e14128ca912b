//! Arguments that a call writes.
//!
//! A call first claims each output, then `reserve`s in each, which can fail, and only then
//! `write`s, which cannot. So a failure never leaves some outputs written and others not.

use super::buffers::{HewnBuffer, HewnCoords, HewnCoordsOut, HewnIndicesOut};
use super::inputs::{index_type_of, scalar_of};
use super::{Access, Call, check_pointer};
use core::mem::{MaybeUninit, offset_of};
use hewn_kernel::math::Bounds;
use hewn_kernel::view::{Batch, CoordsMut, IndicesMut, Strided};
use hewn_kernel::{Error, Result};

/// Where one struct or fixed array goes.
pub(crate) struct Slot<T>(*mut T);

impl<T> Slot<T> {
    #[inline]
    pub fn write(self, value: T) {
        // SAFETY: `Call::slot` has checked the pointer, and the host vouches for it.
        unsafe { self.0.write(value) }
    }
}

/// A host's list, with the field that says how much of it has been written.
pub(crate) struct Output<V> {
    name: &'static str,
    view: V,
    capacity: usize,
    count: Slot<usize>,
}

/// An [`Output`] that is known to have room for `len` elements.
pub(crate) struct Reserved<V> {
    output: Output<V>,
    len: usize,
}

/// A view that can be filled one element at a time.
pub(crate) trait Fill {
    type Item;
    fn put(&mut self, index: usize, item: Self::Item);
}

impl<T> Fill for &mut [MaybeUninit<T>] {
    type Item = T;

    #[inline]
    fn put(&mut self, index: usize, item: T) {
        self[index].write(item);
    }
}

impl<const N: usize> Fill for CoordsMut<'_, N> {
    type Item = [f64; N];

    #[inline]
    fn put(&mut self, index: usize, item: [f64; N]) {
        self.set(index, item);
    }
}

impl<const N: usize> Fill for IndicesMut<'_, N> {
    type Item = [u32; N];

    #[inline]
    fn put(&mut self, index: usize, item: [u32; N]) {
        self.set(index, item);
    }
}

impl<V> Output<V> {
    /// Checks that `len` elements fit.
    #[inline(always)]
    pub fn reserve(self, len: usize) -> Result<Reserved<V>> {
        if len > self.capacity {
            return Err(Error::buffer_too_small(self.name, len));
        }
        Ok(Reserved { output: self, len })
    }

    /// Lets a kernel that checks the room itself write the view, and sets the count that it returns.
    #[inline]
    pub fn stream(mut self, write: impl FnOnce(&mut V) -> Result<usize>) -> Result<()> {
        write(&mut self.view).map(|len| self.count.write(len))
    }

    /// The whole view, for a call that edits the host's elements in place.
    #[inline]
    pub fn in_place(self) -> V {
        self.view
    }
}

impl<const N: usize> Output<IndicesMut<'_, N>> {
    /// Checks that the index type is wide enough for `vertex_count` vertices.
    #[inline]
    pub fn indexing(self, vertex_count: usize) -> Result<Self> {
        self.view.check_width(vertex_count).map_err(|error| error.about(self.name))?;
        Ok(self)
    }
}

impl<const N: usize> Output<CoordsMut<'_, N>> {
    /// Checks that the scalar can hold positions within `bounds`.
    #[inline]
    pub fn holding(self, bounds: &Bounds) -> Result<Self> {
        self.view.view().scalar().check_holds(bounds).map_err(|error| error.about(self.name))?;
        Ok(self)
    }
}

impl<V> Reserved<V> {
    /// The number of elements reserved.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The view, for a kernel that may yet refuse. Once it has written, [`commit`](Self::commit).
    #[inline]
    pub fn view(&mut self) -> &mut V {
        &mut self.output.view
    }

    /// Sets the count.
    #[inline]
    pub fn commit(self) {
        self.into_view();
    }

    /// Sets the count and hands over the view, for a kernel that writes to it directly.
    #[inline]
    pub fn into_view(self) -> V {
        self.output.count.write(self.len);
        self.output.view
    }
}

impl<V: Fill> Reserved<V> {
    /// Writes the reserved elements.
    #[inline]
    pub fn write(self, items: impl IntoIterator<Item = V::Item>) {
        let len = self.len;
        let mut view = self.into_view();
        items.into_iter().take(len).enumerate().for_each(|(index, item)| view.put(index, item));
    }
}

/// Lets an output that the host may leave out be used like any other.
pub(crate) trait MaybeOutput<V> {
    fn reserve(self, len: usize) -> Result<Option<Reserved<V>>>;
}

impl<V> MaybeOutput<V> for Option<Output<V>> {
    #[inline(always)]
    fn reserve(self, len: usize) -> Result<Option<Reserved<V>>> {
        self.map(|output| output.reserve(len)).transpose()
    }
}

/// The counterpart of [`MaybeOutput`] for writing.
pub(crate) trait MaybeReserved<V: Fill> {
    fn write(self, items: impl IntoIterator<Item = V::Item>);
}

impl<V: Fill> MaybeReserved<V> for Option<Reserved<V>> {
    #[inline]
    fn write(self, items: impl IntoIterator<Item = V::Item>) {
        if let Some(reserved) = self {
            reserved.write(items);
        }
    }
}

impl<'a> Call<'a> {
    /// Where one struct or fixed array goes. Write it last: it may overlap a copied input.
    #[inline(always)]
    pub fn slot<T>(&mut self, name: &'static str, pointer: *const T) -> Result<Slot<T>> {
        check_pointer(name, pointer).map(|()| Slot(pointer.cast_mut()))
    }

    /// Writes the one result of a call.
    #[inline(always)]
    pub fn answer<T>(&mut self, pointer: *mut T, value: T) -> Result<()> {
        self.slot("result", pointer).map(|slot| slot.write(value))
    }

    /// Room for exactly `count` packed values.
    #[inline]
    pub fn array<T>(
        &mut self,
        name: &'static str,
        data: *const T,
        count: usize,
    ) -> Result<&'a mut [MaybeUninit<T>]> {
        let data = self.claim_array(name, data, count, Access::Write)?;
        // SAFETY: the host vouches for the count, and no other argument overlaps it.
        Ok(unsafe { core::slice::from_raw_parts_mut(data.cast(), count) })
    }

    /// Room for a packed list of `T`.
    #[inline]
    pub fn buffer<T>(
        &mut self,
        name: &'static str,
        buffer: *const HewnBuffer,
    ) -> Result<Output<&'a mut [MaybeUninit<T>]>> {
        let HewnBuffer { data, capacity, .. } = self.value(name, buffer)?;
        let view = self.array(name, data.cast(), capacity)?;
        Ok(Output { name, view, capacity, count: field(buffer, offset_of!(HewnBuffer, count)) })
    }

    /// Room for elements with `N` components.
    #[inline]
    pub fn coords_out<const N: usize>(
        &mut self,
        name: &'static str,
        coords: *const HewnCoordsOut,
    ) -> Result<Output<CoordsMut<'a, N>>> {
        self.coords_out_inline(name, coords)
    }

    /// For the batches, where returning a view through memory costs as much as a dozen points.
    #[inline(always)]
    fn coords_out_inline<const N: usize>(
        &mut self,
        name: &'static str,
        coords: *const HewnCoordsOut,
    ) -> Result<Output<CoordsMut<'a, N>>> {
        let HewnCoordsOut { data, capacity, stride, component_stride, scalar, .. } =
            self.value(name, coords)?;
        let layout = Strided { data: data.cast(), count: capacity, stride, component_stride };
        // SAFETY: the host vouches for the buffer, and the claim keeps references off it.
        let view = unsafe { CoordsMut::from_raw(layout, scalar_of(name, scalar)?) };
        let view = view.map_err(|error| error.about(name))?;
        self.claim(name, view.view().footprint(), Access::Write)?;
        Ok(Output { name, view, capacity, count: field(coords, offset_of!(HewnCoordsOut, count)) })
    }

    /// Room for simplices with `N` corners.
    #[inline]
    pub fn indices_out<const N: usize>(
        &mut self,
        name: &'static str,
        indices: *const HewnIndicesOut,
    ) -> Result<Output<IndicesMut<'a, N>>> {
        let HewnIndicesOut { data, capacity, stride, component_stride, index_type, .. } =
            self.value(name, indices)?;
        let layout = Strided { data: data.cast(), count: capacity, stride, component_stride };
        // SAFETY: the host vouches for the buffer, and the claim keeps references off it.
        let view = unsafe { IndicesMut::from_raw(layout, index_type_of(name, index_type)?) };
        let view = view.map_err(|error| error.about(name))?;
        self.claim(name, view.view().footprint(), Access::Write)?;
        Ok(Output {
            name,
            view,
            capacity,
            count: field(indices, offset_of!(HewnIndicesOut, count)),
        })
    }

    /// A batch from `from` to `to`. It is in place, over the whole capacity, if `from` is null.
    #[inline(always)]
    pub fn batch(
        &mut self,
        name: &'static str,
        to: *mut HewnCoordsOut,
        from: *const HewnCoords,
    ) -> Result<Reserved<Batch<'a>>> {
        let Output { view: to, capacity, count, .. } = self.coords_out_inline::<3>(name, to)?;
        let (len, view) = match from.is_null() {
            true => (capacity, Batch::in_place(to)),
            false => {
                let from = self.unclaimed_coords(name, from)?;
                if !from.is_start_of(&to.view()) {
                    self.claim(name, from.footprint(), Access::Read)?;
                }
                (from.len(), Batch::new(from, to).map_err(|error| error.about(name))?)
            }
        };
        Output { name, view, capacity, count }.reserve(len)
    }
}

/// The count at `offset` in a struct whose pointer has been checked.
#[inline]
fn field<T>(output: *const T, offset: usize) -> Slot<usize> {
    Slot(output.wrapping_byte_add(offset).cast_mut().cast())
}
