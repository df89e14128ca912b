//! Triangles that know their neighbours, and the flips that make them Delaunay.
//!
//! Side `4 * slot + k` leaves corner `k` of the triangle in `slot`. Its twin is the side that faces
//! it, with flags in the high bits. Slot 0 holds no triangle: its sides face all that lies outside.

use crate::math::predicates::incircle;
use crate::memory::Arena;
use crate::{NONE, Result};
use core::hint::select_unpredictable;
use glam::DVec2;

/// Marks a side that is not a triangle's.
pub(super) const LOOSE: u32 = 1 << 31;
/// Marks both sides of an edge that must stay.
pub(super) const FIXED: u32 = 1 << 30;
/// Marks both sides of a fixed edge that has the inside on one of them only.
pub(super) const ODD: u32 = 1 << 29;
/// The bits of a twin that are not flags.
pub(super) const SIDE: u32 = ODD - 1;

/// Slots that each hold a triangle, or a node of a chain. Both tables have four entries for a
/// slot, so that a side indexes them as it is.
pub(super) struct Net<'a> {
    /// The third corner and then all three: a side's entry faces it, and the next is its origin.
    corners: &'a mut [u32],
    /// The fourth entry is free for any use, and starts as [`FIXED`].
    twins: &'a mut [u32],
    len: u32,
    /// Edges stay as they are once this is down to 0.
    pub flips_left: u64,
}

/// The side that follows in the same triangle.
#[inline(always)]
pub(super) fn next(side: u32) -> u32 {
    select_unpredictable(side & 2 == 0, side + 1, side.wrapping_sub(2))
}

/// The side that goes before in the same triangle.
#[inline(always)]
pub(super) fn previous(side: u32) -> u32 {
    select_unpredictable(side & 3 == 0, side + 2, side.wrapping_sub(1))
}

impl<'a> Net<'a> {
    /// A net with room for `slots`.
    #[inline]
    pub fn new(slots: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let entries = slots.saturating_add(1).saturating_mul(4);
        let (corners, twins) = (arena.zeroed(entries)?, arena.zeroed(entries)?);
        let mut net = Self { corners, twins, len: 0, flips_left: u64::MAX };
        if !net.twins.is_empty() {
            net.push([NONE; 3]);
        }
        Ok(net)
    }

    /// Makes room for `extra` more slots.
    pub fn grow(&mut self, extra: usize, arena: &mut Arena<'a>) -> Result<()> {
        let used = 4 * self.len as usize;
        for table in [&mut self.corners, &mut self.twins] {
            if used + 4 * extra > table.len() {
                let larger = arena.zeroed(used + used.max(4 * extra))?;
                larger[..used].copy_from_slice(&table[..used]);
                *table = larger;
            }
        }
        Ok(())
    }

