//! Gmsh MSH 2.2, as text.

use super::out::Out;
use super::values::{find, is_integer, is_label};
use crate::names::{ENTITY, PHYSICAL};
use hewn_kernel::Result;
use hewn_kernel::complex::Collection::{self, Vertices};
use hewn_kernel::complex::builtin::POINT;
use hewn_kernel::complex::{Column, Complex, Kind, builtin};
use hewn_kernel::memory::{Arena, List};

/// Gmsh's numbers for the point, the line, the triangle and the tetrahedron.
const TYPES: [u8; 4] = [15, 1, 2, 4];

pub fn holds(complex: &Complex<'_>, column: &Column<'_>) -> bool {
    let dim = column.collection() as usize;
    let has_cells = dim < TYPES.len() && (dim > 0 || complex.find(Vertices, POINT).is_ok());
    match column.name() {
        POINT if dim == 0 => is_integer(column),
        builtin::GROUP if has_cells => is_label(column),
        PHYSICAL | ENTITY if has_cells => is_integer(column),
        _ => is_data(column) && (dim == 0 || dim == complex.dim()),
    }
}

/// Whether a column is a scalar, a vector or a tensor whose name can stand in quotes.
fn is_data(column: &Column<'_>) -> bool {
    let (value_type, name) = (column.value_type(), column.name());
    value_type.kind != Kind::Text
        && matches!(value_type.components, 1 | 3 | 9)
        && ![POINT, PHYSICAL, ENTITY, builtin::GROUP].contains(&name)
}

pub fn scratch(complex: &Complex<'_>) -> usize {
    Arena::measure(|arena| (0..4).try_for_each(|dim| Cells::layout(complex, dim, arena).map(drop)))
}

pub fn write(out: &mut Out<'_>, complex: &Complex<'_>, arena: &mut Arena<'_>) -> Result<()> {
    let mut cells = heapless::Vec::<_, 4>::new();
    for dim in 0..TYPES.len() {
        cells.extend([Cells::new(complex, dim, arena)?]);
    }
    out.put("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n");
    let names: usize = cells.iter().map(|cells| cells.names().count()).sum();
    if names > 0 {
        out.put("$PhysicalNames\n").integer(names).put("\n");
        for (dim, (tag, name)) in cells.iter().flat_map(|c| c.names().map(|name| (c.dim, name))) {
            out.integer(dim).put(" ").integer(tag).put(" ").quoted(name).end_line()?;
        }
        out.put("$EndPhysicalNames\n");
    }
    out.put("$Nodes\n").integer(complex.size(Vertices)).put("\n");
    for (vertex, position) in complex.positions().iter().enumerate() {
        out.integer(vertex + 1).reals(position).end_line()?;
    }
    let total: usize = cells.iter().map(|cells| cells.rows().count()).sum();
    out.put("$EndNodes\n$Elements\n").integer(total).put("\n");
    cells.iter().try_fold(0, |written, cells| cells.write(out, written))?;
    out.put("$EndElements\n");
    data(out, complex, total)
}

/// Other readers want data for every element, so those of lower dimensions get zeros.
fn data(out: &mut Out<'_>, complex: &Complex<'_>, elements: usize) -> Result<()> {
    let top = Collection::ALL[complex.dim()];
    let on_elements = complex.attributes(top).filter(|_| top != Vertices);
    for column in complex.attributes(Vertices).chain(on_elements).filter(|c| is_data(c)) {
        let (section, entries) = match column.collection() {
            Vertices => ("NodeData\n", column.rows()),
            _ => ("ElementData\n", elements),
        };
        let components = column.value_type().components;
        out.put("$").put(section).put("1\n").quoted(column.name().as_bytes());
        out.put("\n1\n0\n3\n0\n").integer(components).put("\n").integer(entries).put("\n");
        for entry in 0..entries {
            out.integer(entry + 1);
            for component in 0..components {
                match entry.checked_sub(entries - column.rows()) {
                    Some(row) => out.put(" ").widened(column, row, component),
                    None => out.put(" 0"),
                };
            }
            out.end_line()?;
        }
        out.put("$End").put(section);
    }
    Ok(())
}

impl Out<'_> {
    fn quoted(&mut self, name: &[u8]) -> &mut Self {
        self.put("\"").name(name, b"\"\\").put("\"")
    }
}

