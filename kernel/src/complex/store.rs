//! Complexes behind handles, for hosts that cannot own them.

use super::attributes::PROTECTED;
use super::{Collection, Column, Complex, Kind};
use crate::memory::{Buffer, Pool};
use crate::{Error, ErrorKind, NONE, Result};
use core::mem::MaybeUninit;

const SLOT_BITS: u32 = 20;
/// The most complexes in a store.
pub const MAX_COMPLEXES: usize = 1 << SLOT_BITS;

const STALE: Error = Error::new(ErrorKind::StaleHandle, "is null or has been destroyed");
const BUSY: Error = Error::new(ErrorKind::Busy, "a column is open for writing");

/// A complex in a [`Store`]: its slot and that slot's generation. 0 is no complex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ComplexId(pub u64);

/// A column in a [`Store`]: its complex's handle, with its serial added to the generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColumnId(pub u64);

#[derive(Clone)]
struct Slot<'s> {
    complex: Option<Complex<'s>>,
    /// The handle of the complex, or of the next to come. It passes every handle given out before.
    id: u64,
    next_free: u32,
    /// The serials of the columns that are open for writing.
    open: Buffer<'s, u64>,
}

/// A pool, and a fixed table of the complexes in it. A handle to what is gone is an error.
pub struct Store<'s> {
    slots: Buffer<'s, Slot<'s>>,
    first_free: u32,
}

impl<'s> Store<'s> {
    /// A store for up to `complexes` complexes over `block`, of any address and contents.
    pub fn new(block: &'s mut [MaybeUninit<u8>], complexes: usize) -> Result<Self> {
        if !(1..=MAX_COMPLEXES).contains(&complexes) {
            return Err(Error::invalid("complexes", "is not from 1 to 2^20"));
        }
        let needed = Pool::OVERHEAD + Buffer::<Slot<'_>>::cost(complexes);
        let pool = Pool::new(block).map_err(|_| Pool::too_small(needed))?;
        let slots = (1..complexes as u32 + 1).map(|next| Slot {
            complex: None,
            id: (1 << SLOT_BITS) + u64::from(next - 1),
            next_free: if next as usize == complexes { NONE } else { next },
            open: Buffer::new(pool),
        });
        let slots = Buffer::collect(pool, slots).map_err(|_| Pool::too_small(needed))?;
        Ok(Self { slots, first_free: 0 })
    }

    /// The block size for `complexes` complexes with `columns` added columns and `bytes` of values
    /// among them all. It is an estimate: a change needs room for old and new values at once.
    pub fn size(complexes: usize, columns: usize, bytes: usize) -> usize {
        let per_column = 2 * size_of::<Column<'_>>() + 3 * Buffer::<u8>::cost(64);
        let columns = complexes.saturating_add(1).saturating_mul(PROTECTED).saturating_add(columns);
        let parts = [
            Buffer::<Slot<'_>>::cost(complexes),
            columns.saturating_mul(per_column),
            bytes,
            bytes / 16,
        ];
        parts.into_iter().fold(Pool::OVERHEAD, usize::saturating_add)
    }

