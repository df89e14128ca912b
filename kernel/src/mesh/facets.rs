//! Finds the edges or faces that simplices have in common.
//!
//! A pattern lists the corners of each facet of a simplex. With `M` facets to a simplex, facet `k`
//! of simplex `s` has the number `M * s + k`.

use super::Groups;
use crate::memory::{Arena, prefetch};
use crate::{NONE, Result};
use core::hint::select_unpredictable;

pub(super) const TRIANGLE_EDGES: [[usize; 2]; 3] = [[0, 1], [1, 2], [2, 0]];
pub(super) const TET_EDGES: [[usize; 2]; 6] = [[0, 1], [1, 2], [2, 0], [0, 3], [1, 3], [2, 3]];
/// Face `k` is opposite corner `k`, and points out of a tetrahedron whose volume is positive.
pub(super) const TET_FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];

/// The table has room to spare for the facets at a usual vertex, and stays in the nearest cache.
const MOST_SLOTS: usize = 1024;

/// The facets of some simplices.
#[derive(Clone, Copy)]
pub(super) struct Facets<'a, const N: usize, const K: usize, const M: usize> {
    pub simplices: &'a [[u32; N]],
    pub pattern: &'static [[usize; K]; M],
    pub vertex_count: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    /// The slot is free for any other lowest vertex, so the table is never cleared.
    lowest: u32,
    first: u32,
}

impl<const N: usize, const K: usize, const M: usize> Facets<'_, N, K, M> {
    /// The vertices of a facet.
    #[inline(always)]
    pub fn get(&self, facet: u32) -> [u32; K] {
        let simplex = &self.simplices[facet as usize / M];
        self.pattern[facet as usize % M].map(|corner| simplex[corner])
    }

    /// Calls `visit(facet, first)` for each facet of the simplices that `include` passes, where
    /// `first` is the lowest facet on the same vertices. At worst it takes O(n log n) time.
    #[inline(always)]
    pub fn match_up(
        &self,
        include: impl Fn(&[u32; N]) -> bool + Copy,
        arena: &mut Arena<'_>,
        mut visit: impl FnMut(u32, u32),
    ) -> Result<()> {
        let (count, mut scratch) = (M * self.simplices.len(), arena.scope());
        let included = self.simplices.iter().enumerate().filter(move |(_, s)| include(s));
        let entries = included.flat_map(|(index, simplex)| {
            let lowest =
                |k: usize| self.pattern[k].iter().fold(NONE, |low, &c| low.min(simplex[c]));
            core::array::from_fn::<_, M, _>(|k| (lowest(k), (M * index + k) as u32))
        });
        let mut by_lowest = Groups::new(self.vertex_count, count, entries, &mut scratch)?;
        let table = table(count, &mut scratch)?;
        for lowest in 0..self.vertex_count {
            for &facet in &by_lowest[(lowest + 2).min(self.vertex_count - 1)] {
                prefetch(&self.simplices[facet as usize / M]);
            }
            match by_lowest.group_mut(lowest) {
                few if 4 * few.len() <= table.len() => {
                    self.hash(few, lowest as u32, table, &mut visit)
                }
                many => self.sort(many, &mut visit),
            }
        }
        Ok(())
    }

    /// What tells apart the facets that have the same lowest vertex.
    #[inline(always)]
    fn key(&self, facet: u32) -> u64 {
        let (highest, all) =
            self.get(facet).iter().fold((0, 0), |(high, all), &v| (v.max(high), all ^ v));
        u64::from(highest) << 32 | u64::from(all)
    }

    #[inline(always)]
    fn hash(
        &self,
        facets: &[u32],
        lowest: u32,
        table: &mut [Slot],
        visit: &mut impl FnMut(u32, u32),
    ) {
        let mask = table.len() - 1;
        for &facet in facets {
            let key = self.key(facet);
            let mut at = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize & mask;
            // One test that seldom passes, since either half alone cannot be predicted.
            while select_unpredictable(table[at].lowest == lowest, table[at].key, key) != key {
                at = (at + 1) & mask;
            }
            let first = select_unpredictable(table[at].lowest == lowest, table[at].first, facet);
            table[at] = Slot { key, lowest, first };
            visit(facet, first);
        }
    }

    #[cold]
    fn sort(&self, facets: &mut [u32], visit: &mut impl FnMut(u32, u32)) {
        facets.sort_unstable_by_key(|&facet| (self.key(facet), facet));
        for same in facets.chunk_by(|&a, &b| self.key(a) == self.key(b)) {
            same.iter().for_each(|&facet| visit(facet, same[0]));
        }
    }
}

/// The scratch of [`Facets::match_up`], for a size query.
pub(super) fn layout(vertices: usize, facets: usize, arena: &mut Arena<'_>) -> Result<()> {
    let mut scratch = arena.scope();
    Groups::<u32>::buffers(vertices, facets, &mut scratch)?;
    table(facets, &mut scratch).map(drop)
}

fn table<'a>(facets: usize, arena: &mut Arena<'a>) -> Result<&'a mut [Slot]> {
    let slots = facets.min(MOST_SLOTS).next_power_of_two();
    arena.filled(slots, Slot { key: 0, lowest: NONE, first: NONE })
}

/// Whether a simplex uses no vertex twice.
#[inline(always)]
pub(super) fn has_distinct_corners<const N: usize>(simplex: &[u32; N]) -> bool {
    (1..N)
        .fold(true, |all, k| (0..k).fold(all, |all, before| all & (simplex[before] != simplex[k])))
}
