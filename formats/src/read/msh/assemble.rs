//! The cells of an MSH file, sorted by dimension into the collections of a complex.

use super::data::Field;
use super::elements::Cell;
use super::groups::Groups;
use super::nodes::Nodes;
use crate::names::{ENTITY, PHYSICAL, POINT};
use crate::read::Reading;
use crate::read::columns::{Table, point_cloud};
use crate::read::faces::Faces;
use core::iter::repeat_n;
use hewn_kernel::complex::{Collection, Complex, Kind, Type, builtin};
use hewn_kernel::memory::{Arena, Buffer};
use hewn_kernel::view::Scalar;
use hewn_kernel::{NONE, Result};

pub fn complex<'s>(
    nodes: &Nodes<'_>,
    cells: &[Cell],
    groups: &Groups<'_, '_>,
    fields: &[Field<'_, '_>],
    reading: &mut Reading<'s>,
    arena: &mut Arena<'_>,
) -> Result<Complex<'s>> {
    let positions = nodes.positions.iter().copied();
    let mut complex = point_cloud(reading.pool, reading.scalar(Scalar::F64), positions)?;
    for (dim, collection) in (0..4).zip(Collection::ALL) {
        let arena = &mut arena.scope();
        let own = cells.iter().zip(0..).filter(|(cell, _)| cell.dim == dim);
        let sources = match dim {
            0 => add_points(&mut complex, own, arena)?,
            1 => add_simplices::<2>(&mut complex, cells, sources(own, arena)?)?,
            2 => add_faces(&mut complex, own, arena)?,
            _ => add_simplices::<4>(&mut complex, cells, sources(own, arena)?)?,
        };
        let table = &mut Table(&mut complex, collection);
        add_groups(table, cells, sources, |physical| groups.name(dim, physical))?;
        for field in fields.iter().filter(|field| field.is_on_nodes == (dim == 0)) {
            add_field(table, field, sources, reading)?;
        }
    }
    Ok(complex)
}

/// The cell behind each row. A quadrangle gives two triangles.
fn sources<'a, 'c>(
    cells: impl Iterator<Item = (&'c Cell, u32)>,
    arena: &mut Arena<'a>,
) -> Result<&'a [u32]> {
    let mut rows =
        cells.flat_map(|(cell, index)| repeat_n(index, (cell.corners - cell.dim).into()));
    Ok(arena.gather(|list| rows.try_for_each(|cell| list.try_push(cell)))?)
}

/// Marks the vertices that are points, and gives the cell of each vertex, or none at all.
fn add_points<'a, 'c>(
    complex: &mut Complex<'_>,
    cells: impl Iterator<Item = (&'c Cell, u32)> + Clone,
    arena: &mut Arena<'a>,
) -> Result<&'a [u32]> {
    if cells.clone().next().is_none() {
        return Ok(&[]);
    }
    let sources = arena.filled(complex.size(Collection::Vertices), NONE)?;
    cells.for_each(|(cell, index)| sources[cell.vertices[0] as usize] = index);
    let flags = sources.iter().map(|&cell| u8::from(cell != NONE));
    Table(complex, Collection::Vertices).values(POINT, flags).map(|()| &*sources)
}

fn add_simplices<'a, const N: usize>(
    complex: &mut Complex<'_>,
    cells: &[Cell],
    sources: &'a [u32],
) -> Result<&'a [u32]> {
    let simplex =
        |&cell: &u32| core::array::from_fn(|corner| cells[cell as usize].vertices[corner]);
    let simplices = Buffer::collect(complex.pool(), sources.iter().map(simplex))?;
    complex.set_simplices::<N>(simplices).map(|()| sources)
}

fn add_faces<'a, 'c>(
    complex: &mut Complex<'_>,
    cells: impl Iterator<Item = (&'c Cell, u32)> + Clone,
    arena: &mut Arena<'a>,
) -> Result<&'a [u32]> {
    let sources = sources(cells.clone(), arena)?;
    let (mut corners, mut sizes) = (arena.list(3 * sources.len())?, arena.list(sources.len())?);
    for (cell, _) in cells {
        corners.extend(cell.vertices.into_iter().take(cell.corners.into()));
        sizes.push(cell.corners.into());
    }
    Faces { corners: &corners, sizes: &sizes }.fill(complex, arena).map(|()| sources)
}

/// Adds the physical groups and the entities, where the file has more than their defaults.
fn add_groups<'f>(
    table: &mut Table<'_, '_>,
    cells: &[Cell],
    sources: &[u32],
    name: impl Fn(i32) -> &'f [u8],
) -> Result<()> {
    let cell = |&source: &u32| cells.get(source as usize).copied().unwrap_or_default();
    let rows = sources.iter().map(cell);
    if rows.clone().any(|cell| cell.physical != 0) {
        table.values(PHYSICAL, rows.clone().map(|cell| cell.physical))?;
        let runs = sources.chunk_by(|a, b| cell(a).physical == cell(b).physical);
        let runs = runs.scan(0, |end, run| {
            *end += run.len();
            Some((name(cell(&run[0]).physical), *end))
        });
        table.texts(builtin::GROUP, runs)?;
    }
    if rows.clone().any(|cell| !matches!(cell.entity, 0 | 1)) {
        table.values(ENTITY, rows.map(|cell| cell.entity))?;
    }
    Ok(())
}

fn add_field(
    table: &mut Table<'_, '_>,
    field: &Field<'_, '_>,
    sources: &[u32],
    reading: &mut Reading<'_>,
) -> Result<()> {
    let value_type = Type { kind: Kind::F64, components: field.heading.components };
    let source = |row: usize| if field.is_on_nodes { row as u32 } else { sources[row] };
    match table.free_name(field.heading.name) {
        _ if table.rows() == 0 => {}
        Some(name) => table.numbers(name, value_type, |row, at| field.get(source(row), at))?,
        None => reading.unread.add(field.heading.name),
    }
    Ok(())
}
