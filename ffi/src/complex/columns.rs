//! Creating, finding, listing and destroying columns.

use super::named;
use crate::call::{Call, call};
use crate::{HewnColumn, HewnComplex, HewnError, HewnStatus, HewnStore};
use core::ffi::{CStr, c_char, c_void};
use hewn_kernel::complex::{Column, ColumnId, ComplexId, Kind, Role, Store, Texts, Type};
use hewn_kernel::memory::{Buffer, Pool};
use hewn_kernel::{Error, ErrorKind, Result};

/// What a column is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnColumnInfo {
    /// The name, with a terminator. It holds until the column is destroyed.
    pub name: *const c_char,
    /// The number of rows.
    pub rows: usize,
    /// `HEWN_VERTICES` or the like.
    pub collection: u32,
    /// `HEWN_KIND_F32` or the like.
    pub kind: u32,
    /// The numbers in each row.
    pub components: u32,
    /// `HEWN_ROLE_PLAIN` or the like.
    pub role: u32,
    /// 1 if a copy holds the same rows, so that writing would clone them first.
    pub is_shared: u32,
    /// 1 between `hewn_column_begin_write` and `hewn_column_end_write`.
    pub is_open: u32,
}

impl<'a> Call<'a> {
    /// The bytes of a string with a terminator.
    #[inline]
    pub(crate) fn string(&mut self, name: &'static str, text: *const c_char) -> Result<&'a [u8]> {
        self.value(name, text)?;
        // SAFETY: it is not null, and the host vouches for the terminator.
        let length = unsafe { CStr::from_ptr(text) }.count_bytes();
        self.slice(name, text.cast(), length)
    }

    /// A string with a terminator that must be UTF-8.
    #[inline]
    pub(crate) fn name(&mut self, name: *const c_char) -> Result<&'a str> {
        str::from_utf8(self.string("name", name)?)
            .map_err(|_| Error::invalid("name", "is not UTF-8"))
    }

    /// A column without rows. A null default stands for zeros, or for the empty string.
    fn blank_column(
        &mut self,
        pool: Pool<'static>,
        name: &str,
        value_type: Type,
        default: *const c_void,
    ) -> Result<Column<'static>> {
        if value_type == Type::TEXT {
            let text = self.optional("default_value", default.cast(), Self::string)?;
            let texts = Texts::new(pool, text.unwrap_or_default())?;
            return Column::from_texts(name, texts, Buffer::new(pool));
        }
        let size = if default.is_null() { 0 } else { value_type.checked()?.size() };
        let default = self.slice("default_value", default.cast(), size)?;
        Column::from_bytes(name, value_type, default, Buffer::new(pool))
    }
}

#[inline]
pub(super) fn type_of(kind: u32, components: u32) -> Result<Type> {
    Ok(Type { kind: named::<Kind>("kind", kind)?, components: components as usize })
}

/// Adds a column with `default_value` in every row, and in the rows that a resize adds.
///
/// Each row is `components` numbers of one `kind`, from 1 to 256; a matrix is column-major.
/// `default_value` points to one row, or to a string for `HEWN_KIND_TEXT`. If it is null, the
/// default is zeros or the empty string. `column` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_create(
    column: *mut HewnColumn,
    store: *mut HewnStore,
    handle: HewnComplex,
    collection: u32,
    name: *const c_char,
    kind: u32,
    components: u32,
    role: u32,
    default_value: *const c_void,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let result = call.optional("column", column, Call::slot)?;
        let (collection, name) = (named("collection", collection)?, call.name(name)?);
        let (value_type, role) = (type_of(kind, components)?, named("role", role)?);
        let id = call.change_store(store, |call, store| {
            let blank = call.blank_column(store.pool(), name, value_type, default_value)?;
            let blank = if role == Role::Plain { blank } else { blank.with_role(role)? };
            store.attach(ComplexId(handle), collection, blank)
        })?;
        result.into_iter().for_each(|result| result.write(id.0));
        Ok(())
    })
}

/// The column with this name, or `HEWN_ERR_NAME_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_find(
    column: *mut HewnColumn,
    store: *const HewnStore,
    handle: HewnComplex,
    collection: u32,
    name: *const c_char,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let complex = call.store(store)?.get(ComplexId(handle))?;
        let found = complex.find(named("collection", collection)?, call.name(name)?)?;
        call.answer(column, Store::column_id(ComplexId(handle), found).0)
    })
}

/// The column at `index` in a collection, oldest first. `hewn_complex_info` counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_at(
    column: *mut HewnColumn,
    store: *const HewnStore,
    handle: HewnComplex,
    collection: u32,
    index: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let complex = call.store(store)?.get(ComplexId(handle))?;
        let found = complex.columns(named("collection", collection)?).nth(index);
        let missing = Error::new(ErrorKind::IndexOutOfRange, "is past the last column");
        let found = found.ok_or(missing.about("index"))?;
        call.answer(column, Store::column_id(ComplexId(handle), found).0)
    })
}

/// Describes a column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_info(
    info: *mut HewnColumnInfo,
    store: *const HewnStore,
    column: HewnColumn,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (store, id) = (call.store(store)?, ColumnId(column));
        let column = store.column(id)?;
        let description = HewnColumnInfo {
            name: column.name_with_zero().as_ptr().cast(),
            rows: column.rows(),
            collection: column.collection() as u32,
            kind: column.value_type().kind as u32,
            components: column.value_type().components as u32,
            role: column.role() as u32,
            is_shared: store.is_shared(id)?.into(),
            is_open: store.is_open(id)?.into(),
        };
        call.answer(info, description)
    })
}

/// Destroys a column that is not open. A position, topology or transform gives
/// `HEWN_ERR_PROTECTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_destroy(
    store: *mut HewnStore,
    column: HewnColumn,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.change_store(store, |_, store| store.destroy(ColumnId(column))))
}
