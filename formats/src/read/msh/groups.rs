//! The `$PhysicalNames` and `$Entities` sections.

use super::sections::Sections;
use crate::read::unread::Unread;
use hewn_kernel::Result;
use hewn_kernel::complex::Kind;
use hewn_kernel::memory::Arena;

/// A dimension and a tag: each dimension numbers its entities and its groups apart.
type Key = [i32; 2];

/// The physical groups. Both lists are sorted.
#[derive(Default)]
pub struct Groups<'f, 'a> {
    names: &'a [(Key, &'f [u8])],
    of_entities: &'a [(Key, i32)],
}

impl<'f, 'a> Groups<'f, 'a> {
    /// The section is text even in a binary file.
    pub fn read_names(&mut self, msh: &mut Sections<'f>, arena: &mut Arena<'a>) -> Result<()> {
        let mut names = arena.list(msh.count_line(6)?)?;
        for _ in 0..names.capacity() {
            let text = &mut msh.records.text;
            text.skip_space();
            let key = [text.integer()? as i32, text.integer()? as i32];
            names.push((key, msh.quoted()));
        }
        names.sort_unstable_by_key(|&(key, name): &(Key, &[u8])| (key, name.as_ptr()));
        self.names = names.into_slice();
        Ok(())
    }

    pub fn read_entities(
        &mut self,
        msh: &mut Sections<'_>,
        unread: &mut Unread,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        let counts = [msh.count(5)?, msh.count(5)?, msh.count(5)?, msh.count(5)?];
        let mut entities = arena.list(counts.into_iter().fold(0, usize::saturating_add))?;
        for (dim, count) in (0..).zip(counts) {
            for _ in 0..count {
                msh.records.begin();
                let key = [dim, msh.int()?];
                entities.push((key, entity(msh, dim, unread)?));
            }
        }
        entities.sort_unstable();
        self.of_entities = entities.into_slice();
        Ok(())
    }

    /// The physical group of an entity, or 0.
    pub fn physical(&self, dim: i32, entity: i32) -> i32 {
        look_up(self.of_entities, [dim, entity]).map_or(0, |(_, physical)| physical)
    }

    /// How many names there are.
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The name of a physical group, and its index among the names.
    pub fn name(&self, dim: u8, physical: i32) -> Option<(usize, &'f [u8])> {
        look_up(self.names, [dim.into(), physical]).filter(|(_, name)| !name.is_empty())
    }
}

fn look_up<T: Copy>(sorted: &[(Key, T)], key: Key) -> Option<(usize, T)> {
    sorted.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| (at, sorted[at].1))
}

/// Reads the rest of an entity, and gives its first physical group.
fn entity(msh: &mut Sections<'_>, dim: i32, unread: &mut Unread) -> Result<i32> {
    msh.pass(if dim == 0 { 3 } else { 6 }, Kind::F64)?;
    let groups = msh.count(1)?;
    // A minus sign only says that the entity is reversed within its group.
    let first = if groups > 0 { msh.int()?.saturating_abs() } else { 0 };
    if groups > 1 {
        msh.pass(groups - 1, Kind::I32)?;
        unread.add("all but the first physical group of an entity");
    }
    if dim > 0 {
        let borders = msh.count(1)?;
        msh.pass(borders, Kind::I32)?;
    }
    msh.records.end().map(|()| first)
}
