//! Wavefront OBJ.

use super::out::Out;
use super::values::{find, is_colour, is_integer, is_label, is_real, starts_run};
use crate::names::MATERIAL_LIBRARY;
use hewn_kernel::Result;
use hewn_kernel::complex::Collection::{self, Edges, Meta, Triangles, Vertices};
use hewn_kernel::complex::builtin::{OBJECT, POINT};
use hewn_kernel::complex::{Column, Complex, builtin};
use hewn_kernel::memory::Arena;
use hewn_kernel::view::Coords;

const LABELS: [(&str, &str); 3] =
    [(OBJECT, "o "), (builtin::GROUP, "g "), (builtin::MATERIAL, "usemtl ")];

pub fn holds(column: &Column<'_>) -> bool {
    match (column.collection(), column.name()) {
        (Vertices, builtin::NORMAL) => is_real(column, 3),
        (Vertices, builtin::UV) => is_real(column, 2),
        (Vertices, POINT) => is_integer(column),
        (Vertices, _) => is_colour(column),
        (Meta, name) => name == MATERIAL_LIBRARY && column.texts().is_ok(),
        (Collection::Instances, _) => false,
        (_, name) => LABELS.iter().any(|(label, _)| *label == name) && is_label(column),
    }
}

pub fn scratch(complex: &Complex<'_>) -> usize {
    Arena::measure(|arena| arena.list::<u32>(complex.size(Vertices)).map(drop))
}

pub fn write(out: &mut Out<'_>, complex: &Complex<'_>, arena: &mut Arena<'_>) -> Result<()> {
    let vertices = VertexLines::new(complex, arena)?;
    out.put("# Written by Hewn\n");
    if let Some(library) = find(complex, Meta, MATERIAL_LIBRARY, holds).filter(|c| starts_run(c, 0))
    {
        out.put("mtllib ").label(library, 0).end_line()?;
    }
    vertices.write(out)?;
    if let Some(flags) = find(complex, Vertices, POINT, holds) {
        for vertex in (0..flags.rows()).filter(|&vertex| flags.number(vertex, 0) != 0.0) {
            out.put("p ").integer(vertices.line(vertex as u32)).end_line()?;
        }
    }
    let mut named = [false; 3];
    elements(out, complex, &mut named, |out, triangle| vertices.face(out, triangle))?;
    elements(out, complex, &mut named, |out, [from, to]| {
        out.put("l ").integer(vertices.line(from)).put(" ").integer(vertices.line(to));
    })
}

/// Writes triangles or edges under their labels. `named` says which labels earlier ones have set.
fn elements<const N: usize>(
    out: &mut Out<'_>,
    complex: &Complex<'_>,
    named: &mut [bool; 3],
    write: impl Fn(&mut Out<'_>, [u32; N]),
) -> Result<()> {
    let collection = if N == 2 { Edges } else { Triangles };
    let labels = LABELS.map(|(name, _)| find(complex, collection, name, holds));
    for (row, &simplex) in complex.topology::<N>().iter().enumerate() {
        for (kind, label) in labels.iter().enumerate() {
            if label.is_some_and(|label| starts_run(label, row)) || (row == 0 && named[kind]) {
                out.put(LABELS[kind].1);
                label.inspect(|label| _ = out.label(label, row));
                out.end_line()?;
                named[kind] = true;
            }
        }
        write(out, simplex);
        out.end_line()?;
    }
    Ok(())
}

/// The `v`, `vt` and `vn` lines.
///
/// Reading splits a vertex on a seam into neighbouring rows. Such rows share one `v` line again
/// here, so that the surface stays in one piece.
struct VertexLines<'c, 's, 'a> {
    positions: Coords<'c>,
    colours: Option<&'c Column<'s>>,
    uvs: Option<Coords<'c, 2>>,
    normals: Option<Coords<'c>>,
    /// The number of each vertex's `v` line. It is empty if none can be shared.
    lines: &'a [u32],
}

impl<'c, 's, 'a> VertexLines<'c, 's, 'a> {
    fn new(complex: &'c Complex<'s>, arena: &mut Arena<'a>) -> Result<Self> {
        let column = |name| find(complex, Vertices, name, holds);
        let mut vertices = Self {
            positions: complex.positions(),
            colours: column(builtin::COLOUR),
            uvs: column(builtin::UV).map(Column::coords).transpose()?,
            normals: column(builtin::NORMAL).map(Column::coords).transpose()?,
            lines: &[],
        };
        if (vertices.uvs.is_some() || vertices.normals.is_some()) && complex.size(Triangles) > 0 {
            let mut line = 0;
            vertices.lines = arena.mapped(complex.size(Vertices), |vertex| {
                line += u32::from(vertex == 0 || !vertices.are_split(vertex - 1, vertex));
                line
            })?;
        }
        Ok(vertices)
    }

    /// Whether two vertices differ in their normals or UVs, and in nothing else.
    fn are_split(&self, a: usize, b: usize) -> bool {
        self.positions.get(a) == self.positions.get(b)
            && self.colours.is_none_or(|colours| colours.row(a) == colours.row(b))
            && (self.uvs.is_some_and(|uvs| uvs.get(a) != uvs.get(b))
                || self.normals.is_some_and(|normals| normals.get(a) != normals.get(b)))
    }

    #[inline]
    fn line(&self, vertex: u32) -> u32 {
        self.lines.get(vertex as usize).copied().unwrap_or(vertex + 1)
    }

    fn write(&self, out: &mut Out<'_>) -> Result<()> {
        let mut last_line = 0;
        for (vertex, position) in self.positions.iter().enumerate() {
            if last_line < self.line(vertex as u32) {
                last_line += 1;
                out.put("v").reals(position);
                if let Some(colours) = self.colours {
                    (0..3).for_each(|channel| _ = out.put(" ").component(colours, vertex, channel));
                }
                out.end_line()?;
            }
        }
        let mut uvs = self.uvs.iter().flat_map(Coords::iter);
        uvs.try_for_each(|uv| out.put("vt").reals(uv).end_line())?;
        let mut normals = self.normals.iter().flat_map(Coords::iter);
        normals.try_for_each(|normal| out.put("vn").reals(normal).end_line())
    }

    #[inline]
    fn face(&self, out: &mut Out<'_>, triangle: [u32; 3]) {
        let is_set =
            |normals: Coords<'_>| triangle.iter().any(|&v| normals.get(v as usize) != [0.0; 3]);
        let has_normals = self.normals.is_some_and(is_set);
        out.put("f");
        for vertex in triangle {
            out.put(" ").integer(self.line(vertex));
            match (self.uvs.is_some(), has_normals) {
                (false, false) => continue,
                (true, false) => out.put("/").integer(vertex + 1),
                (false, true) => out.put("//").integer(vertex + 1),
                (true, true) => out.put("/").integer(vertex + 1).put("/").integer(vertex + 1),
            };
        }
    }
}
