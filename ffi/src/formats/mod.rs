//! Mesh files: from bytes into a store, and from a store to a sink.

mod read;
mod write;

pub use {read::*, write::*};

use core::ffi::{CStr, c_char};
use hewn_formats::Format;
use hewn_kernel::{Error, Result};

/// Wavefront OBJ.
pub const HEWN_FORMAT_OBJ: u32 = 1;
/// STL, in binary or text.
pub const HEWN_FORMAT_STL: u32 = 2;
/// Stanford PLY, in binary or text.
pub const HEWN_FORMAT_PLY: u32 = 3;
/// Gmsh MSH. Versions 2.2 and 4.1 are read, in binary or text, and 2.2 text is written.
pub const HEWN_FORMAT_MSH: u32 = 4;

fn format_of(constant: u32) -> Result<Format> {
    let format = Format::ALL.get(constant.wrapping_sub(1) as usize).copied();
    format.ok_or(Error::invalid("format", "is not OBJ, STL, PLY or MSH"))
}

/// The format that the extension of a zero-terminated `path` stands for, in any case.
///
/// It is 0, which is no format, for any other extension or a null `path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_file_format(path: *const c_char) -> u32 {
    // SAFETY: the host vouches for a string that is not null.
    let path = if path.is_null() { c"" } else { unsafe { CStr::from_ptr(path) } }.to_bytes();
    let dot = path.iter().rposition(|&byte| byte == b'.');
    dot.and_then(|dot| Format::from_extension(&path[dot + 1..])).map_or(0, |own| own as u32 + 1)
}
