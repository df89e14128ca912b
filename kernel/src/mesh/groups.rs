//! Items sorted into numbered buckets.

use crate::Result;
use crate::memory::Arena;
use crate::view::Indices;
use bytemuck::Zeroable;
use core::ops::Index;

/// Items in numbered groups, in the order given within each: a counting sort.
pub struct Groups<'a, T = u32> {
    starts: &'a [u32],
    items: &'a mut [T],
}

impl<'a, T: Copy + Zeroable> Groups<'a, T> {
    /// Sorts at most `item_count` `(group, item)` pairs into `group_count` groups, in linear time.
    /// It goes through `entries` twice.
    #[inline]
    pub fn new(
        group_count: usize,
        item_count: usize,
        entries: impl Iterator<Item = (u32, T)> + Clone,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let (starts, items) = Self::buffers(group_count, item_count, arena)?;
        // Counting two places up leaves each start one place up, which filling then moves down.
        entries.clone().for_each(|(group, _)| starts[group as usize + 2] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        entries.for_each(|(group, item)| {
            let next = &mut starts[group as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        Ok(Self { starts: &starts[..=group_count], items: &mut items[..total as usize] })
    }

    /// The buffers of [`new`](Self::new), for a size query.
    pub fn buffers(
        group_count: usize,
        item_count: usize,
        arena: &mut Arena<'a>,
    ) -> Result<(&'a mut [u32], &'a mut [T])> {
        Ok((arena.zeroed(group_count.saturating_add(2))?, arena.zeroed(item_count)?))
    }
}

impl<'a, T> Groups<'a, T> {
    /// Where each group starts among the [`items`](Self::items), and then where the last ends.
    #[inline]
    pub fn starts(&self) -> &'a [u32] {
        self.starts
    }

    /// Every item, group after group.
    #[inline]
    pub fn items(&self) -> &[T] {
        self.items
    }

    /// The items of one group, to reorder or edit.
    #[inline]
    pub fn group_mut(&mut self, group: usize) -> &mut [T] {
        &mut self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }

    /// The groups in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.starts.len() - 1).map(|group| &self[group])
    }
}

impl<T> Index<usize> for Groups<'_, T> {
    type Output = [T];

    #[inline]
    fn index(&self, group: usize) -> &[T] {
        &self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}

/// The simplices that use each vertex, in ascending order. It takes linear time.
pub fn simplices_at_vertices<'a, const N: usize>(
    simplices: Indices<'_, N>,
    vertex_count: usize,
    arena: &mut Arena<'a>,
) -> Result<Groups<'a>> {
    simplices.check_range(vertex_count)?;
    let corners = simplices.iter().zip(0..).flat_map(|(simplex, at)| simplex.map(|v| (v, at)));
    arena.run(
        || simplices_at_vertices_scratch::<N>(simplices.len(), vertex_count),
        |arena| Groups::new(vertex_count, N * simplices.len(), corners, arena),
    )
}

/// An arena size that is enough for [`simplices_at_vertices`].
pub fn simplices_at_vertices_scratch<const N: usize>(simplices: usize, vertices: usize) -> usize {
    Arena::measure(|arena| {
        Groups::<u32>::buffers(vertices, simplices.saturating_mul(N), arena).map(drop)
    })
}
