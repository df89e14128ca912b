//! From a complex to a sink of the host's.

use super::format_of;
use crate::call::{Call, call};
use crate::{HewnArena, HewnComplex, HewnError, HewnStatus, HewnStore, named};
use core::ffi::c_void;
use hewn_formats::WriteOptions;
use hewn_kernel::complex::{Complex, ComplexId};
use hewn_kernel::{Error, ErrorKind, Result};

/// Takes the next `size` bytes of a file, from 1 to 4096, and returns 0.
///
/// Any other result stops the call with `HEWN_ERR_CALLBACK_FAILED`. A sink may call Hewn, and may
/// change or destroy the complex: the file is of the complex as it was. It must not throw or jump.
pub type HewnSink =
    Option<unsafe extern "C" fn(context: *mut c_void, bytes: *const c_void, size: usize) -> i32>;

/// How to write a file.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnWriteOptions {
    /// Not 0 writes STL and PLY as text, and not in binary. OBJ and MSH are always text.
    pub text: u32,
}

/// The host's sink, as the writers take it.
fn sink_of(sink: HewnSink, context: *mut c_void) -> Result<impl FnMut(&[u8]) -> Result<()>> {
    let sink = sink.ok_or(Error::invalid("sink", "is null"))?;
    // SAFETY: the host vouches for its function and its context.
    Ok(move |bytes: &[u8]| match unsafe { sink(context, bytes.as_ptr().cast(), bytes.len()) } {
        0 => Ok(()),
        _ => Err(Error::new(ErrorKind::CallbackFailed, "it reported a failure").about("sink")),
    })
}

impl Call<'_> {
    fn write_options(&mut self, options: *const HewnWriteOptions) -> Result<WriteOptions> {
        let options = self.optional("options", options, Self::value)?.unwrap_or_default();
        Ok(WriteOptions { text: options.text != 0 })
    }

    /// Runs `send` on a copy of a complex, with the store free for the sink to use. Columns are
    /// cloned on write, so nothing that the sink does reaches the copy.
    fn with_copy(
        &mut self,
        store: *mut HewnStore,
        source: HewnComplex,
        send: impl FnOnce(&mut Self, &Complex<'static>) -> Result<()>,
    ) -> Result<()> {
        let copy = self.change_store(store, |_, store| store.idle(ComplexId(source)).cloned())?;
        send(self, &copy)
    }
}

/// Sends a complex to `sink` as a file. Numbers in text read back exactly.
///
/// Tetrahedra give their outward boundary in any format but MSH, and need room for it in the
/// store. All is checked before the first byte is sent. It is refused while a column is open, and
/// counts as a change of the store. While the sink runs, the arena has a size of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_write(
    sink: HewnSink,
    context: *mut c_void,
    store: *mut HewnStore,
    source: HewnComplex,
    format: u32,
    options: *const HewnWriteOptions,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.with_copy(store, source, |call, complex| {
        let (mut sink, format) = (sink_of(sink, context)?, format_of(format)?);
        let options = call.write_options(options)?;
        call.with_arena(arena, |scratch| {
            hewn_formats::write(complex, format, &options, scratch, |bytes| {
                // SAFETY: `with_arena` has checked the pointer, and holds no reference to it.
                let size = unsafe { (&raw mut (*arena).size).replace(0) };
                let sent = sink(bytes);
                // SAFETY: as above.
                unsafe { (*arena).size = size };
                sent
            })
        })
    }))
}

/// An arena size that is enough for `hewn_file_write`, in any format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_write_scratch(
    bytes: *mut usize,
    store: *const HewnStore,
    source: HewnComplex,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let scratch = hewn_formats::write_scratch(call.store(store)?.get(ComplexId(source))?);
        call.answer(bytes, scratch)
    })
}

/// Sends to `sink` a line of UTF-8 for each thing that `hewn_file_write` would leave out, such as
/// "the column `uv` of the vertices". It sends nothing if the format holds everything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_losses(
    sink: HewnSink,
    context: *mut c_void,
    store: *mut HewnStore,
    source: HewnComplex,
    format: u32,
    options: *const HewnWriteOptions,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.with_copy(store, source, |call, complex| {
        let options = call.write_options(options)?;
        hewn_formats::write_losses(complex, format_of(format)?, &options, sink_of(sink, context)?)
    }))
}

/// Sends one collection to `sink` as UTF-8 CSV: a header, then each row with its number first.
///
/// A column of several components gives the fields `name_0`, `name_1` and so on. Text is quoted,
/// and starts with an apostrophe where a spreadsheet would otherwise run it as a formula.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_write_csv(
    sink: HewnSink,
    context: *mut c_void,
    store: *mut HewnStore,
    source: HewnComplex,
    collection: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.with_copy(store, source, |_, complex| {
        hewn_formats::write_csv(complex, named("collection", collection)?, sink_of(sink, context)?)
    }))
}

/// Sends a complex to `sink` as one JSON object: each collection maps its columns to their rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_write_json(
    sink: HewnSink,
    context: *mut c_void,
    store: *mut HewnStore,
    source: HewnComplex,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.with_copy(store, source, |_, complex| {
        hewn_formats::write_json(complex, sink_of(sink, context)?)
    }))
}
