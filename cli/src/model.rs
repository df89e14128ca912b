//! Mesh files as complexes.

use crate::failure::{Failure, InFile, Result};
use crate::progress::Progress;
use crate::{blocks, files, output};
use hewn_formats::{Format, ReadOptions, WriteOptions};
use hewn_kernel::complex::{Collection, Complex, builtin};
use hewn_kernel::memory::Arena;
use hewn_kernel::view::TriangleMesh;
use hewn_kernel::{Error, ErrorKind};
use std::io::Write;
use std::path::Path;

/// The format that the extension of `path` names.
pub fn format_of(path: &Path) -> Result<Format> {
    let format = path.extension().and_then(|name| Format::from_extension(name.as_encoded_bytes()));
    format.ok_or(Failure::usage("the name must end in .obj, .stl, .ply or .msh")).in_file(path)
}

/// Reads a file and runs `job` on it. If the complex's pool or the arena runs out, both are done
/// again with more memory.
pub fn open<T>(path: &Path, job: impl FnMut(Complex, &mut Arena) -> Result<T>) -> Result<T> {
    open_with(path, &ReadOptions::default(), job)
}

pub fn open_with<T>(
    path: &Path,
    options: &ReadOptions,
    mut job: impl FnMut(Complex, &mut Arena) -> Result<T>,
) -> Result<T> {
    let start_reading = || Progress::start(format_args!("reading {}", path.display()));
    let mut reading = Some(start_reading());
    let (bytes, format) = (std::fs::read(path).in_file(path)?, format_of(path)?);
    let sizes = hewn_formats::read_sizes(&bytes, format);
    // Beside the model there is room for one more like it.
    let estimate = sizes.store.saturating_mul(2).max(sizes.scratch);
    blocks::with_pool(estimate, |pool, arena| {
        let reading = reading.take().unwrap_or_else(start_reading);
        let complex = hewn_formats::read(&bytes, format, options, pool, arena)?;
        drop(reading);
        job(complex, arena)
    })
    .in_file(path)
}

/// The triangles of a model, or the boundary of its tetrahedra.
pub fn surface<'s>(model: &Complex<'s>, arena: &mut Arena) -> Result<Complex<'s>> {
    let mut surface = model.surface(arena)?;
    // It differs on every triangle, so it would keep flat faces from merging.
    if model.size(Collection::Tetrahedra) > 0 {
        surface.destroy(Collection::Triangles, builtin::PARENT)?;
    }
    Ok(surface)
}

/// Writes a file in the format of its extension, and says what the format leaves out.
pub fn save(path: &Path, complex: &Complex) -> Result {
    save_with(path, complex, &WriteOptions::default())
}

pub fn save_with(path: &Path, complex: &Complex, options: &WriteOptions) -> Result {
    let format = format_of(path)?;
    let _writing = Progress::start(format_args!("writing {}", path.display()));
    // The arena is known to be enough, and a full pool is for whoever made it to grow.
    blocks::with_arena(hewn_formats::write_scratch(complex), |arena| {
        Ok(write(path, |sink| hewn_formats::write(complex, format, options, arena, sink)))
    })??;
    hewn_formats::losses(complex, format, options, |loss| {
        output::remark(format_args!("{}: leaves out {loss}", path.display()));
    });
    Ok(())
}

/// [`save`] for triangles that have no attributes.
pub fn save_mesh(path: &Path, mesh: &TriangleMesh) -> Result {
    let bytes = 24 * mesh.positions().len() + 12 * mesh.simplices().len();
    blocks::with_pool(2 * bytes, |pool, _| save(path, &Complex::from_mesh(pool, mesh)?))
}

type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> hewn_kernel::Result<()>;

/// Writes a file from one of the writers of `hewn_formats`.
pub fn write(path: &Path, writer: impl FnOnce(Sink) -> hewn_kernel::Result<()>) -> Result {
    files::write(path, |out: &mut dyn Write| {
        let mut written = Ok(());
        let outcome = writer(&mut |bytes| {
            written = out.write_all(bytes);
            let stop = Error::new(ErrorKind::CallbackFailed, "the file cannot be written");
            if written.is_ok() { Ok(()) } else { Err(stop) }
        });
        written?;
        Ok(outcome?)
    })
}