    /// The pool, from which to make complexes or other buffers.
    pub fn pool(&self) -> Pool<'s> {
        self.slots.pool()
    }

    /// Keeps a complex, and gives its handle.
    pub fn insert(&mut self, complex: Complex<'s>) -> Result<ComplexId> {
        let full = Error::buffer_too_small("complexes", self.slots.len() + 1);
        let slot = self.slots.make_mut()?.get_mut(self.first_free as usize).ok_or(full)?;
        (slot.complex, self.first_free) = (Some(complex), slot.next_free);
        Ok(ComplexId(slot.id))
    }

    /// Takes a complex out, unless a column is open. Its handle and its columns' become stale.
    pub fn remove(&mut self, id: ComplexId) -> Result<Complex<'s>> {
        self.idle(id)?;
        let slot = &mut self.slots.make_mut()?[slot_of(id.0)];
        let complex = slot.complex.take().ok_or(STALE)?;
        slot.id = slot.id.wrapping_add((complex.serials + 1) << SLOT_BITS);
        (slot.next_free, self.first_free) = (self.first_free, slot_of(id.0) as u32);
        Ok(complex)
    }

    /// A complex, to read.
    #[inline]
    pub fn get(&self, id: ComplexId) -> Result<&Complex<'s>> {
        let slot = self.slots.get(slot_of(id.0)).filter(|slot| slot.id == id.0);
        slot.and_then(|slot| slot.complex.as_ref()).ok_or(STALE.about("complex"))
    }

    /// A complex with no open column, which is safe to clone.
    pub fn idle(&self, id: ComplexId) -> Result<&Complex<'s>> {
        let complex = self.get(id)?;
        if self.slots[slot_of(id.0)].open.is_empty() { Ok(complex) } else { Err(BUSY) }
    }

    /// A complex with no open column, to change.
    pub fn get_mut(&mut self, id: ComplexId) -> Result<&mut Complex<'s>> {
        self.idle(id)?;
        self.complex_in(id.0)
    }

    /// The handle of one of a complex's columns.
    pub fn column_id(complex: ComplexId, column: &Column<'_>) -> ColumnId {
        ColumnId(complex.0.wrapping_add(column.serial << SLOT_BITS))
    }

    /// A column, to read.
    #[inline]
    pub fn column(&self, id: ColumnId) -> Result<&Column<'s>> {
        self.locate(id).map(|(complex, index)| &complex.columns[index])
    }

    /// Whether a copy holds the same rows, so that writing would clone them first.
    pub fn is_shared(&self, id: ColumnId) -> Result<bool> {
        self.locate(id).map(|(complex, index)| complex.is_shared_at(index))
    }

    /// Whether a column is open for writing.
    pub fn is_open(&self, id: ColumnId) -> Result<bool> {
        self.column(id).map(|column| self.slots[slot_of(id.0)].open.contains(&column.serial))
    }

    /// [`Complex::attach`], which other columns being open does not hinder.
    pub fn attach(
        &mut self,
        id: ComplexId,
        to: Collection,
        column: Column<'s>,
    ) -> Result<ColumnId> {
        self.get(id)?;
        let complex = self.complex_in(id.0)?;
        complex.attach(to, column)?;
        Ok(Self::column_id(id, &complex.columns[complex.columns.len() - 1]))
    }

    /// [`Complex::destroy`], unless the column is open.
    pub fn destroy(&mut self, id: ColumnId) -> Result<()> {
        let index = self.closed(id)?;
        self.complex_in(id.0)?.destroy_at(index)
    }

    /// [`Complex::set_text`].
    pub fn set_text(&mut self, id: ColumnId, row: usize, text: &[u8]) -> Result<()> {
        let (_, index) = self.locate(id)?;
        self.complex_in(id.0)?.set_text_at(index, row, text)
    }

    /// Opens a column of numbers, cloning it if it is shared. Until [`end_write`](Self::end_write)
    /// the store keeps the rows in place and unshared, so a host may hold a pointer to them.
    pub fn begin_write(&mut self, id: ColumnId) -> Result<&mut [u8]> {
        let index = self.closed(id)?;
        let slot = &mut self.slots.make_mut()?[slot_of(id.0)];
        let complex = slot.complex.as_mut().ok_or(STALE)?;
        if complex.columns[index].value_type().kind == Kind::Text {
            return Err(Error::new(ErrorKind::WrongType, "text is set row by row"));
        }
        let mut open = slot.open.clone();
        open.push(complex.columns[index].serial)?;
        let bytes = complex.open_at(index)?.into_bytes();
        slot.open = open;
        Ok(bytes)
    }

    /// Closes a column that [`begin_write`](Self::begin_write) opened.
    pub fn end_write(&mut self, id: ColumnId) -> Result<()> {
        let (serial, pool) = (self.column(id)?.serial, self.pool());
        let open = &mut self.slots.make_mut()?[slot_of(id.0)].open;
        let place = open.iter().position(|&open| open == serial);
        open.make_mut()?[place.ok_or(Error::invalid("column", "is not open"))?..].rotate_left(1);
        open.truncate(open.len() - 1)?;
        if open.is_empty() {
            *open = Buffer::new(pool);
        }
        Ok(())
    }

    #[inline]
    fn locate(&self, id: ColumnId) -> Result<(&Complex<'s>, usize)> {
        let found = self.slots.get(slot_of(id.0)).and_then(|slot| {
            let (complex, serial) =
                (slot.complex.as_ref()?, id.0.wrapping_sub(slot.id) >> SLOT_BITS);
            Some((complex, complex.columns.iter().position(|column| column.serial == serial)?))
        });
        found.ok_or(STALE.about("column"))
    }

    /// The index of a column that is not open.
    fn closed(&self, id: ColumnId) -> Result<usize> {
        if self.is_open(id)? { Err(BUSY) } else { Ok(self.locate(id)?.1) }
    }

    /// The complex in the slot of a handle that has been checked.
    fn complex_in(&mut self, handle: u64) -> Result<&mut Complex<'s>> {
        self.slots.make_mut()?[slot_of(handle)].complex.as_mut().ok_or(STALE)
    }
}

#[inline]
fn slot_of(handle: u64) -> usize {
    (handle % MAX_COMPLEXES as u64) as usize
}
