//! From a complex to a sink.

mod csv;
mod json;
mod losses;
mod msh;
mod obj;
mod out;
mod ply;
mod stl;
mod values;

pub use csv::write_csv;
pub use json::write_json;
pub use losses::{Loss, losses, write_losses};

use crate::Format;
use hewn_kernel::Result;
use hewn_kernel::complex::{Collection, Complex, builtin};
use hewn_kernel::memory::Arena;
use hewn_kernel::view::Indices;
use out::Out;

/// How to write a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions {
    /// Writes STL and PLY as text, and not in binary. OBJ and MSH are always text.
    pub text: bool,
}

/// Sends `complex` to `sink` as a file, in pieces of at most 4 KB and in linear time.
///
/// Numbers in text read back exactly. Tetrahedra give their outward boundary in any format but
/// MSH, and need room for it in the complex's pool. [`losses`] tells what the format leaves out.
///
/// All is checked before the first byte is sent, so that only the sink's own error can cut a file
/// short. Nothing stays in the arena.
pub fn write(
    complex: &Complex<'_>,
    format: Format,
    options: &WriteOptions,
    arena: &mut Arena<'_>,
    mut sink: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let write = |arena: &mut Arena<'_>| write_to(complex, format, options, arena, &mut sink);
    arena.scope().run(|| write_scratch(complex), write)
}

fn write_to(
    complex: &Complex<'_>,
    format: Format,
    options: &WriteOptions,
    arena: &mut Arena<'_>,
    sink: out::Sink<'_>,
) -> Result<()> {
    if format != Format::Msh && complex.size(Collection::Tetrahedra) > 0 {
        return write_to(&boundary(complex, arena)?, format, options, arena, sink);
    }
    let bounds = complex.mesh::<3>()?.bounds();
    Indices::new(complex.topology::<2>()).check_range(complex.size(Collection::Vertices))?;
    Indices::new(complex.topology::<4>()).check_range(complex.size(Collection::Vertices))?;
    Out::send(sink, |out| match format {
        Format::Obj => obj::write(out, complex, &mut arena.scope()),
        Format::Stl if options.text => stl::write_text(out, complex),
        Format::Stl => stl::write_binary(out, complex, &bounds),
        Format::Ply => ply::write(out, complex, options.text, arena),
        Format::Msh => msh::write(out, complex, &mut arena.scope()),
    })
}

/// The surface of tetrahedra, without the numbers of those that the file will not have.
fn boundary<'s>(complex: &Complex<'s>, arena: &mut Arena<'_>) -> Result<Complex<'s>> {
    let mut surface = complex.surface(arena)?;
    surface.destroy(Collection::Triangles, builtin::PARENT).map(|()| surface)
}

/// An arena size that is enough to [`write`] `complex` in any format.
pub fn write_scratch(complex: &Complex<'_>) -> usize {
    let surface = if complex.dim() == 3 { complex.surface_scratch() } else { 0 };
    obj::scratch(complex).max(ply::scratch(complex)).max(msh::scratch(complex)).max(surface)
}
