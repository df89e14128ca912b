//! Changing the rows of a whole collection: resizing, reordering and selecting.

use super::{Collection, Column, Complex};
use crate::memory::Buffer;
use crate::view::{MAX_SIMPLICES, MAX_VERTICES};
use crate::{Element, Error, ErrorKind, NONE, Result};
use bytemuck::cast_slice;

pub(super) const fn no_such_row(row: usize) -> Error {
    Error::new(ErrorKind::IndexOutOfRange, "does not exist").at(Element::Row, row)
}

impl Collection {
    pub(super) fn check_size(self, rows: usize) -> Result<()> {
        let error = match self {
            Self::Meta if rows != 1 => Error::new(ErrorKind::Protected, "always has one row"),
            Self::Vertices if rows <= MAX_VERTICES => return Ok(()),
            Self::Vertices => Error::new(ErrorKind::TooLarge, "there are more than 2^30"),
            _ if rows <= MAX_SIMPLICES => return Ok(()),
            _ => Error::new(ErrorKind::TooLarge, "there are more than 2^28"),
        };
        Err(error.about(self.name()))
    }
}

impl<'s> Complex<'s> {
    /// Sets the number of rows. New rows hold each column's default.
    ///
    /// Meta cannot be resized, and a vertex that a simplex uses cannot be removed.
    pub fn resize(&mut self, collection: Collection, rows: usize) -> Result<()> {
        collection.check_size(rows)?;
        if rows == self.size(collection) {
            return Ok(());
        }
        if collection == Collection::Vertices && rows < self.size(collection) {
            self.check_indices(rows)?;
        }
        let in_place = !self.columns.is_shared() && self.columns(collection).all(|c| c.suits(rows));
        let resize = |all: &mut Self| all.change_columns(collection, |column| column.resize(rows));
        if in_place { resize(self) } else { self.transact(resize) }
    }

    /// Moves the row `order[i]` to `i`, in every column. The simplices follow their vertices.
    pub fn reorder(&mut self, collection: Collection, order: &[u32]) -> Result<()> {
        if order.len() != self.size(collection) {
            return Err(Error::invalid("order", "does not have an entry for each row"));
        }
        let mut inverse = Buffer::collect(self.pool(), core::iter::repeat_n(NONE, order.len()))?;
        let places = inverse.make_mut()?;
        for (place, &row) in order.iter().enumerate() {
            let fault = |error: Error| error.about("order").at(Element::Row, place);
            match places.get_mut(row as usize) {
                Some(slot @ &mut NONE) => *slot = place as u32,
                Some(_) => return Err(fault(Error::invalid("", "repeats an earlier entry"))),
                None => return Err(fault(no_such_row(place))),
            }
        }
        self.transact(|draft| match collection {
            Collection::Vertices => draft.select_vertices(order, places),
            _ => draft.select(collection, order),
        })
    }

    /// Makes row `i` a copy of the row `sources[i]`, or the default for [`NONE`].
    pub(super) fn select(&mut self, collection: Collection, sources: &[u32]) -> Result<()> {
        collection.check_size(sources.len())?;
        let is_identity = sources.len() == self.size(collection)
            && sources.iter().zip(0..).all(|(&source, row)| source == row);
        if is_identity {
            return Ok(());
        }
        self.change_columns(collection, |column| {
            column.values = column.selected(sources)?;
            Ok(())
        })
    }

    /// Selects vertices, and points the simplices at `places[their old index]`.
    pub(super) fn select_vertices(&mut self, sources: &[u32], places: &[u32]) -> Result<()> {
        self.check_indices(places.len())?;
        Collection::SIMPLICES.into_iter().try_for_each(|of| self.repoint(of, places))?;
        self.select(Collection::Vertices, sources)
    }

    /// Points the simplices of one collection at `places[their old index]`, which must exist.
    pub(super) fn repoint(&mut self, collection: Collection, places: &[u32]) -> Result<()> {
        let indices = cast_slice::<u8, u32>(self.protected(collection).bytes()).iter();
        let moved = Buffer::collect(self.pool(), indices.map(|&index| places[index as usize]))?;
        self.columns.make_mut()?[collection as usize].values = moved.into_bytes();
        Ok(())
    }

    pub(super) fn change_columns(
        &mut self,
        collection: Collection,
        change: impl FnMut(&mut Column<'s>) -> Result<()>,
    ) -> Result<()> {
        let columns = self.columns.make_mut()?.iter_mut();
        columns.filter(|column| column.collection == collection).try_for_each(change)
    }
}

impl<'s> Column<'s> {
    /// Whether its memory holds `rows`, without most of it going to waste.
    fn suits(&self, rows: usize) -> bool {
        let bytes = rows.saturating_mul(self.value_type().size());
        self.values.fits(bytes) && bytes >= self.values.len() / 2
    }

    pub(super) fn resize(&mut self, rows: usize) -> Result<()> {
        let (size, start) = (self.value_type().size(), self.values.len());
        let bytes = rows.saturating_mul(size);
        if bytes <= start {
            return self.values.truncate(bytes);
        }
        self.values.extend(core::iter::repeat_n(0, bytes - start))?;
        if self.default_bytes().iter().any(|&byte| byte != 0) {
            let default = self.with_values(Buffer::new(self.pool()));
            repeat(default.default_bytes(), &mut self.values.make_mut()?[start..]);
        }
        Ok(())
    }

    /// The rows at `sources`, with the default for [`NONE`].
    pub(super) fn selected(&self, sources: &[u32]) -> Result<Buffer<'s, u8>> {
        match self.value_type().size() {
            4 => self.selected_of::<4>(sources),
            8 => self.selected_of::<8>(sources),
            12 => self.selected_of::<12>(sources),
            16 => self.selected_of::<16>(sources),
            24 => self.selected_of::<24>(sources),
            size => {
                let mut rows =
                    Buffer::with_capacity(self.pool(), sources.len().saturating_mul(size))?;
                for &source in sources {
                    let is_new = source == NONE;
                    let row = if is_new { self.default_bytes() } else { self.row(source as usize) };
                    rows.extend_from_slice(row)?;
                }
                Ok(rows)
            }
        }
    }

    /// The same, with a row size that the compiler knows.
    fn selected_of<const SIZE: usize>(&self, sources: &[u32]) -> Result<Buffer<'s, u8>> {
        let (rows, default) =
            (self.values.as_chunks::<SIZE>().0, self.default_bytes().as_chunks().0[0]);
        let selected = sources.iter().map(|&source| *rows.get(source as usize).unwrap_or(&default));
        Ok(Buffer::collect(self.pool(), selected)?.into_bytes())
    }
}

/// Fills `rows` with copies of `row`, doubling the part that is done.
fn repeat(row: &[u8], rows: &mut [u8]) {
    rows[..row.len()].copy_from_slice(row);
    let mut done = row.len();
    while done < rows.len() {
        let count = done.min(rows.len() - done);
        rows.copy_within(..count, done);
        done += count;
    }
}
