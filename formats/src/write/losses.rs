//! What a format cannot hold.

use super::out::Out;
use super::values::is_real;
use super::{WriteOptions, msh, obj, ply, stl};
use crate::Format;
use crate::names::UNREAD;
use core::fmt::{self, Write};
use hewn_kernel::Result;
use hewn_kernel::complex::Collection::{self, Edges, Meta, Tetrahedra, Triangles, Vertices};
use hewn_kernel::complex::{Column, Complex, builtin};
use hewn_kernel::glam::DMat4;

/// Something that a file leaves out. It prints as a noun phrase, such as "the edges".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss<'c> {
    /// The parts of the file that the complex came from which reading passed over.
    Unread(&'c str),
    /// The inside of the tetrahedra: only their boundary is written.
    Volume,
    /// All the edges, all the vertices of a complex without triangles, or the triangles that are
    /// not on the boundary of tetrahedra.
    Elements(Collection),
    /// A column, by name.
    Column(Collection, &'c str),
    /// The fourth channel of the colours.
    Alpha,
    /// The digits of the positions beyond single precision.
    Precision,
    /// The instances: the geometry is written once, where its positions put it.
    Instances,
}

impl fmt::Display for Loss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unread(parts) => write!(f, "what was not read ({})", parts.escape_debug()),
            Self::Volume => f.write_str("the inside of the tetrahedra"),
            Self::Elements(Triangles) => f.write_str("any triangles off the outer surface"),
            Self::Elements(collection) => write!(f, "the {}", collection.name()),
            Self::Column(collection, name) => {
                write!(f, "the column `{}` of the {}", name.escape_debug(), collection.name())
            }
            Self::Alpha => f.write_str("the alpha of the colours"),
            Self::Precision => f.write_str("the digits beyond single precision"),
            Self::Instances => f.write_str("the instances and their transforms"),
        }
    }
}

/// Passes to `report` each thing that [`write`](super::write()) would leave out of the file.
pub fn losses<'c>(
    complex: &'c Complex<'_>,
    format: Format,
    options: &WriteOptions,
    mut report: impl FnMut(Loss<'c>),
) {
    let unread = complex.find(Meta, UNREAD).and_then(|column| column.text(0));
    if let Ok(Ok(parts)) = unread.map(str::from_utf8) {
        report(Loss::Unread(parts));
    }
    for collection in Collection::ALL.into_iter().filter(|&own| complex.size(own) > 0) {
        if is_left_out(complex, format, collection) {
            report(Loss::Elements(collection));
            // Triangles on the boundary lend it their columns.
            if collection != Triangles {
                continue;
            }
        }
        let is_lost = |column: &&Column<'_>| !holds(complex, format, options, column);
        let lost = complex.attributes(collection).filter(is_lost);
        lost.for_each(|column| report(Loss::Column(collection, column.name())));
    }
    let is_single = |position: [f64; 3]| position.iter().all(|&c| f64::from(c as f32) == c);
    let is_rounded = || !options.text && !complex.positions().iter().all(is_single);
    let has_alpha = complex.find(Vertices, builtin::COLOUR).is_ok_and(|own| is_real(own, 4));
    let others = [
        (Loss::Volume, format != Format::Msh && complex.size(Tetrahedra) > 0),
        (Loss::Alpha, format == Format::Obj && has_alpha),
        (Loss::Precision, format == Format::Stl && is_rounded()),
        (Loss::Instances, complex.transforms() != [DMat4::IDENTITY]),
    ];
    others.into_iter().filter(|&(_, applies)| applies).for_each(|(loss, _)| report(loss));
}

/// Sends each of the [`losses`] to `sink` as a line of text.
pub fn write_losses(
    complex: &Complex<'_>,
    format: Format,
    options: &WriteOptions,
    mut sink: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    Out::send(&mut sink, |out| {
        losses(complex, format, options, |loss| _ = writeln!(out, "{loss}"));
        Ok(())
    })
}

/// Whether none of a collection's rows reach the file.
fn is_left_out(complex: &Complex<'_>, format: Format, collection: Collection) -> bool {
    let only_boundary = format != Format::Msh && complex.size(Tetrahedra) > 0;
    match collection {
        Vertices => format == Format::Stl && complex.dim() < 2,
        Edges => format == Format::Stl || only_boundary,
        Triangles => only_boundary,
        _ => false,
    }
}

fn holds(
    complex: &Complex<'_>,
    format: Format,
    options: &WriteOptions,
    column: &Column<'_>,
) -> bool {
    match format {
        _ if (column.collection(), column.name()) == (Meta, UNREAD) => true,
        Format::Obj => obj::holds(column),
        Format::Stl => options.text && stl::text_holds(column),
        Format::Ply => ply::holds(complex, column),
        Format::Msh => msh::holds(complex, column),
    }
}