/// The elements of one dimension, and their physical groups.
struct Cells<'c, 's, 'a> {
    complex: &'c Complex<'s>,
    dim: usize,
    /// The numbers of the groups. Without it, each name's code gives its number.
    physical: Option<&'c Column<'s>>,
    group: Option<&'c Column<'s>>,
    /// Each number that is used, with the code of its name.
    pairs: &'a [(i32, u32)],
}

impl<'c, 's, 'a> Cells<'c, 's, 'a> {
    fn column(complex: &'c Complex<'s>, dim: usize, name: &str) -> Option<&'c Column<'s>> {
        find(complex, Collection::ALL[dim], name, |column| holds(complex, column))
    }

    fn layout(
        complex: &'c Complex<'s>,
        dim: usize,
        arena: &mut Arena<'a>,
    ) -> Result<List<'a, (i32, u32)>> {
        arena.list(Self::column(complex, dim, builtin::GROUP).map_or(0, Column::rows))
    }

    fn new(complex: &'c Complex<'s>, dim: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let group = Self::column(complex, dim, builtin::GROUP);
        let physical = Self::column(complex, dim, PHYSICAL).or(group.filter(|c| is_integer(c)));
        let group = group.filter(|column| !is_integer(column));
        let mut cells = Self { complex, dim, physical, group, pairs: &[] };
        let mut pairs = Self::layout(complex, dim, arena)?;
        if !cells.pair_up(&mut pairs) {
            // The names have been changed, and the old numbers no longer tell them apart.
            cells.physical = None;
            cells.pair_up(&mut pairs);
        }
        Ok(Self { pairs: pairs.into_slice(), ..cells })
    }

    /// Lists the numbers with their names, sorted, and says whether each number has one name.
    fn pair_up(&self, pairs: &mut List<'_, (i32, u32)>) -> bool {
        let Some((texts, codes)) = self.group.and_then(|group| group.texts().ok()) else {
            return true;
        };
        pairs.clear();
        for pair in self.rows().map(|row| (self.tag(row), codes[row])) {
            if pairs.last() != Some(&pair) {
                pairs.push(pair);
            }
        }
        pairs.sort_unstable();
        pairs.is_sorted_by(|a, b| a.0 < b.0 || a == b)
            && pairs.iter().all(|&(tag, code)| tag > 0 || texts.get(code).is_empty())
    }

    /// Each named group's number and name.
    fn names(&self) -> impl Iterator<Item = (i32, &[u8])> {
        let texts = self.group.and_then(|group| group.texts().ok());
        let distinct = self.pairs.chunk_by(PartialEq::eq).map(|equal| equal[0]);
        let named = distinct.filter_map(move |(tag, code)| Some((tag, texts?.0.get(code))));
        named.filter(|(_, name)| !name.is_empty())
    }

    /// The rows that are elements.
    fn rows(&self) -> impl Iterator<Item = usize> {
        let points = Self::column(self.complex, self.dim, POINT).filter(|_| self.dim == 0);
        let is_element =
            move |&row: &usize| points.map_or(self.dim > 0, |p| p.number(row, 0) != 0.0);
        (0..self.complex.size(Collection::ALL[self.dim])).filter(is_element)
    }

    #[inline]
    fn tag(&self, row: usize) -> i32 {
        match (self.physical, self.group) {
            (Some(physical), _) => physical.number(row, 0) as i32,
            (None, Some(group)) if group.text(row) != Ok(b"") => group.number(row, 0) as i32 + 1,
            _ => 0,
        }
    }

    /// Writes the elements, after so many have been `written`, and gives the new number.
    fn write(&self, out: &mut Out<'_>, written: usize) -> Result<usize> {
        let entities = Self::column(self.complex, self.dim, ENTITY);
        let simplices: &[u32] = match self.dim {
            0 => &[],
            1 => self.complex.topology::<2>().as_flattened(),
            2 => self.complex.topology::<3>().as_flattened(),
            _ => self.complex.topology::<4>().as_flattened(),
        };
        self.rows().try_fold(written, |written, row| {
            let tag = self.tag(row);
            // Gmsh gives a physical group to a whole entity.
            let entity = entities.map_or(tag.saturating_add(1), |own| own.number(row, 0) as i32);
            out.integer(written + 1).put(" ").integer(TYPES[self.dim]);
            out.put(" 2 ").integer(tag).put(" ").integer(entity);
            let (corners, point) = (self.dim + 1, [row as u32]);
            let vertices = simplices.get(row * corners..(row + 1) * corners).unwrap_or(&point);
            vertices.iter().for_each(|vertex| _ = out.put(" ").integer(vertex + 1));
            out.end_line().map(|()| written + 1)
        })
    }
}
