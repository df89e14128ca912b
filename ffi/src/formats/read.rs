//! From the bytes of a file into a store.

use super::format_of;
use crate::call::{Call, call};
use crate::{HewnArena, HewnComplex, HewnError, HewnStatus, HewnStore, hewn_store_size};
use core::ffi::c_void;
use hewn_formats::ReadOptions;
use hewn_kernel::view::Scalar;
use hewn_kernel::{Error, Result};

/// How to read a file.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnReadOptions {
    /// 32 or 64 stores positions, normals and UVs as `float` or `double`. 0 takes what loses
    /// nothing: `float` for binary floats, and `double` for text and binary doubles.
    pub bits: u32,
    /// Not 0 leaves out the normals and UVs of an OBJ file, and the UVs of a PLY file's faces.
    /// Then no vertex is split along a seam, and the vertices are exactly the file's.
    pub bare: u32,
}

impl HewnReadOptions {
    fn checked(self) -> Result<ReadOptions> {
        let scalar = match self.bits {
            0 => None,
            32 => Some(Scalar::F32),
            64 => Some(Scalar::F64),
            _ => return Err(Error::invalid("options", "`bits` is not 0, 32 or 64")),
        };
        Ok(ReadOptions { scalar, bare: self.bare != 0 })
    }
}

/// The memory that `hewn_file_read` needs.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnReadSizes {
    /// The bytes of a block for a store of up to 4 complexes that holds the result.
    pub store: usize,
    /// The bytes of the arena's block.
    pub scratch: usize,
}

/// Estimates the memory for `hewn_file_read` from a quick pass over the file, erring on the large
/// side. A count that the file is too short for is never believed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_read_sizes(
    sizes: *mut HewnReadSizes,
    bytes: *const c_void,
    size: usize,
    format: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let file = call.slice("bytes", bytes.cast::<u8>(), size)?;
        let needs = hewn_formats::read_sizes(file, format_of(format)?);
        let store = needs.store.saturating_add(hewn_store_size(0, 0, 0));
        call.answer(sizes, HewnReadSizes { store, scratch: needs.scratch })
    })
}

/// Reads the `size` bytes of a whole file into a new complex.
///
/// A face of n corners becomes n - 2 triangles. A damaged file gives `HEWN_ERR_MALFORMED`, with
/// its line or byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_read(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    bytes: *const c_void,
    size: usize,
    format: u32,
    options: *const HewnReadOptions,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.new_complex(result, store, |call, store| {
        let (file, format) = (call.slice("bytes", bytes.cast::<u8>(), size)?, format_of(format)?);
        let options = call.optional("options", options, Call::value)?;
        let options = options.unwrap_or_default().checked()?;
        call.with_arena(arena, |arena| {
            hewn_formats::read(file, format, &options, store.pool(), arena)
        })
    }))
}
