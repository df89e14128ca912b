//! One named, typed attribute.

use super::{Collection, Kind, Role, Texts, Type, Value, builtin};
use crate::memory::{Buffer, Pool};
use crate::view::{Coords, Scalar};
use crate::{Error, ErrorKind, Result};
use bytemuck::{bytes_of, cast_slice, pod_read_unaligned};

pub(super) const WRONG_TYPE: Error =
    Error::new(ErrorKind::WrongType, "the column holds another type");

/// A name, a default and a value for each row. Cloning it copies no value.
///
/// To fill several columns in one pass, push to a [`Buffer`] for each, wrap those here, and
/// [`attach`](super::Complex::attach) them.
#[derive(Clone)]
pub struct Column<'s> {
    /// The default, the name and a zero byte.
    label: Buffer<'s, u8>,
    pub(super) values: Buffer<'s, u8>,
    pub(super) texts: Option<Texts<'s>>,
    value_type: Type,
    role: Role,
    pub(super) collection: Collection,
    /// Tells it from every other column that its complex has had.
    pub(super) serial: u64,
}

impl<'s> Column<'s> {
    /// A column of `values`. New rows will hold `default`.
    pub fn new<T: Value>(name: &str, default: T, values: Buffer<'s, T>) -> Result<Self> {
        let column = Self::from_bytes(name, T::TYPE, bytes_of(&default), values.into_bytes())?;
        if T::ROLE == Role::Plain { Ok(column) } else { column.with_role(T::ROLE) }
    }

    /// A column of numbers whose type is known only at run time. An empty `default` means zeros.
    pub fn from_bytes(
        name: &str,
        value_type: Type,
        default: &[u8],
        values: Buffer<'s, u8>,
    ) -> Result<Self> {
        if value_type.kind == Kind::Text {
            return Err(Error::invalid("type", "text has one component, and codes for values"));
        }
        Self::labelled(name, value_type, default, values)
    }

    /// A text column whose rows are `codes` into `texts`.
    pub fn from_texts(name: &str, texts: Texts<'s>, codes: Buffer<'s, u32>) -> Result<Self> {
        Ok(Self {
            texts: Some(texts),
            ..Self::labelled(name, Type::TEXT, &[], codes.into_bytes())?
        })
    }

    fn labelled(
        name: &str,
        value_type: Type,
        default: &[u8],
        values: Buffer<'s, u8>,
    ) -> Result<Self> {
        if name.is_empty() || name.contains('\0') {
            return Err(Error::invalid("name", "is empty or holds a zero byte"));
        }
        let size = value_type.checked()?.size();
        if !values.len().is_multiple_of(size) || ![0, size].contains(&default.len()) {
            return Err(Error::invalid("values", "are not whole rows of their type"));
        }
        let mut label = Buffer::with_capacity(values.pool(), size + name.len() + 1)?;
        label.extend(core::iter::repeat_n(0, size - default.len()))?;
        [default, name.as_bytes(), &[0]]
            .iter()
            .try_for_each(|part| label.extend_from_slice(part))?;
        let role = match name {
            builtin::POSITION if is_spatial(value_type) => Role::Point,
            builtin::NORMAL if is_spatial(value_type) => Role::Normal,
            _ => Role::Plain,
        };
        Ok(Self {
            label,
            values,
            texts: None,
            value_type,
            role,
            collection: Collection::Meta,
            serial: 0,
        })
    }

    /// Sets how the column follows a transform. Only three reals can be other than plain.
    pub fn with_role(self, role: Role) -> Result<Self> {
        if role != Role::Plain && !is_spatial(self.value_type) {
            return Err(Error::invalid("role", "needs three reals"));
        }
        Ok(Self { role, ..self })
    }

    /// The same column with other rows.
    pub(super) fn with_values(&self, values: Buffer<'s, u8>) -> Self {
        Self { values, label: self.label.clone(), texts: self.texts.clone(), ..*self }
    }

