//! Union-find.

use crate::Result;
use crate::memory::Arena;

/// The numbers from 0, in sets that can be joined. A set's root is its lowest member.
pub(crate) struct DisjointSets<'a> {
    /// No parent is higher than its child.
    parents: &'a mut [u32],
}

impl<'a> DisjointSets<'a> {
    /// `count` sets of one member each. It may be called in a size query.
    pub fn new(count: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self { parents: arena.mapped(count, |member| member as u32)? })
    }

    /// Each member in one set with its `next`. Walking the chains is quicker than joining each link.
    #[inline]
    pub fn of_chains(
        count: usize,
        next: impl Fn(u32) -> Option<u32>,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let mut sets = Self::new(count, arena)?;
        for start in 0..count as u32 {
            let mut member = (sets.parents[start as usize] == start).then_some(start);
            while let Some(reached) = member.and_then(&next).filter(|&reached| reached != start) {
                if reached < start || sets.parents[reached as usize] != reached {
                    sets.join(start, reached);
                    break;
                }
                (sets.parents[reached as usize], member) = (start, Some(reached));
            }
        }
        Ok(sets)
    }

    /// The lowest member of the set that holds `member`.
    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Joins the sets of `a` and `b`, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Joins the sets of a triangle's corners.
    #[inline]
    pub fn join_three(&mut self, members: [u32; 3]) {
        let parent = |at: usize| self.parents[members[at] as usize];
        if parent(0) == parent(1) && parent(1) == parent(2) {
            return;
        }
        let roots = [self.root(members[0]), self.root(members[1]), self.root(members[2])];
        let lowest = roots[0].min(roots[1]).min(roots[2]);
        roots.into_iter().for_each(|root| self.parents[root as usize] = lowest);
    }

    /// The set of each member, numbered in the order of their roots, and the number of sets.
    pub fn into_labels(self) -> (&'a mut [u32], usize) {
        let mut count = 0;
        for member in 0..self.parents.len() {
            let parent = self.parents[member] as usize;
            self.parents[member] = if parent == member { count } else { self.parents[parent] };
            count += u32::from(parent == member);
        }
        (self.parents, count as usize)
    }
}