    /// Takes a slot, whose sides face the outside.
    #[inline(always)]
    pub fn push(&mut self, corners: [u32; 3]) -> u32 {
        let slot = self.len;
        self.set_corners(slot, corners);
        self.twins.as_chunks_mut().0[slot as usize] = [FIXED; 4];
        self.len += 1;
        slot
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn truncate(&mut self, len: u32) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn corners(&self, slot: u32) -> [u32; 3] {
        let [_, a, b, c] = self.corners.as_chunks().0[slot as usize];
        [a, b, c]
    }

    /// The corners of every slot but the outside's.
    #[inline(always)]
    pub fn all_corners(&self) -> impl Iterator<Item = [u32; 3]> {
        self.corners.as_chunks().0[1..self.len as usize].iter().map(|&[_, a, b, c]| [a, b, c])
    }

    #[inline(always)]
    pub fn set_corners(&mut self, slot: u32, [a, b, c]: [u32; 3]) {
        self.corners.as_chunks_mut().0[slot as usize] = [c, a, b, c];
    }

    /// The vertex that `side` leaves.
    #[inline(always)]
    pub fn origin(&self, side: u32) -> u32 {
        self.corners[side as usize + 1]
    }

    /// Changes the first or the second corner of a slot.
    #[inline(always)]
    pub fn set_origin(&mut self, side: u32, vertex: u32) {
        self.corners[side as usize + 1] = vertex;
    }

    /// The corner that is not on `side`.
    #[inline(always)]
    pub fn apex(&self, side: u32) -> u32 {
        self.corners[side as usize]
    }

    #[inline(always)]
    pub fn ends(&self, side: u32) -> [u32; 2] {
        [self.origin(side), self.origin(next(side))]
    }

    /// The side that faces `side`, with its flags.
    #[inline(always)]
    pub fn twin(&self, side: u32) -> u32 {
        self.twins[side as usize]
    }

    #[inline(always)]
    pub fn twins(&self, slot: u32) -> [u32; 3] {
        let [a, b, c, _] = self.twins.as_chunks().0[slot as usize];
        [a, b, c]
    }

    /// Writes one entry of the twins, such as a slot's free one.
    #[inline(always)]
    pub fn set_twin(&mut self, side: u32, twin: u32) {
        self.twins[side as usize] = twin;
    }

    /// The next side that leaves the same vertex, anticlockwise.
    #[inline(always)]
    pub fn turn(&self, side: u32) -> u32 {
        self.twin(previous(side)) & SIDE
    }

    /// Makes two sides face each other. Their edge gets the flags of `twin`.
    #[inline(always)]
    pub fn link(&mut self, side: u32, twin: u32) {
        self.set_twin(side & SIDE, twin);
        self.set_twin(twin & SIDE, side | twin & (FIXED | ODD));
    }

    /// Flips the edges that face the first corner of the new triangle in `slot`, and of the
    /// `waiting` ones that follow it around that corner, until they are Delaunay.
    #[inline(always)]
    pub fn restore_delaunay(&mut self, points: &[DVec2], mut slot: u32, mut waiting: u32) {
        let mut twin = self.twin(4 * slot + 1);
        if twin > SIDE && waiting == 0 {
            return;
        }
        let [vertex, right, left] = self.corners(slot);
        let [apex, mut right, mut left] = [vertex, right, left].map(|v| points[v as usize]);
        loop {
            if twin <= SIDE {
                let far = points[self.apex(twin) as usize];
                if incircle(right, far, left, apex) > 0.0 && self.flips_left > 0 {
                    (twin, left, waiting) = (self.flip(slot, twin), far, waiting + 1);
                    continue;
                }
            }
            if waiting == 0 {
                return;
            }
            // Of the next triangle, this is the side that leaves the first corner.
            let side = self.twin(4 * slot + 2) & SIDE;
            (slot, twin, waiting) = (side / 4, self.twin(side + 1), waiting - 1);
            (right, left) = (left, points[self.apex(side) as usize]);
        }
    }

    /// Flips the edge that faces the first corner of `slot`, and returns the twin of the next.
    #[inline(always)]
    fn flip(&mut self, slot: u32, twin: u32) -> u32 {
        let ([vertex, right, left], far) = (self.corners(slot), self.apex(twin));
        let (side, other) = (4 * slot, twin & !3);
        let outer = [self.twin(next(twin)), self.twin(previous(twin)), self.twin(side + 2)];
        self.set_corners(slot, [vertex, right, far]);
        self.set_corners(other / 4, [vertex, far, left]);
        self.link(side + 1, outer[0]);
        self.link(other + 1, outer[1]);
        self.link(other + 2, outer[2]);
        self.link(side + 2, other);
        self.flips_left -= 1;
        outer[0]
    }

    /// Flips edges anywhere until all are Delaunay. It is quick only if few are not.
    pub fn relax(&mut self, points: &[DVec2]) {
        let mut before = 0;
        while core::mem::replace(&mut before, self.flips_left) != self.flips_left {
            for slot in (1..self.len()).flat_map(|slot| [slot; 3]) {
                let ([a, b, c], twins) = (self.corners(slot), self.twins(slot));
                self.set_corners(slot, [b, c, a]);
                (0..3).for_each(|k| self.link(4 * slot + k, twins[next(k) as usize]));
                self.restore_delaunay(points, slot, 0);
            }
        }
    }
}