    pub(super) fn pool(&self) -> Pool<'s> {
        self.label.pool()
    }

    /// The name.
    pub fn name(&self) -> &str {
        let name = self.name_with_zero().split_last().map_or(&[][..], |(_, name)| name);
        core::str::from_utf8(name).expect("it was a `str`")
    }

    /// The name as C reads it.
    #[inline]
    pub fn name_with_zero(&self) -> &[u8] {
        &self.label[self.value_type.size()..]
    }

    #[inline]
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name_with_zero().split_last().is_some_and(|(_, own)| own == name.as_bytes())
    }

    /// The collection that it is attached to.
    pub fn collection(&self) -> Collection {
        self.collection
    }

    /// What each row is.
    pub fn value_type(&self) -> Type {
        self.value_type
    }

    /// How it follows a transform.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.values.len() / self.value_type.size()
    }

    /// What a new row holds.
    pub fn default_bytes(&self) -> &[u8] {
        &self.label[..self.value_type.size()]
    }

    /// The rows, packed and aligned for their type.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        if self.values.is_empty() { cast_slice::<u64, u8>(&[]) } else { &self.values }
    }

    /// The row at `index`, which must exist.
    #[inline]
    pub fn row(&self, index: usize) -> &[u8] {
        let size = self.value_type.size();
        &self.values[index * size..][..size]
    }

    /// The rows, if they have the layout of `T`.
    #[inline]
    pub fn values<T: Value>(&self) -> Result<&[T]> {
        self.check_type(T::TYPE).map(|()| cast_slice(self.bytes()))
    }

    /// Checks that the rows have this layout.
    #[inline]
    pub fn check_type(&self, wanted: Type) -> Result<()> {
        if self.value_type == wanted { Ok(()) } else { Err(WRONG_TYPE) }
    }

    /// The rows, if each is `N` reals of either precision.
    #[inline]
    pub fn coords<const N: usize>(&self) -> Result<Coords<'_, N>> {
        match self.value_type.kind.scalar() {
            Some(Scalar::F32) => self.values::<[f32; N]>().map(Coords::new),
            _ => self.values::<[f64; N]>().map(Coords::new),
        }
    }

    /// One component of one row, which must exist, as the nearest `f64`. Text gives its code.
    #[inline]
    pub fn number(&self, row: usize, component: usize) -> f64 {
        let size = self.value_type.kind.size();
        let bytes = &self.row(row)[component * size..][..size];
        match self.value_type.kind {
            Kind::F32 => pod_read_unaligned::<f32>(bytes).into(),
            Kind::F64 => pod_read_unaligned(bytes),
            Kind::I8 => pod_read_unaligned::<i8>(bytes).into(),
            Kind::U8 => bytes[0].into(),
            Kind::I16 => pod_read_unaligned::<i16>(bytes).into(),
            Kind::U16 => pod_read_unaligned::<u16>(bytes).into(),
            Kind::I32 => pod_read_unaligned::<i32>(bytes).into(),
            Kind::U32 | Kind::Text => pod_read_unaligned::<u32>(bytes).into(),
            Kind::I64 => pod_read_unaligned::<i64>(bytes) as f64,
            Kind::U64 => pod_read_unaligned::<u64>(bytes) as f64,
        }
    }

    /// The strings of a text column, and each row's code. Equal strings have equal codes.
    pub fn texts(&self) -> Result<(&Texts<'s>, &[u32])> {
        Ok((self.texts.as_ref().ok_or(WRONG_TYPE)?, cast_slice(self.bytes())))
    }

    /// The string in one row of a text column.
    pub fn text(&self, row: usize) -> Result<&[u8]> {
        let (texts, codes) = self.texts()?;
        Ok(texts.get(*codes.get(row).ok_or(super::rows::no_such_row(row))?))
    }
}

fn is_spatial(value_type: Type) -> bool {
    value_type.kind.scalar().is_some() && value_type.components == 3
}
