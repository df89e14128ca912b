//! The cells of an MSH file, sorted by dimension into the collections of a complex.

use super::data::Field;
use super::elements::{Elements, Run, Style};
use super::groups::Groups;
use super::nodes::Nodes;
use crate::names::{ENTITY, PHYSICAL};
use crate::read::Reading;
use crate::read::columns::{Table, point_cloud};
use crate::read::faces::Faces;
use core::iter::repeat_n;
use hewn_kernel::Result;
use hewn_kernel::complex::{Collection, Column, Complex, Kind, Texts, Type, builtin};
use hewn_kernel::memory::{Arena, Buffer};
use hewn_kernel::view::Scalar;

pub fn complex<'s>(
    nodes: &Nodes<'_>,
    elements: &Elements<'_>,
    groups: &Groups<'_, '_>,
    fields: &[Field<'_, '_>],
    reading: &mut Reading<'s>,
    arena: &mut Arena<'_>,
) -> Result<Complex<'s>> {
    let positions = nodes.positions.iter().copied();
    let mut complex = point_cloud(reading.pool, reading.scalar(Scalar::F64), positions)?;
    add_simplices::<2>(&mut complex, elements)?;
    add_faces(&mut complex, elements, &mut arena.scope())?;
    add_simplices::<4>(&mut complex, elements)?;
    let table = &mut Table(&mut complex, Collection::Vertices);
    add_points(table, elements, groups, &mut arena.scope())?;
    for field in fields.iter().filter(|field| field.is_on_nodes) {
        add_field(table, field, |vertex| vertex, reading)?;
    }
    for (dim, collection) in (1..).zip(Collection::SIMPLICES) {
        let (table, arena) = (&mut Table(&mut complex, collection), &mut arena.scope());
        add_groups(table, elements.runs(dim).map(|run| (run.style, run.rows())), groups, arena)?;
        for field in fields.iter().filter(|field| !field.is_on_nodes) {
            let scratch = &mut arena.scope();
            let mut cells = scratch.list(table.rows())?;
            elements.runs(dim).for_each(|run| cells.extend(cell_of_each_row(run)));
            add_field(table, field, |row| cells[row], reading)?;
        }
    }
    Ok(complex)
}

fn cell_of_each_row(run: &Run) -> impl Iterator<Item = usize> {
    run.cells().flat_map(|cell| repeat_n(cell, run.style.simplices()))
}

fn add_simplices<const N: usize>(complex: &mut Complex<'_>, elements: &Elements<'_>) -> Result<()> {
    let mut runs = elements.runs(N as u8 - 1);
    let mut simplices = Buffer::with_capacity(complex.pool(), runs.clone().map(Run::rows).sum())?;
    let simplex = |cell: &[u32; 4]| core::array::from_fn(|corner| cell[corner]);
    runs.try_for_each(|run| simplices.extend(elements.cells[run.cells()].iter().map(simplex)))?;
    complex.set_simplices::<N>(simplices)
}

fn add_faces(
    complex: &mut Complex<'_>,
    elements: &Elements<'_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let triangles = elements.runs(2).map(Run::rows).sum::<usize>();
    let (mut corners, mut sizes) = (arena.list(3 * triangles)?, arena.list(triangles)?);
    for run in elements.runs(2) {
        for cell in &elements.cells[run.cells()] {
            corners.extend(cell[..run.style.corners.into()].iter().copied());
            sizes.push(run.style.corners.into());
        }
    }
    Faces { corners: &corners, sizes: &sizes }.fill(complex, arena)
}

/// Marks the vertices that are points, and gives them their groups.
fn add_points(
    table: &mut Table<'_, '_>,
    elements: &Elements<'_>,
    groups: &Groups<'_, '_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    if elements.runs(0).next().is_none() {
        return Ok(());
    }
    let styles = arena.filled(table.rows(), Style::default())?;
    for run in elements.runs(0) {
        elements.cells[run.cells()].iter().for_each(|cell| styles[cell[0] as usize] = run.style);
    }
    table.values(builtin::POINT, styles.iter().map(|style| style.corners))?;
    add_groups(table, styles.iter().map(|&style| (style, 1)), groups, arena)
}

/// Adds the physical groups and the entities, where the file has more than their defaults. Each
/// run is a style and its number of rows.
fn add_groups(
    table: &mut Table<'_, '_>,
    runs: impl Iterator<Item = (Style, usize)> + Clone,
    groups: &Groups<'_, '_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    if runs.clone().any(|(style, _)| style.physical != 0) {
        let numbers = table.spread(runs.clone().map(|(style, rows)| Ok((style.physical, rows))))?;
        table.attach(Column::new(PHYSICAL, 0, numbers)?)?;
        add_names(table, runs.clone(), groups, arena)?;
    }
    if runs.clone().any(|(style, _)| !matches!(style.entity, 0 | 1)) {
        let numbers = table.spread(runs.map(|(style, rows)| Ok((style.entity, rows))))?;
        table.attach(Column::new(ENTITY, 0, numbers)?)?;
    }
    Ok(())
}

fn add_names(
    table: &mut Table<'_, '_>,
    runs: impl Iterator<Item = (Style, usize)> + Clone,
    groups: &Groups<'_, '_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let names = runs.map(|(style, rows)| (groups.name(style.dim, style.physical), rows));
    if names.clone().all(|(name, _)| name.is_none()) {
        return Ok(());
    }
    // Each name is hashed once, however often it comes back.
    let (mut texts, known) = (Texts::new(table.0.pool(), "")?, arena.zeroed(groups.count())?);
    let codes = table.spread(names.map(|(name, rows)| {
        let Some((index, name)) = name else { return Ok((0, rows)) };
        if known[index] == 0 {
            known[index] = texts.intern(name)?;
        }
        Ok((known[index], rows))
    }))?;
    table.attach(Column::from_texts(builtin::GROUP, texts, codes)?)
}

fn add_field(
    table: &mut Table<'_, '_>,
    field: &Field<'_, '_>,
    source: impl Fn(usize) -> usize,
    reading: &mut Reading<'_>,
) -> Result<()> {
    let value_type = Type { kind: Kind::F64, components: field.heading.components };
    match table.free_name(field.heading.name) {
        _ if table.rows() == 0 => {}
        Some(name) => table.numbers(name, value_type, |row, at| field.get(source(row), at))?,
        None => reading.unread.add(field.heading.name),
    }
    Ok(())
}
