//! Writing to columns, which clones those that are shared.

use super::column::WRONG_TYPE;
use super::rows::no_such_row;
use super::{Collection, Column, Complex, Texts, Value};
use crate::memory::Buffer;
use crate::view::{CoordsMut, Scalar};
use crate::{Error, Result};
use bytemuck::cast_slice_mut;
use core::ops::Deref;

/// A column whose rows belong to one complex alone, and can be changed.
pub struct ColumnMut<'c, 's>(&'c mut Column<'s>);

impl<'s> Complex<'s> {
    /// The rows of the column with this name, to change. They are cloned first if they are shared.
    #[inline]
    pub fn write<T: Value>(&mut self, collection: Collection, name: &str) -> Result<&mut [T]> {
        let index = self.index_of(collection, name)?;
        self.columns[index].check_type(T::TYPE)?;
        self.open_at(index)?.into_values()
    }

    /// Several different columns, to change together. Those that are shared are cloned first.
    pub fn open<const N: usize>(
        &mut self,
        columns: [(Collection, &str); N],
    ) -> Result<[ColumnMut<'_, 's>; N]> {
        let mut indices = [0; N];
        for (slot, (collection, name)) in columns.into_iter().enumerate() {
            indices[slot] = self.index_of(collection, name)?;
            if indices[..slot].contains(&indices[slot]) {
                return Err(Error::invalid("columns", "names a column twice"));
            }
        }
        let columns = self.unshare(&indices)?.get_disjoint_mut(indices);
        Ok(columns.expect("the indices differ").map(ColumnMut))
    }

    #[inline]
    pub(super) fn open_at(&mut self, index: usize) -> Result<ColumnMut<'_, 's>> {
        Ok(ColumnMut(&mut self.unshare(&[index])?[index]))
    }

    #[inline]
    fn unshare(&mut self, indices: &[usize]) -> Result<&mut [Column<'s>]> {
        if indices.iter().any(|&index| self.is_shared_at(index)) {
            let mut draft = self.columns.clone();
            let columns = draft.make_mut()?;
            for &index in indices.iter().filter(|&&index| self.is_shared_at(index)) {
                columns[index].values.reserve(0)?;
            }
            self.columns = draft;
        }
        self.columns.make_mut()
    }

    /// Sets one row of a text column.
    pub fn set_text(
        &mut self,
        collection: Collection,
        name: &str,
        row: usize,
        text: impl AsRef<[u8]>,
    ) -> Result<()> {
        self.set_text_at(self.index_of(collection, name)?, row, text.as_ref())
    }

    pub(super) fn set_text_at(&mut self, index: usize, row: usize, text: &[u8]) -> Result<()> {
        self.columns[index].text(row)?;
        let set = |complex: &mut Self| complex.open_at(index)?.set_text(row, text);
        if self.is_shared_at(index) { self.transact(set) } else { set(self) }
    }
}

impl<'c> ColumnMut<'c, '_> {
    /// The rows, packed and aligned for their type.
    #[inline]
    pub fn into_bytes(self) -> &'c mut [u8] {
        let bytes = self.0.values.get_mut().expect("opening unshares");
        if bytes.is_empty() { cast_slice_mut::<u64, u8>(&mut []) } else { bytes }
    }

    /// The rows, if they have the layout of `T`.
    #[inline]
    pub fn into_values<T: Value>(self) -> Result<&'c mut [T]> {
        self.check_type(T::TYPE).map(|()| cast_slice_mut(self.into_bytes()))
    }

    /// The rows, if each is `N` reals of either precision.
    #[inline]
    pub fn into_coords<const N: usize>(self) -> Result<CoordsMut<'c, N>> {
        match self.value_type().kind.scalar() {
            Some(Scalar::F32) => self.into_values::<[f32; N]>().map(CoordsMut::new),
            _ => self.into_values::<[f64; N]>().map(CoordsMut::new),
        }
    }

    /// Sets one row of a text column, in constant time on average. The codes may change.
    pub fn set_text(&mut self, row: usize, text: impl AsRef<[u8]>) -> Result<()> {
        let (texts, codes) = self.texts()?;
        if row >= codes.len() {
            return Err(no_such_row(row));
        }
        if texts.count() > 2 * codes.len() + 4 {
            self.forget_unused_texts()?;
        }
        let code = self.0.texts.as_mut().ok_or(WRONG_TYPE)?.intern(text)?;
        cast_slice_mut(self.0.values.make_mut()?)[row] = code;
        Ok(())
    }

    /// Keeps a column whose strings change for ever from growing for ever.
    fn forget_unused_texts(&mut self) -> Result<()> {
        let (texts, codes) = self.texts()?;
        let mut used = Texts::new(self.pool(), texts.get(0))?;
        let mut recoded = Buffer::with_capacity(self.pool(), codes.len())?;
        codes.iter().try_for_each(|&code| recoded.push(used.intern(texts.get(code))?))?;
        (self.0.texts, self.0.values) = (Some(used), recoded.into_bytes());
        Ok(())
    }
}

impl<'s> Deref for ColumnMut<'_, 's> {
    type Target = Column<'s>;

    fn deref(&self) -> &Column<'s> {
        self.0
    }
}
