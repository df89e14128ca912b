//! Triangles that know their neighbours, and the flips that make them Delaunay.
//!
//! Side `4 * slot + k` leaves corner `k` of the triangle in `slot`. Its twin is the side that faces
//! it, with flags in the high bits. Slot 0 holds no triangle: its sides face all that lies outside.

use crate::math::predicates::incircle;
use crate::memory::{Arena, List};
use crate::{NONE, Result};
use core::hint::select_unpredictable;
use core::ops::{Index, IndexMut};
use glam::DVec2;

/// Marks a side that is not a triangle's.
pub(super) const LOOSE: u32 = 1 << 31;
/// Marks both sides of an edge that must stay.
pub(super) const FIXED: u32 = 1 << 30;
/// Marks both sides of a fixed edge that has the inside on one of them only.
pub(super) const ODD: u32 = 1 << 29;
/// The bits of a twin that are not flags.
pub(super) const SIDE: u32 = ODD - 1;

/// A triangle, or a node of a chain. The fourth entries make finding a side a matter of shifts.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Slot {
    pub corners: [u32; 4],
    pub twins: [u32; 4],
}

pub(super) struct Net<'a> {
    pub slots: List<'a, Slot>,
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
        let mut net = Self { slots: arena.list(slots.saturating_add(1))?, flips_left: u64::MAX };
        if net.slots.capacity() > 0 {
            net.push([NONE; 3]);
        }
        Ok(net)
    }

    /// Takes a slot, whose sides face the outside.
    #[inline(always)]
    pub fn push(&mut self, [a, b, c]: [u32; 3]) -> u32 {
        self.slots.push(Slot { corners: [a, b, c, 0], twins: [FIXED; 4] });
        self.len() - 1
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.slots.len() as u32
    }

    #[inline(always)]
    pub fn corners(&self, slot: u32) -> [u32; 3] {
        let [a, b, c, _] = self[slot].corners;
        [a, b, c]
    }

    #[inline(always)]
    pub fn set_corners(&mut self, slot: u32, corners: [u32; 3]) {
        self[slot].corners[..3].copy_from_slice(&corners);
    }

    /// The vertex that `side` leaves.
    #[inline(always)]
    pub fn origin(&self, side: u32) -> u32 {
        self[side / 4].corners[side as usize % 4]
    }

    #[inline(always)]
    pub fn ends(&self, side: u32) -> [u32; 2] {
        [self.origin(side), self.origin(next(side))]
    }

    /// The side that faces `side`, with its flags.
    #[inline(always)]
    pub fn twin(&self, side: u32) -> u32 {
        self[side / 4].twins[side as usize % 4]
    }

    /// The next side that leaves the same vertex, anticlockwise.
    #[inline(always)]
    pub fn turn(&self, side: u32) -> u32 {
        self.twin(previous(side)) & SIDE
    }

    /// Makes two sides face each other. Their edge gets the flags of `twin`.
    #[inline(always)]
    pub fn link(&mut self, side: u32, twin: u32) {
        self[(side & SIDE) / 4].twins[side as usize % 4] = twin;
        self[(twin & SIDE) / 4].twins[twin as usize % 4] = side | twin & (FIXED | ODD);
    }

    /// Flips the edges that face the first corner of the new triangle in `slot`, and of the
    /// `waiting` ones that follow it around that corner, until they are Delaunay.
    #[inline(always)]
    pub fn restore_delaunay(&mut self, points: &[DVec2], mut slot: u32, mut waiting: u32) {
        let [vertex, right, left] = self.corners(slot);
        let [apex, mut right, mut left] = [vertex, right, left].map(|v| points[v as usize]);
        let mut twin = self[slot].twins[1];
        loop {
            if twin <= SIDE && self.flips_left > 0 {
                let far = points[self.origin(previous(twin)) as usize];
                if incircle(right, far, left, apex) > 0.0 {
                    (twin, left, waiting) = (self.flip(slot, twin), far, waiting + 1);
                    continue;
                }
            }
            if waiting == 0 {
                return;
            }
            (slot, waiting) = ((self[slot].twins[2] & SIDE) / 4, waiting - 1);
            (twin, right, left) =
                (self[slot].twins[1], left, points[self[slot].corners[2] as usize]);
        }
    }

    /// Flips the edge that faces the first corner of `slot`, and returns the twin of the next.
    #[inline(always)]
    fn flip(&mut self, slot: u32, twin: u32) -> u32 {
        let ([vertex, _, left], far) = (self.corners(slot), self.origin(previous(twin)));
        let outer = [self.twin(next(twin)), self.twin(previous(twin)), self[slot].twins[2]];
        let other = twin / 4;
        self[slot].corners[2] = far;
        self.set_corners(other, [vertex, far, left]);
        self.link(4 * slot + 1, outer[0]);
        self.link(4 * other + 1, outer[1]);
        self.link(4 * other + 2, outer[2]);
        self.link(4 * slot + 2, 4 * other);
        self.flips_left -= 1;
        outer[0]
    }

    /// Flips edges anywhere until all are Delaunay. It is quick only if few are not.
    pub fn relax(&mut self, points: &[DVec2]) {
        let mut before = 0;
        while core::mem::replace(&mut before, self.flips_left) != self.flips_left {
            for slot in (1..self.len()).flat_map(|slot| [slot; 3]) {
                let ([a, b, c], twins) = (self.corners(slot), self[slot].twins);
                self.set_corners(slot, [b, c, a]);
                (0..3).for_each(|k| self.link(4 * slot + k, twins[next(k) as usize]));
                self.restore_delaunay(points, slot, 0);
            }
        }
    }
}

impl Index<u32> for Net<'_> {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, slot: u32) -> &Slot {
        &self.slots[slot as usize]
    }
}

impl IndexMut<u32> for Net<'_> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut Slot {
        &mut self.slots[slot as usize]
    }
}
