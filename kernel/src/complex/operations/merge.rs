//! Joining complexes end to end.

use super::GEOMETRY;
use crate::complex::Collection::{self, Instances, Meta, Vertices};
use crate::complex::{Column, Complex, Kind, Type};
use crate::memory::Buffer;
use crate::{Element, Error, ErrorKind, Result};
use bytemuck::cast_slice_mut;

impl<'s> Complex<'s> {
    /// One complex with the rows of all `parts`, in order, each [`baked`](Self::baked) first.
    /// Implicit parts must be of one kind, and keep their instances. It takes linear time.
    ///
    /// Rows get the default of a column that their part lacks. Columns of one name must have one
    /// type, except that `f32` widens to `f64`. Meta comes from the first part that has each name.
    pub fn merged<'p>(parts: impl IntoIterator<Item = &'p Self>) -> Result<Self>
    where
        's: 'p,
    {
        let mut parts = parts.into_iter().peekable();
        let first = *parts.peek().ok_or(Error::invalid("parts", "there are none"))?;
        let mut ready = Buffer::new(first.pool());
        for (index, part) in parts.enumerate() {
            ready.push(match (part.shape_kind(), first.shape_kind()) {
                (None, None) => part.baked()?,
                (own, wanted) if own == wanted => part.check_indices(0).map(|()| part.clone())?,
                _ => return Err(differs("is another kind of geometry than the first", index)),
            })?;
        }
        Self::concatenated(
            &ready,
            if first.shape_kind().is_some() { &[Instances] } else { &GEOMETRY },
        )
    }

    fn concatenated(parts: &[Self], joined: &[Collection]) -> Result<Self> {
        let mut merged = parts[0].clone();
        for &collection in joined.iter().chain(&[Meta]) {
            for column in parts.iter().flat_map(|part| part.attributes(collection)) {
                if merged.find(collection, column.name()).is_err() {
                    let no_rows = column.with_values(Buffer::new(merged.pool()));
                    merged.attach(
                        collection,
                        if collection == Meta { column.clone() } else { no_rows },
                    )?;
                }
            }
        }
        for &collection in joined {
            let rows = parts.iter().map(|part| part.size(collection));
            collection.check_size(rows.fold(0, usize::saturating_add))?;
            merged.change_columns(collection, |column| {
                *column = column.joined(parts.iter().map(|part| (part, collection)))?;
                Ok(())
            })?;
        }
        merged.offset_indices(parts.iter())?;
        Ok(merged)
    }

    /// Points the simplices that came from each of `parts` at that part's own vertices.
    pub(super) fn offset_indices<'p>(
        &mut self,
        parts: impl ExactSizeIterator<Item = &'p Self> + Clone,
    ) -> Result<()>
    where
        's: 'p,
    {
        for collection in Collection::SIMPLICES.into_iter().filter(|_| parts.len() > 1) {
            let mut rest =
                cast_slice_mut::<u8, u32>(self.open_at(collection as usize)?.into_bytes());
            let mut offset = 0;
            for part in parts.clone() {
                let own;
                (own, rest) = rest.split_at_mut(part.protected(collection).values.len() / 4);
                own.iter_mut().for_each(|index| *index += offset);
                offset += part.size(Vertices) as u32;
            }
        }
        Ok(())
    }
}

impl<'s> Column<'s> {
    /// The columns of this name in each of `parts`, end to end, with the default where there is none.
    pub(super) fn joined<'p>(
        &self,
        parts: impl Iterator<Item = (&'p Complex<'s>, Collection)> + Clone,
    ) -> Result<Self>
    where
        's: 'p,
    {
        let name = self.name();
        let parts = parts.map(|(part, of)| (part.find(of, name).ok(), part.size(of)));
        let mut kinds = parts.clone().filter_map(|(column, _)| Some(column?.value_type().kind));
        let mut joined = self.with_values(Buffer::new(self.pool()));
        if self.value_type().kind == Kind::F32 && kinds.any(|kind| kind == Kind::F64) {
            joined = joined.widened()?;
        }
        let rows: usize = parts.clone().map(|(_, rows)| rows).sum();
        joined.values.reserve(rows.saturating_mul(joined.value_type().size()))?;
        for (index, (column, rows)) in parts.enumerate() {
            match column {
                Some(column) => joined.append(column, index)?,
                None => joined.resize(joined.rows() + rows)?,
            }
        }
        Ok(joined)
    }

    fn append(&mut self, other: &Self, part: usize) -> Result<()> {
        let is_narrower =
            (other.value_type().kind, self.value_type().kind) == (Kind::F32, Kind::F64);
        let other = if is_narrower { other.widened()? } else { other.clone() };
        if other.value_type() != self.value_type() {
            return Err(differs("has another type in a column of the same name", part));
        }
        let start = self.values.len();
        self.values.extend_from_slice(&other.values)?;
        if let (Some(texts), Some(theirs), false) =
            (&mut self.texts, &other.texts, other.values.is_empty())
        {
            let mut recoded = Buffer::with_capacity(self.values.pool(), theirs.count())?;
            for code in 0..theirs.count() as u32 {
                recoded.push(texts.intern(theirs.get(code))?)?;
            }
            let codes = cast_slice_mut::<u8, u32>(&mut self.values.make_mut()?[start..]);
            codes
                .iter_mut()
                .for_each(|code| *code = *recoded.get(*code as usize).unwrap_or(&recoded[0]));
        }
        Ok(())
    }

    /// A column of `f32` as one of `f64`.
    fn widened(&self) -> Result<Self> {
        let widen = |bytes: &[u8]| {
            let numbers =
                bytes.as_chunks().0.iter().map(|&bits| f64::from(f32::from_ne_bytes(bits)));
            Buffer::collect(self.pool(), numbers).map(Buffer::into_bytes)
        };
        let (default, values) = (widen(self.default_bytes())?, widen(&self.values)?);
        let value_type = Type { kind: Kind::F64, ..self.value_type() };
        let mut wide = Self::from_bytes(self.name(), value_type, &default, values)?;
        (wide.collection, wide.serial) = (self.collection, self.serial);
        wide.with_role(self.role())
    }
}

fn differs(reason: &'static str, part: usize) -> Error {
    Error::new(ErrorKind::WrongType, reason).about("parts").at(Element::Row, part)
}
