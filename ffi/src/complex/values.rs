//! Reading and writing the rows of columns.

use super::columns::type_of;
use crate::call::{Call, call};
use crate::{HewnColumn, HewnError, HewnStatus, HewnStore};
use core::ffi::{c_char, c_void};
use hewn_kernel::complex::ColumnId;

/// Points `data` at a column's packed rows, which hold until their complex next changes.
///
/// Another `kind` or number of `components` than the column's gives `HEWN_ERR_WRONG_TYPE`. A text
/// column gives a `uint32_t` for each row, equal where the strings are. `rows` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_read(
    data: *mut *const c_void,
    rows: *mut usize,
    store: *const HewnStore,
    column: HewnColumn,
    kind: u32,
    components: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (data, rows) = (call.slot("data", data)?, call.optional("rows", rows, Call::slot)?);
        let column = call.store(store)?.column(ColumnId(column))?;
        column.check_type(type_of(kind, components)?)?;
        data.write(column.bytes().as_ptr().cast());
        rows.into_iter().for_each(|rows| rows.write(column.rows()));
        Ok(())
    })
}

/// Opens a column of numbers for writing, and clones it first if it is shared.
///
/// The arguments are as in `hewn_column_read`. `data` holds until `hewn_column_end_write`. Several
/// columns may be open at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_begin_write(
    data: *mut *mut c_void,
    rows: *mut usize,
    store: *mut HewnStore,
    column: HewnColumn,
    kind: u32,
    components: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (data, rows) = (call.slot("data", data)?, call.optional("rows", rows, Call::slot)?);
        let (id, wanted) = (ColumnId(column), type_of(kind, components)?);
        call.change_store(store, |_, store| {
            store.column(id)?.check_type(wanted)?;
            let bytes = store.begin_write(id)?;
            rows.into_iter().for_each(|rows| rows.write(bytes.len() / wanted.size()));
            data.write(bytes.as_mut_ptr().cast());
            Ok(())
        })
    })
}

/// Closes a column that `hewn_column_begin_write` opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_end_write(
    store: *mut HewnStore,
    column: HewnColumn,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.change_store(store, |_, store| store.end_write(ColumnId(column))))
}

/// Points `text` at the string in one row, which has a terminator and holds until its complex
/// next changes. `length` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_text(
    text: *mut *const c_char,
    length: *mut usize,
    store: *const HewnStore,
    column: HewnColumn,
    row: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (text, length) =
            (call.slot("text", text)?, call.optional("length", length, Call::slot)?);
        let found = call.store(store)?.column(ColumnId(column))?.text(row)?;
        text.write(found.as_ptr().cast());
        length.into_iter().for_each(|length| length.write(found.len()));
        Ok(())
    })
}

/// Sets one row of a text column to `length` bytes. Each distinct string is stored once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_column_set_text(
    store: *mut HewnStore,
    column: HewnColumn,
    row: usize,
    text: *const c_char,
    length: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let text = call.slice("text", text.cast::<u8>(), length)?;
        call.change_store_with(store, text, |store, text| {
            store.set_text(ColumnId(column), row, text)
        })
    })
}
