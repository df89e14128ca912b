//! The `$Nodes` section.

use super::sections::Sections;
use super::tags::Tags;
use hewn_kernel::Result;
use hewn_kernel::complex::Kind;
use hewn_kernel::memory::{Arena, List};

/// The positions, in the file's order.
#[derive(Default)]
pub struct Nodes<'a> {
    pub positions: List<'a, [f64; 3]>,
    pub tags: Tags<'a>,
}

impl<'a> Nodes<'a> {
    /// `is_parametric` is for version 2.2, where that is a section of another name.
    pub fn read(
        msh: &mut Sections<'_>,
        is_parametric: bool,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let start = msh.records;
        let (blocks, count) = match msh.is_version_4 {
            true => block_header(msh, 4)?,
            false => (0, msh.count_line(8)?),
        };
        let (mut positions, mut tags) = (arena.list(count)?, arena.list(count)?);
        if msh.is_version_4 {
            (0..blocks).try_for_each(|_| block(msh, &mut positions, &mut tags))?;
        } else {
            for _ in 0..count {
                tags.push(msh.tag()?);
                positions.push(msh.records.position()?);
                if is_parametric {
                    let (dim, _entity) = (msh.int()?, msh.int()?);
                    msh.pass(if matches!(dim, 1 | 2) { dim as usize } else { 0 }, Kind::F64)?;
                }
                msh.records.end()?;
            }
        }
        if positions.len() < count {
            return Err(start.malformed("the blocks hold fewer nodes than the section counts"));
        }
        let tags = Tags::new(tags.into_slice(), arena).map_err(|error| start.locate(error))?;
        Ok(Self { positions, tags })
    }
}

/// The numbers of blocks and of entries in a section of version 4.1, whose entries have at least
/// so many `values`.
pub fn block_header(msh: &mut Sections<'_>, values: usize) -> Result<(usize, usize)> {
    let counts = (msh.count(4)?, msh.count(values)?);
    msh.pass(2, msh.size)?;
    msh.records.end().map(|()| counts)
}

fn block(
    msh: &mut Sections<'_>,
    positions: &mut List<'_, [f64; 3]>,
    tags: &mut List<'_, i64>,
) -> Result<()> {
    msh.records.begin();
    let (dim, _entity, is_parametric) = (msh.int()?, msh.int()?, msh.int()? != 0);
    let count = msh.count(4)?;
    if count > tags.capacity() - tags.len() {
        return Err(msh.records.malformed("the blocks hold more nodes than the section counts"));
    }
    for _ in 0..count {
        tags.push(msh.tag()?);
    }
    for _ in 0..count {
        msh.records.begin();
        positions.push(msh.records.position()?);
        msh.pass(if is_parametric { dim.clamp(0, 3) as usize } else { 0 }, Kind::F64)?;
        msh.records.end()?;
    }
    Ok(())
}
