//! What there is to draw of a complex.

use crate::failure::Result;
use hewn_kernel::complex::Collection::{Triangles, Vertices};
use hewn_kernel::complex::{Column, Complex, builtin};
use hewn_kernel::glam::DVec3;
use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::{self, Adjacency};
use hewn_kernel::view::Indices;

/// The first is for a model in one piece.
const PALETTE: [u32; 8] =
    [0xffe9c4, 0xff9874, 0x74d2c7, 0xffd466, 0x90baff, 0xc3e692, 0xffb0c3, 0xc3adf2];

/// Simplices over welded vertices, so that a soup has creases only where it bends.
pub struct Figure {
    pub(super) positions: Vec<DVec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// The red, green and blue of each triangle, from 0 to 1.
    pub(super) colours: Vec<DVec3>,
    pub(super) seams: Vec<Seam>,
    /// Lines, and loose points as lines of no length.
    pub(super) wires: Vec<[u32; 2]>,
}

/// An edge of the triangles.
pub(super) struct Seam {
    pub ends: [u32; 2],
    /// Its triangles, unless it is open, flipped or has more than two.
    pub between: Option<[usize; 2]>,
}

impl Figure {
    pub fn new(complex: &Complex, arena: &mut Arena) -> Result<Self> {
        let surface = complex.surface(arena)?;
        let arena = &mut arena.scope();
        let welded = mesh::weld(surface.positions(), 0.0, arena)?;
        let merged = |vertex: u32| welded.remap[vertex as usize];
        let triangles: Vec<_> = surface.topology().iter().map(|own| own.map(merged)).collect();
        Ok(Self {
            positions: welded.sources().map(|v| surface.positions().vec3(v as usize)).collect(),
            colours: colours(&surface),
            seams: seams(
                &triangles,
                &Adjacency::new(Indices::new(&triangles), welded.count, arena)?,
            ),
            triangles,
            wires: match surface.dim() {
                0 => (0..welded.count as u32).map(|vertex| [vertex; 2]).collect(),
                _ => surface.topology().iter().map(|edge| edge.map(merged)).collect(),
            },
        })
    }
}

fn seams(triangles: &[[u32; 3]], adjacency: &Adjacency) -> Vec<Seam> {
    let seam = |side| Seam {
        ends: mesh::side_ends(triangles, side),
        between: adjacency.twin(side).map(|twin| [side, twin].map(|side| side as usize / 3)),
    };
    (0..adjacency.side_count()).filter(|&side| adjacency.is_last_on_edge(side)).map(seam).collect()
}

/// The model's own colours if it has any, and otherwise one for each named part.
fn colours(surface: &Complex) -> Vec<DVec3> {
    let triangles = surface.topology::<3>();
    let painted = |collection| {
        let column = surface.find(collection, builtin::COLOUR).ok();
        column.filter(|column| column.value_type().components >= 3)
    };
    let rgb = |column: &Column, row| DVec3::from([0, 1, 2].map(|k| column.number(row, k)));
    if let Some(column) = painted(Triangles) {
        return (0..triangles.len()).map(|row| rgb(column, row)).collect();
    }
    if let Some(column) = painted(Vertices) {
        let mean = |own: &[u32; 3]| own.iter().map(|&v| rgb(column, v as usize) / 3.0).sum();
        return triangles.iter().map(mean).collect();
    }
    let parts = named_parts(surface);
    let part = |row| parts.map_or(0, |column| column.number(row, 0) as usize);
    (0..triangles.len()).map(|row| from_palette(part(row))).collect()
}

/// The first column of objects, groups or materials that tells any two triangles apart.
fn named_parts<'c, 's>(surface: &'c Complex<'s>) -> Option<&'c Column<'s>> {
    let names = [builtin::OBJECT, builtin::GROUP, builtin::MATERIAL].into_iter();
    let mut columns = names.filter_map(|name| surface.find(Triangles, name).ok());
    columns.find(|column| (1..column.rows()).any(|row| column.row(row) != column.row(0)))
}

fn from_palette(part: usize) -> DVec3 {
    let [_, rgb @ ..] = PALETTE[part % PALETTE.len()].to_be_bytes();
    DVec3::from(rgb.map(f64::from)) / 255.0
}
