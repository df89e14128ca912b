//! The triangles behind the line, and the convex chains at which they end.
//!
//! A slot holds a node of a front, `[below, above, vertex]`, until the node is cut off as an ear.
//! Then it holds that triangle. Half-edge `3 * slot + k` leaves a triangle's corner `k`. A node has
//! one half-edge, which faces whatever lies behind the front between it and the node above.

use super::{LOWER, Side, UPPER};
use crate::math::predicates::{incircle, orient2d};
use crate::memory::Arena;
use crate::{NONE, Result};
use glam::DVec2;

/// Marks a half-edge that is not a triangle's.
const OUTSIDE: u32 = 1 << 31;
/// Where a node keeps its vertex.
const VERTEX: usize = 2;
/// Flips can take quadratic time, so they stop at this many for each slot.
const FLIPS_PER_SLOT: usize = 16;

pub(super) struct Fronts<'a> {
    points: &'a [DVec2],
    slots: &'a mut [[u32; 3]],
    used: u32,
    /// The half-edge that faces each one. A last entry faces all of the boundary.
    twins: &'a mut [u32],
    flips_left: usize,
}

impl<'a> Fronts<'a> {
    /// Each corner takes a slot, and one that splits a span takes two more.
    pub fn slots(corners: usize, openings: usize) -> usize {
        corners.saturating_add(2 * openings)
    }

