//! Columns made from what a file holds.

use core::iter::repeat_n;
use hewn_kernel::complex::{Collection, Column, Complex, Kind, Texts, Type, Value, builtin};
use hewn_kernel::memory::{Buffer, Pool};
use hewn_kernel::view::Scalar;
use hewn_kernel::{Element, Error, ErrorKind, Result};

/// A point cloud with its positions stored as `scalar`.
pub fn point_cloud<'s>(
    pool: Pool<'s>,
    scalar: Scalar,
    positions: impl ExactSizeIterator<Item = [f64; 3]>,
) -> Result<Complex<'s>> {
    if scalar == Scalar::F64 {
        return Complex::from_positions(Buffer::collect(pool, positions)?);
    }
    let rounded = Buffer::collect(pool, positions.map(|position| position.map(|c| c as f32)))?;
    match rounded.as_flattened().iter().position(|c| c.is_infinite()) {
        None => Complex::from_positions(rounded),
        Some(at) => Err(Error::new(ErrorKind::TooLarge, "is too large for single precision")
            .at(Element::Vertex, at / 3)),
    }
}

/// Exporters write NaN for a normal or UV that they lack, where a complex has 0.
#[inline(always)]
pub fn finite_or_zero<const N: usize>(value: [f64; N]) -> [f64; N] {
    if value.iter().all(|c| c.is_finite()) { value } else { [0.0; N] }
}

/// Adds columns to one collection of a complex. Each gets a value for every row.
pub struct Table<'c, 's>(pub &'c mut Complex<'s>, pub Collection);

impl<'s> Table<'_, 's> {
    pub fn rows(&self) -> usize {
        self.0.size(self.1)
    }

    /// A name from a file, if a new column can have it.
    pub fn free_name<'f>(&self, name: &'f [u8]) -> Option<&'f str> {
        let name = str::from_utf8(name).ok()?;
        (!name.is_empty() && !name.contains('\0') && !self.has(name)).then_some(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.find(self.1, name).is_ok()
    }

    pub fn attach(&mut self, column: Column<'s>) -> Result<()> {
        self.0.attach(self.1, column)
    }

    /// The rows of a column, from runs that are each a value and a number of rows.
    pub fn spread<T: Copy>(
        &self,
        mut runs: impl Iterator<Item = Result<(T, usize)>>,
    ) -> Result<Buffer<'s, T>> {
        let mut values = Buffer::with_capacity(self.0.pool(), self.rows())?;
        runs.try_for_each(|run| {
            run.and_then(|(value, rows)| values.extend(repeat_n(value, rows)))
        })?;
        Ok(values)
    }

    pub fn values<T: Value>(
        &mut self,
        name: &str,
        rows: impl ExactSizeIterator<Item = T>,
    ) -> Result<()> {
        let values = Buffer::collect(self.0.pool(), rows)?;
        self.attach(Column::new(name, T::zeroed(), values)?)
    }

    pub fn reals<const N: usize>(
        &mut self,
        name: &str,
        scalar: Scalar,
        rows: impl ExactSizeIterator<Item = [f64; N]>,
    ) -> Result<()> {
        match scalar {
            Scalar::F32 => self.values(name, rows.map(|row| row.map(|c| c as f32))),
            Scalar::F64 => self.values(name, rows),
        }
    }

    /// Numbers of a type that the file decides, from a function of the row and the component.
    pub fn numbers(
        &mut self,
        name: &str,
        value_type: Type,
        number: impl Fn(usize, usize) -> f64,
    ) -> Result<()> {
        let (pool, rows, width) = (self.0.pool(), self.rows(), value_type.components);
        let (mut row, mut component) = (0, 0);
        let numbers = (0..rows.saturating_mul(width)).map(|_| {
            let value = number(row, component);
            (row, component) =
                if component + 1 < width { (row, component + 1) } else { (row + 1, 0) };
            value
        });
        let values = match value_type.kind {
            Kind::F32 => Buffer::collect(pool, numbers.map(|n| n as f32))?.into_bytes(),
            Kind::I8 => Buffer::collect(pool, numbers.map(|n| n as i8))?.into_bytes(),
            Kind::U8 => Buffer::collect(pool, numbers.map(|n| n as u8))?.into_bytes(),
            Kind::I16 => Buffer::collect(pool, numbers.map(|n| n as i16))?.into_bytes(),
            Kind::U16 => Buffer::collect(pool, numbers.map(|n| n as u16))?.into_bytes(),
            Kind::I32 => Buffer::collect(pool, numbers.map(|n| n as i32))?.into_bytes(),
            Kind::U32 => Buffer::collect(pool, numbers.map(|n| n as u32))?.into_bytes(),
            _ => Buffer::collect(pool, numbers)?.into_bytes(),
        };
        self.attach(Column::from_bytes(name, value_type, &[], values)?)
    }

    /// Colours, with alpha only if one of them is not opaque.
    pub fn colours(&mut self, rows: impl ExactSizeIterator<Item = [f32; 4]> + Clone) -> Result<()> {
        if rows.clone().all(|[.., alpha]| alpha == 1.0) {
            return self.values(builtin::COLOUR, rows.map(|[rgb @ .., _]| rgb));
        }
        self.values(builtin::COLOUR, rows)
    }

    /// Text from runs, each a name and the row at which it ends, unless every name is empty.
    pub fn texts<'f>(
        &mut self,
        name: &str,
        runs: impl Iterator<Item = (&'f [u8], usize)> + Clone,
    ) -> Result<()> {
        let mut start = 0;
        let runs = runs.map(move |(text, end)| (text, end - core::mem::replace(&mut start, end)));
        let runs = runs.filter(|&(_, rows)| rows > 0);
        if runs.clone().all(|(text, _)| text.is_empty()) {
            return Ok(());
        }
        let mut texts = Texts::new(self.0.pool(), "")?;
        // A long name that holds for many runs is looked up once.
        let (mut last, mut code): (&[u8], u32) = (b"", 0);
        let codes = self.spread(runs.map(|(text, rows)| {
            if !core::ptr::eq(text, last) {
                (last, code) = (text, texts.intern(text)?);
            }
            Ok((code, rows))
        }))?;
        self.attach(Column::from_texts(name, texts, codes)?)
    }
}
