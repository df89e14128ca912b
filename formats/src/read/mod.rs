//! From bytes to a complex.

mod columns;
mod faces;
mod msh;
mod obj;
mod ply;
mod records;
mod scan;
mod seams;
mod stl;
mod text;
mod unread;

use crate::Format;
use hewn_kernel::complex::{Complex, Store};
use hewn_kernel::memory::{Arena, Pool};
use hewn_kernel::view::Scalar;
use hewn_kernel::{Error, ErrorKind, Result};
use text::Text;
use unread::Unread;

/// How to read a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// How to store positions, normals and UVs. By default it is what loses nothing: `f32` for
    /// binary floats, and `f64` for text and binary doubles.
    pub scalar: Option<Scalar>,
    /// Leaves out the normals and UVs of an OBJ file, and the UVs of a PLY file's faces. Then no
    /// vertex is split along a seam, and the vertices are exactly the file's.
    pub bare: bool,
}

/// The memory that [`read`] needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadSizes {
    /// The bytes of a block for a pool, or a store of a few complexes, that holds the result.
    pub store: usize,
    /// The bytes of the arena's block.
    pub scratch: usize,
}

/// What every reader works with.
struct Reading<'s> {
    pool: Pool<'s>,
    options: ReadOptions,
    unread: Unread,
}

impl Reading<'_> {
    /// How to store reals that the file has as `own`.
    fn scalar(&self, own: Scalar) -> Scalar {
        self.options.scalar.unwrap_or(own)
    }
}

/// Reads a whole file into a new complex in `pool`. Nothing stays in the arena.
///
/// A face of n corners becomes n - 2 triangles. A damaged file is refused with its line or byte,
/// and a failure leaves the pool as it was. The time is linear in the file's size, but for sorting
/// the corners at one vertex or sparse MSH tags, and for triangulating large faces.
pub fn read<'s>(
    file: &[u8],
    format: Format,
    options: &ReadOptions,
    pool: Pool<'s>,
    arena: &mut Arena<'_>,
) -> Result<Complex<'s>> {
    check_encoding(file, format)?;
    let mut reading = Reading { pool, options: *options, unread: Unread::default() };
    let complex = match format {
        Format::Obj => obj::read(file, &mut reading, arena),
        Format::Stl => stl::read(file, &reading, arena),
        Format::Ply => ply::read(file, &mut reading, arena),
        Format::Msh => msh::read(file, &mut reading, arena),
    };
    complex.and_then(|complex| reading.unread.record(complex)).map_err(|error| {
        // Asks for all that the file needs, so that one retry is enough.
        let needed = match (error.kind, error.subject) {
            (ErrorKind::BlockTooSmall, "store") => {
                read_sizes(file, format).store.saturating_add(pool.used())
            }
            (ErrorKind::BlockTooSmall, _) => {
                read_sizes(file, format).scratch.saturating_add(arena.used())
            }
            _ => 0,
        };
        Error { needed: needed.max(error.needed), ..error }
    })
}

/// Estimates the memory for [`read`] from a quick pass over the file, erring on the large side.
/// A count that the file is too short for is never believed.
pub fn read_sizes(file: &[u8], format: Format) -> ReadSizes {
    let needs = match format {
        Format::Obj => obj::needs(file),
        Format::Stl => stl::needs(file),
        Format::Ply => ply::needs(file),
        Format::Msh => msh::needs(file),
    };
    ReadSizes { store: Store::size(4, needs.columns + 1, needs.values), scratch: needs.scratch }
}

/// What one file is expected to take.
#[derive(Default)]
struct Needs {
    columns: usize,
    /// The bytes in all the columns.
    values: usize,
    scratch: usize,
}

/// The bytes in lists, each given as a length and the size of an entry.
fn bytes_in<const N: usize>(lists: [(usize, usize); N]) -> usize {
    lists.iter().fold(0, |sum, (length, size)| sum.saturating_add(length.saturating_mul(*size)))
}

fn check_encoding(file: &[u8], format: Format) -> Result<()> {
    if format == Format::Stl && stl::has_binary_size(file) {
        return Ok(());
    }
    if matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Err(Error::new(ErrorKind::Unsupported, "the file is UTF-16: save it as UTF-8"));
    }
    if !Text::new(file).unpadded().skip_space() {
        return Err(Error::new(ErrorKind::Malformed, "the file is empty"));
    }
    Ok(())
}
