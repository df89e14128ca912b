//! The `$Elements` section.

use super::groups::Groups;
use super::nodes::block_header;
use super::sections::Sections;
use super::tags::Tags;
use crate::read::records::Encoding;
use core::ops::Range;
use hewn_kernel::Result;
use hewn_kernel::complex::Kind;
use hewn_kernel::memory::{Arena, List};

/// The shape of a cell, from a point to a tetrahedron, and its labels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub physical: i32,
    pub entity: i32,
    pub dim: u8,
    pub corners: u8,
}

impl Style {
    /// How many simplices a cell gives: two for a quadrangle.
    pub fn simplices(self) -> usize {
        (self.corners - self.dim).into()
    }
}

/// Neighbouring cells of one style.
#[derive(Clone, Copy)]
pub struct Run {
    pub style: Style,
    start: u32,
    end: u32,
}

impl Run {
    pub fn cells(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn rows(&self) -> usize {
        self.cells().len() * self.style.simplices()
    }
}

/// The cells, in the file's order.
pub struct Elements<'a> {
    pub cells: List<'a, [u32; 4]>,
    pub tags: List<'a, i64>,
    runs: List<'a, Run>,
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
        let runs = arena.list(if msh.is_version_4 { blocks } else { count })?;
        let mut elements = Self { cells: arena.list(count)?, tags: arena.list(count)?, runs };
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

    /// The runs of one dimension.
    pub fn runs(&self, dim: u8) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().filter(move |run| run.style.dim == dim)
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
        let style = Style { entity, physical: groups.physical(dim, entity), ..shape(msh)? };
        let mut left = self.count(msh)?;
        if msh.records.encoding == Encoding::LittleEndian && msh.size == Kind::I64 {
            left -= self.packed(msh, style.corners.into(), left, nodes);
        }
        for _ in 0..left {
            let tag = msh.tag()?;
            self.add(msh, tag, style, nodes)?;
        }
        self.end_run(style);
        Ok(())
    }

    /// Takes up to `count` sound records of 64-bit tags at once, and says how many.
    fn packed(
        &mut self,
        msh: &mut Sections<'_>,
        corners: usize,
        count: usize,
        nodes: &Tags<'_>,
    ) -> usize {
        let (rest, before) = (msh.records.text.rest, self.cells.len());
        for record in rest.as_chunks().0.chunks_exact(1 + corners).take(count) {
            let mut cell = [0; 4];
            let is_sound = cell.iter_mut().zip(&record[1..]).all(|(vertex, &tag)| {
                nodes.index(i64::from_le_bytes(tag)).map(|index| *vertex = index).is_some()
            });
            if !is_sound {
                break;
            }
            self.cells.push(cell);
            self.tags.push(i64::from_le_bytes(record[0]));
        }
        let taken = self.cells.len() - before;
        msh.records.text.rest = &rest[taken * 8 * (1 + corners)..];
        taken
    }

    /// Gives a style to the cells that have none yet.
    #[inline(always)]
    fn end_run(&mut self, style: Style) {
        let (start, end) = (self.runs.last().map_or(0, |run| run.end), self.cells.len() as u32);
        match self.runs.last_mut() {
            Some(run) if run.style == style => run.end = end,
            _ if start < end => self.runs.push(Run { style, start, end }),
            _ => {}
        }
    }

    /// One element, in version 2.2 as text.
    #[inline(always)]
    fn line(&mut self, msh: &mut Sections<'_>, nodes: &Tags<'_>) -> Result<()> {
        let (tag, style, labels) = (msh.tag()?, shape(msh)?, msh.records.count(Kind::I32, 2)?);
        let style = labelled(msh, style, labels)?;
        self.add(msh, tag, style, nodes).map(|()| self.end_run(style))
    }

    /// Elements of one shape, in version 2.2 as binary.
    fn run(&mut self, msh: &mut Sections<'_>, nodes: &Tags<'_>) -> Result<()> {
        let (style, count, labels) = (shape(msh)?, self.count(msh)?, msh.count(1)?);
        (0..count).try_for_each(|_| {
            let (tag, style) = (msh.tag()?, labelled(msh, style, labels)?);
            self.add(msh, tag, style, nodes).map(|()| self.end_run(style))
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
        style: Style,
        nodes: &Tags<'_>,
    ) -> Result<()> {
        let mut vertices = [0; 4];
        for vertex in &mut vertices[..style.corners.into()] {
            let node = nodes.index(msh.records.integer(msh.size)?);
            let missing = "an element refers to a node that the file does not have";
            *vertex = node.ok_or_else(|| msh.records.malformed(missing))?;
        }
        self.cells.push(vertices);
        self.tags.push(tag);
        msh.records.end()
    }
}

/// Reads the type of an element.
#[inline(always)]
fn shape(msh: &mut Sections<'_>) -> Result<Style> {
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
    Ok(Style { dim, corners, ..Style::default() })
}

/// Reads the `count` labels that an element has in version 2.2. Partitions follow the first two.
#[inline(always)]
fn labelled(msh: &mut Sections<'_>, style: Style, count: usize) -> Result<Style> {
    let physical = if count > 0 { msh.int()? } else { 0 };
    let entity = if count > 1 { msh.int()? } else { 0 };
    msh.pass(count.saturating_sub(2), Kind::I32)?;
    Ok(Style { physical, entity, ..style })
}
