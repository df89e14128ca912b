//! From the numbers that an MSH file gives its nodes and elements to their indices.

use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::Groups;
use hewn_kernel::{Error, ErrorKind, Result};

/// Tags may be sparse and in any order, but most files count up without a gap.
#[derive(Default)]
pub struct Tags<'a> {
    tags: &'a [i64],
    least: i64,
    /// Unless the tags count up: a shift, and the indices in order of their tags, grouped by what
    /// it leaves of their distance from the least. Even spacing gives about one to a group.
    sorted: Option<(u32, Groups<'a>)>,
}

impl<'a> Tags<'a> {
    pub fn new(tags: &'a [i64], arena: &mut Arena<'a>) -> Result<Self> {
        if tags.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) {
            return Ok(Self { tags, least: tags.first().copied().unwrap_or(0), sorted: None });
        }
        let least = tags.iter().copied().fold(i64::MAX, i64::min);
        let range = tags.iter().map(|tag| tag.abs_diff(least)).fold(1, u64::max);
        let shift = range.ilog2().saturating_sub(tags.len().ilog2());
        let entries = tags.iter().map(|tag| (tag.abs_diff(least) >> shift) as u32).zip(0..);
        let count = (range >> shift) as usize + 1;
        let mut groups = Groups::new(count, tags.len(), entries, arena)?;
        for group in 0..count {
            let group = groups.group_mut(group);
            group.sort_unstable_by_key(|&index| tags[index as usize]);
            if !group.is_sorted_by(|&a, &b| tags[a as usize] < tags[b as usize]) {
                let reason = "two nodes or elements have one number";
                return Err(Error::new(ErrorKind::Malformed, reason));
            }
        }
        Ok(Self { tags, least, sorted: Some((shift, groups)) })
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    #[inline(always)]
    pub fn index(&self, tag: i64) -> Option<u32> {
        let distance = tag.wrapping_sub(self.least) as u64;
        let Some((shift, groups)) = &self.sorted else {
            return (distance < self.tags.len() as u64).then_some(distance as u32);
        };
        let group = usize::try_from(distance >> shift).ok()?;
        let group = (group < groups.iter().len()).then(|| &groups[group])?;
        let place = group.binary_search_by_key(&tag, |&index| self.tags[index as usize]);
        place.ok().map(|place| group[place])
    }
}
