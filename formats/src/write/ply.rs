//! Stanford PLY, in binary and text.

use super::out::Out;
use super::values::{is_colour, is_real};
use crate::format::PLY_TYPES;
use hewn_kernel::Result;
use hewn_kernel::complex::Collection::{self, Edges, Triangles, Vertices};
use hewn_kernel::complex::{Column, Complex, Kind, builtin};
use hewn_kernel::memory::Arena;

/// Binary data is the columns' own bytes.
const BINARY: &str =
    if cfg!(target_endian = "big") { "binary_big_endian" } else { "binary_little_endian" };

const POSITION: [&str; 3] = ["x", "y", "z"];
const NORMAL: [&str; 3] = ["nx", "ny", "nz"];
const UV: [&str; 2] = ["s", "t"];
const COLOUR: [&str; 4] = ["red", "green", "blue", "alpha"];
const ENDS: [&str; 2] = ["vertex1", "vertex2"];
const CORNERS: &str = "vertex_indices";

pub fn holds(complex: &Complex<'_>, column: &Column<'_>) -> bool {
    let (name, collection) = (column.name(), column.collection());
    let is_word = |c: char| !c.is_whitespace() && !c.is_control() && c != '\\';
    let is_taken = complex.columns(collection).any(|other| match usual_names(other) {
        [] => other.value_type().components > 1 && is_component_of(name, other.name()),
        names => names.contains(&name),
    });
    (collection == Vertices || Collection::SIMPLICES.contains(&collection))
        && type_name(column.value_type().kind).is_some()
        && name.chars().all(is_word)
        && !is_taken
        && name != CORNERS
}

fn is_component_of(name: &str, other: &str) -> bool {
    let suffix = name.strip_prefix(other).and_then(|rest| rest.strip_prefix('_'));
    suffix.is_some_and(|index| index.parse::<u8>().is_ok())
}

/// The names by which other programs know the components of a column, if they do.
fn usual_names(column: &Column<'_>) -> &'static [&'static str] {
    match (column.collection(), column.name()) {
        (Vertices, builtin::POSITION) => &POSITION,
        (Vertices, builtin::NORMAL) if is_real(column, 3) => &NORMAL,
        (Vertices, builtin::UV) if is_real(column, 2) => &UV,
        (Edges, builtin::TOPOLOGY) => &ENDS,
        _ if is_colour(column) => &COLOUR[..column.value_type().components],
        _ => &[],
    }
}

fn type_name(kind: Kind) -> Option<&'static str> {
    PLY_TYPES.iter().find(|(own, _)| *own == kind).map(|(_, [name, _])| *name)
}

/// A column, and how it is written.
#[derive(Clone, Copy)]
struct Property<'c, 's> {
    column: &'c Column<'s>,
    style: Style,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    /// Reals that must read back exactly, even as doubles.
    Exact,
    /// Colours that are whole numbers out of 255.
    Bytes,
    /// The corners of triangles.
    List,
}

pub fn scratch(complex: &Complex<'_>) -> usize {
    let columns = Collection::ALL.map(|of| complex.columns(of).count());
    Arena::measure(|arena| arena.list::<Property<'_, '_>>(columns.iter().sum()).map(drop))
}

pub fn write(
    out: &mut Out<'_>,
    complex: &Complex<'_>,
    is_text: bool,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let arena = &mut arena.scope();
    let mut elements = heapless::Vec::<_, 3>::new();
    for (name, collection) in [("vertex", Vertices), ("face", Triangles), ("edge", Edges)] {
        if collection == Vertices || complex.size(collection) > 0 {
            let properties = properties(complex, collection, arena)?;
            elements.extend([(name, complex.size(collection), properties)]);
        }
    }
    out.put("ply\nformat ").put(if is_text { "ascii" } else { BINARY });
    out.put(" 1.0\ncomment Written by Hewn\n");
    for (name, rows, properties) in &elements {
        out.put("element ").put(name).put(" ").integer(*rows).put("\n");
        properties.iter().for_each(|property| property.declare(out));
    }
    out.put("end_header\n");
    for (_, rows, properties) in elements {
        (0..rows).try_for_each(|row| match is_text {
            true => text_record(out, properties, row),
            false => binary_record(out, properties, row),
        })?;
    }
    Ok(())
}

fn properties<'c, 's, 'a>(
    complex: &'c Complex<'s>,
    collection: Collection,
    arena: &mut Arena<'a>,
) -> Result<&'a [Property<'c, 's>]> {
    let mut properties = arena.list(complex.columns(collection).count())?;
    let held = complex.columns(collection).filter(|column| holds(complex, column));
    properties.extend(held.map(|column| {
        let style = match (collection, column.name()) {
            (Triangles, builtin::TOPOLOGY) => Style::List,
            _ if is_colour(column) && are_bytes(column) => Style::Bytes,
            (Vertices, builtin::POSITION | builtin::NORMAL | builtin::UV) => Style::Exact,
            _ => Style::Plain,
        };
        Property { column, style }
    }));
    Ok(properties.into_slice())
}

fn byte(colours: &Column<'_>, row: usize, channel: usize) -> u8 {
    (colours.number(row, channel) * 255.0 + 0.5) as u8
}

fn are_bytes(colours: &Column<'_>) -> bool {
    let is_byte =
        |row, at| f32::from(byte(colours, row, at)) / 255.0 == colours.number(row, at) as f32;
    (0..colours.rows()).all(|row| (0..colours.value_type().components).all(|at| is_byte(row, at)))
}

impl Property<'_, '_> {
    fn declare(&self, out: &mut Out<'_>) {
        if self.style == Style::List {
            out.put("property list uchar int ").put(CORNERS).put("\n");
            return;
        }
        let value_type = self.column.value_type();
        let kind = match usual_names(self.column) {
            _ if self.style == Style::Bytes => Kind::U8,
            names if names == ENDS => Kind::I32,
            _ => value_type.kind,
        };
        for component in 0..value_type.components {
            out.put("property ").put(type_name(kind).unwrap_or_default()).put(" ");
            match usual_names(self.column).get(component) {
                Some(name) => out.put(name),
                None if value_type.components == 1 => out.put(self.column.name()),
                None => out.put(self.column.name()).put("_").integer(component),
            };
            out.put("\n");
        }
    }
}

fn text_record(out: &mut Out<'_>, properties: &[Property<'_, '_>], row: usize) -> Result<()> {
    let mut separator = "";
    for &Property { column, style } in properties {
        if style == Style::List {
            separator = "3 ";
        }
        for component in 0..column.value_type().components {
            out.put(core::mem::replace(&mut separator, " "));
            match style {
                Style::Exact => out.widened(column, row, component),
                Style::Bytes => out.integer(byte(column, row, component)),
                _ => out.component(column, row, component),
            };
        }
    }
    out.end_line()
}

fn binary_record(out: &mut Out<'_>, properties: &[Property<'_, '_>], row: usize) -> Result<()> {
    for &Property { column, style } in properties {
        match style {
            Style::List => out.put([3]).put(column.row(row)),
            Style::Bytes => {
                let channels = 0..column.value_type().components;
                channels.fold(&mut *out, |out, channel| out.put([byte(column, row, channel)]))
            }
            _ => out.put(column.row(row)),
        };
    }
    out.check()
}
