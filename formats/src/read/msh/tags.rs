//! From the numbers that an MSH file gives its nodes and elements to their indices.

use hewn_kernel::memory::Arena;
use hewn_kernel::{Error, ErrorKind, Result};

/// Tags may be sparse and in any order, but most files count up without a gap.
#[derive(Clone, Copy, Default)]
pub struct Tags<'a> {
    tags: &'a [i64],
    /// The indices in the order of their tags, or empty if the tags count up.
    sorted: &'a [u32],
}

impl<'a> Tags<'a> {
    pub fn new(tags: &'a [i64], arena: &mut Arena<'a>) -> Result<Self> {
        if tags.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) {
            return Ok(Self { tags, sorted: &[] });
        }
        let sorted = arena.mapped(tags.len(), |index| index as u32)?;
        sorted.sort_unstable_by_key(|&index| tags[index as usize]);
        if !sorted.is_sorted_by(|&a, &b| tags[a as usize] < tags[b as usize]) {
            return Err(Error::new(ErrorKind::Malformed, "two nodes or elements have one number"));
        }
        Ok(Self { tags, sorted })
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    #[inline(always)]
    pub fn index(&self, tag: i64) -> Option<u32> {
        if self.sorted.is_empty() {
            let index = tag.wrapping_sub(*self.tags.first()?) as u64;
            return (index < self.tags.len() as u64).then_some(index as u32);
        }
        let place = self.sorted.binary_search_by_key(&tag, |&index| self.tags[index as usize]);
        place.ok().map(|place| self.sorted[place])
    }
}
