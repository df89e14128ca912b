//! The `$Elements` section.

use super::groups::Groups;
use super::nodes::block_header;
use super::sections::Sections;
use super::tags::Tags;
use crate::read::records::Encoding;
use hewn_kernel::Result;
use hewn_kernel::complex::Kind;
use hewn_kernel::memory::{Arena, List};

/// A point, line, triangle, quadrangle or tetrahedron.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub vertices: [u32; 4],
    pub physical: i32,
    pub entity: i32,
    pub dim: u8,
    pub corners: u8,
}

/// The cells, in the file's order.
#[derive(Default)]
pub struct Elements<'a> {
    pub cells: List<'a, Cell>,
    pub tags: List<'a, i64>,
}

impl<'a> Elements<'a> {
    pub fn read(
        place: &mut Sections<'_>,
        nodes: &Tags<'_>,
        groups: &Groups<'_, '_>,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let msh = &mut { *place };
        let (blocks, count) = match msh.is_version_4 {
            true => block_header(msh, 2)?,
            false => (0, msh.count_line(8)?),
        };
        let mut elements = Self { cells: arena.list(count)?, tags: arena.list(count)? };
        if msh.is_version_4 {
            (0..blocks).try_for_each(|_| elements.block(msh, nodes, groups))?;
        }
        while elements.cells.len() < count {
            match msh.records.encoding {
                _ if msh.is_version_4 => {
                    let reason = "the blocks hold fewer elements than the section counts";
                    return Err(place.records.malformed(reason));
                }
                Encoding::Text => elements.line(msh, nodes)?,
                _ => elements.run(msh, nodes)?,
            }
        }
        *place = *msh;
        Ok(elements)
    }

    /// The elements of one entity, in version 4.1.
    fn block(
        &mut self,
        msh: &mut Sections<'_>,
        nodes: &Tags<'_>,
        groups: &Groups<'_, '_>,
    ) -> Result<()> {
        msh.records.begin();
        let (dim, entity) = (msh.int()?, msh.int()?);
        let cell = Cell { entity, physical: groups.physical(dim, entity), ..shape(msh)? };
        (0..self.count(msh)?).try_for_each(|_| {
            let tag = msh.tag()?;
            self.add(msh, tag, cell, nodes)
        })
    }

    /// One element, in version 2.2 as text.
    #[inline(always)]
    fn line(&mut self, msh: &mut Sections<'_>, nodes: &Tags<'_>) -> Result<()> {
        let (tag, cell, labels) = (msh.tag()?, shape(msh)?, msh.records.count(Kind::I32, 2)?);
        let cell = labelled(msh, cell, labels)?;
        self.add(msh, tag, cell, nodes)
    }

    /// Elements of one shape, in version 2.2 as binary.
    fn run(&mut self, msh: &mut Sections<'_>, nodes: &Tags<'_>) -> Result<()> {
        let (cell, count, labels) = (shape(msh)?, self.count(msh)?, msh.count(1)?);
        (0..count).try_for_each(|_| {
            let (tag, cell) = (msh.tag()?, labelled(msh, cell, labels)?);
            self.add(msh, tag, cell, nodes)
        })
    }

    fn count(&self, msh: &mut Sections<'_>) -> Result<usize> {
        let count = Some(msh.count(2)?).filter(|&n| n <= self.cells.capacity() - self.cells.len());
        count
            .ok_or_else(|| msh.records.malformed("there are more elements than the section counts"))
    }

    /// Reads the nodes of a cell.
    #[inline(always)]
    fn add(
        &mut self,
        msh: &mut Sections<'_>,
        tag: i64,
        mut cell: Cell,
        nodes: &Tags<'_>,
    ) -> Result<()> {
        for vertex in &mut cell.vertices[..cell.corners.into()] {
            let node = nodes.index(msh.records.integer(msh.size)?);
            let missing = "an element refers to a node that the file does not have";
            *vertex = node.ok_or_else(|| msh.records.malformed(missing))?;
        }
        self.cells.push(cell);
        self.tags.push(tag);
        msh.records.end()
    }
}

/// Reads the type of an element.
#[inline(always)]
fn shape(msh: &mut Sections<'_>) -> Result<Cell> {
    let refuse = |msh: &Sections<'_>, reason| Err(msh.records.unsupported(reason));
    let (dim, corners) = match msh.int()? {
        15 => (0, 1),
        1 => (1, 2),
        2 => (2, 3),
        3 => (2, 4),
        4 => (3, 4),
        5 => return refuse(msh, "hexahedra are not read: mesh with tetrahedra"),
        6 => return refuse(msh, "prisms are not read: mesh with tetrahedra"),
        7 => return refuse(msh, "pyramids are not read: mesh with tetrahedra"),
        8..=140 => return refuse(msh, "higher-order elements are not read: mesh with order 1"),
        _ => return Err(msh.records.malformed("Gmsh has no such type of element")),
    };
    Ok(Cell { dim, corners, ..Cell::default() })
}

/// Reads the `count` labels that an element has in version 2.2. Partitions follow the first two.
#[inline(always)]
fn labelled(msh: &mut Sections<'_>, cell: Cell, count: usize) -> Result<Cell> {
    let physical = if count > 0 { msh.int()? } else { 0 };
    let entity = if count > 1 { msh.int()? } else { 0 };
    msh.pass(count.saturating_sub(2), Kind::I32)?;
    Ok(Cell { physical, entity, ..cell })
}