    pub fn twins(slots: usize, arena: &mut Arena<'a>) -> Result<&'a mut [u32]> {
        arena.zeroed(slots.saturating_mul(3).saturating_add(1))
    }

    pub fn new(points: &'a [DVec2], slots: &'a mut [[u32; 3]], twins: &'a mut [u32]) -> Self {
        let flips_left = slots.len().saturating_mul(FLIPS_PER_SLOT);
        Self { points, slots, used: 0, twins, flips_left }
    }

    pub fn stop_flipping(&mut self) {
        self.flips_left = 0;
    }

    /// A new front of one node.
    #[inline(always)]
    pub fn begin(&mut self, vertex: u32) -> u32 {
        self.slots[self.used as usize] = [NONE, NONE, vertex];
        self.used += 1;
        self.used - 1
    }

    /// Adds `vertex` beyond a front's `end` on `side`, along the boundary. Returns the new end.
    #[inline(always)]
    pub fn extend(&mut self, end: u32, side: Side, vertex: u32) -> u32 {
        let node = self.begin(vertex);
        self.attach(node, end, side, self.boundary());
        node
    }

    /// Joins the upper end of one front and the lower end of another at `vertex`.
    pub fn merge(&mut self, ends: [u32; 2], vertex: u32) -> u32 {
        let node = self.extend(ends[LOWER], UPPER, vertex);
        self.attach(node, ends[UPPER], LOWER, self.boundary());
        node
    }

    /// Parts a front along a diagonal from `node` to `vertex`. Returns the new ends of the lower
    /// and the upper part, and the node that stands for `node` in the upper part.
    pub fn split(&mut self, node: u32, vertex: u32) -> ([u32; 2], u32) {
        let [_, above, apex] = self.slots[node as usize];
        let [copy, lower, upper] = [apex, vertex, vertex].map(|vertex| self.begin(vertex));
        if above != NONE {
            self.chain(copy, above, LOWER);
            self.link(OUTSIDE | (3 * copy), self.twins[3 * node as usize]);
        }
        self.attach(lower, node, UPPER, OUTSIDE | (3 * upper));
        self.attach(upper, copy, LOWER, self.twins[3 * upper as usize]);
        ([lower, upper], copy)
    }

    /// Joins all of a front to `vertex`. Returns whether each triangle has area.
    pub fn close(&mut self, lower_end: u32, vertex: u32) -> bool {
        let node = self.extend(lower_end, LOWER, vertex);
        let mut has_area = self.next(node, UPPER) != lower_end;
        while self.next(self.next(node, UPPER), UPPER) != NONE {
            has_area = false;
            self.stop_flipping();
            self.cut_ear(node, LOWER);
        }
        self.link(self.twins[3 * node as usize], self.boundary());
        for spent in [self.next(node, UPPER), node] {
            self.slots[spent as usize][VERTEX] = NONE;
        }
        has_area
    }

    /// Moves the triangles to the first slots and counts them.
    pub fn finish(self) -> usize {
        let mut count = 0;
        for slot in 0..self.used as usize {
            let triangle = self.slots[slot];
            self.slots[count] = triangle;
            count += usize::from(triangle[VERTEX] != NONE);
        }
        count
    }

    /// Puts `node` beyond `end`, with `twin` behind the edge between them, and joins it to all
    /// that it sees of the front.
    #[inline(always)]
    fn attach(&mut self, node: u32, end: u32, side: Side, twin: u32) {
        self.chain(node, end, side);
        self.link(OUTSIDE | (3 * [node, end][side]), twin);
        let (apex, mut near) = (self.position(node), end);
        loop {
            let far = self.next(near, 1 - side);
            if far == NONE {
                return;
            }
            if orient2d(apex, self.position(far), self.position(near)) * [1.0, -1.0][side] <= 0.0 {
                return;
            }
            self.cut_ear(node, side);
            self.restore_delaunay(near as usize, apex);
            near = far;
        }
    }

    /// Turns the node next to `end` into a triangle, whose first corner is the vertex of `end`.
    #[inline(always)]
    fn cut_ear(&mut self, end: u32, side: Side) {
        let ear = self.next(end, 1 - side);
        let [below, above, tip] = self.slots[ear as usize];
        let [low, high] = [below, above].map(|node| self.slots[node as usize][VERTEX]);
        let [under, over] = [below, ear].map(|node| self.twins[3 * node as usize]);
        self.chain(below, above, LOWER);
        self.slots[ear as usize] = if side == LOWER { [low, high, tip] } else { [high, tip, low] };
        let side = side as u32;
        self.link(3 * ear + 2 - side, under);
        self.link(3 * ear + 1 - side, over);
        self.link(3 * ear + 2 * side, OUTSIDE | (3 * below));
    }

    /// Flips the edges that face the first corner of a new triangle, which is at `apex`. The
    /// triangles that wait for their turn follow each other around that corner.
    #[inline(always)]
    fn restore_delaunay(&mut self, mut slot: usize, apex: DVec2) {
        let mut waiting = 0;
        loop {
            let twin = self.twins[3 * slot + 1];
            if twin < OUTSIDE && self.flips_left > 0 && self.flip_if_needed(slot, twin, apex) {
                self.flips_left -= 1;
                waiting += 1;
            } else if waiting > 0 {
                waiting -= 1;
                slot = self.twins[3 * slot + 2] as usize / 3;
            } else {
                return;
            }
        }
    }

    #[inline(always)]
    fn flip_if_needed(&mut self, slot: usize, twin: u32, apex: DVec2) -> bool {
        let (other, corner) = (twin as usize / 3, twin as usize % 3);
        let (next, last) = ([1, 2, 0][corner], [2, 0, 1][corner]);
        let ([vertex, right, left], far) = (self.slots[slot], self.slots[other][last]);
        let [b, c, d] = [right, left, far].map(|vertex| self.points[vertex as usize]);
        if incircle(apex, b, c, d) <= 0.0 {
            return false;
        }
        let outer = [3 * other + next, 3 * other + last, 3 * slot + 2].map(|edge| self.twins[edge]);
        self.slots[slot][2] = far;
        self.slots[other] = [vertex, far, left];
        let (slot, other) = (3 * slot as u32, 3 * other as u32);
        self.link(slot + 1, outer[0]);
        self.link(other + 1, outer[1]);
        self.link(other + 2, outer[2]);
        self.link(slot + 2, other);
        true
    }

    /// Makes `node` the neighbour of `other` on `side`.
    #[inline(always)]
    fn chain(&mut self, node: u32, other: u32, side: Side) {
        self.slots[other as usize][side] = node;
        self.slots[node as usize][1 - side] = other;
    }

    #[inline(always)]
    fn link(&mut self, a: u32, b: u32) {
        self.twins[(a & !OUTSIDE) as usize] = b;
        self.twins[(b & !OUTSIDE) as usize] = a;
    }

    #[inline(always)]
    fn boundary(&self) -> u32 {
        OUTSIDE | (self.twins.len() as u32 - 1)
    }

    #[inline(always)]
    fn next(&self, node: u32, side: Side) -> u32 {
        self.slots[node as usize][side]
    }

    #[inline(always)]
    fn position(&self, node: u32) -> DVec2 {
        self.points[self.slots[node as usize][VERTEX] as usize]
    }
}
