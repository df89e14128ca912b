//! The triangles behind the line, and the convex chains at which they end.
//!
//! A slot holds a node of a front, `[below, above, vertex]`, until the node is cut off as an ear.
//! Then it holds that triangle. A node has one side, which faces whatever lies behind the front
//! between it and the node above.

use super::{LOWER, Side, UPPER};
use crate::NONE;
use crate::math::predicates::orient2d;
use crate::memory::List;
use crate::polygon::net::{LOOSE, Net};
use glam::DVec2;

/// Where a node keeps its vertex.
const VERTEX: u32 = 2;
/// The twin of every edge of the boundary.
const BOUNDARY: u32 = LOOSE;

pub(super) struct Fronts<'a> {
    pub points: &'a [DVec2],
    pub net: Net<'a>,
}

impl Fronts<'_> {
    /// A new front of one node.
    #[inline(always)]
    pub fn begin(&mut self, vertex: u32) -> u32 {
        self.net.push([NONE, NONE, vertex])
    }

    /// Adds `vertex` beyond a front's `end` on `side`, along the boundary. Returns the new end.
    #[inline(always)]
    pub fn extend(&mut self, end: u32, side: Side, vertex: u32) -> u32 {
        let node = self.begin(vertex);
        self.attach(node, end, side, BOUNDARY);
        node
    }

    /// Joins the upper end of one front and the lower end of another at `vertex`.
    pub fn merge(&mut self, ends: [u32; 2], vertex: u32) -> u32 {
        let node = self.extend(ends[LOWER], UPPER, vertex);
        self.attach(node, ends[UPPER], LOWER, BOUNDARY);
        node
    }

    /// Parts a front along a diagonal from `node` to `vertex`. Returns the new ends of the lower
    /// and the upper part, and the node that stands for `node` in the upper part.
    pub fn split(&mut self, node: u32, vertex: u32) -> ([u32; 2], u32) {
        let [_, above, apex] = self.net.corners(node);
        let [copy, lower, upper] = [apex, vertex, vertex].map(|vertex| self.begin(vertex));
        if above != NONE {
            self.chain(copy, above, LOWER);
            self.net.link(LOOSE | (4 * copy), self.behind(node));
        }
        self.attach(lower, node, UPPER, LOOSE | (4 * upper));
        self.attach(upper, copy, LOWER, self.behind(upper));
        ([lower, upper], copy)
    }

    /// Joins all of a front to `vertex`. Returns whether each triangle has area.
    pub fn close(&mut self, lower_end: u32, vertex: u32) -> bool {
        let node = self.extend(lower_end, LOWER, vertex);
        let mut has_area = self.next(node, UPPER) != lower_end;
        while self.next(self.next(node, UPPER), UPPER) != NONE {
            has_area = false;
            self.cut_ear(node, LOWER);
        }
        self.net.link(self.behind(node), BOUNDARY);
        for spent in [self.next(node, UPPER), node] {
            self.net.set_corners(spent, [NONE; 3]);
        }
        has_area
    }

    /// Appends the triangles, once every front is closed. There must be room for every slot.
    pub fn collect(&self, triangles: &mut List<'_, [u32; 3]>) {
        let mut list = core::mem::take(triangles);
        for [a, b, c] in self.net.all_corners() {
            list.push([a, b, c]);
            list.truncate(list.len() - usize::from(c == NONE));
        }
        *triangles = list;
    }

    /// Puts `node` beyond `end`, with `twin` behind the edge between them, and joins it to all
    /// that it sees of the front.
    #[inline(always)]
    fn attach(&mut self, node: u32, end: u32, side: Side, twin: u32) {
        self.chain(node, end, side);
        self.net.link(LOOSE | (4 * [node, end][side]), twin);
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
            self.net.restore_delaunay(self.points, near, 0);
            near = far;
        }
    }

    /// Turns the node next to `end` into a triangle, whose first corner is the vertex of `end`.
    #[inline(always)]
    fn cut_ear(&mut self, end: u32, side: Side) {
        let ear = self.next(end, 1 - side);
        let [below, above, tip] = self.net.corners(ear);
        let [low, high] = [below, above].map(|node| self.net.origin(4 * node + VERTEX));
        let [under, over] = [below, ear].map(|node| self.behind(node));
        self.chain(below, above, LOWER);
        self.net.set_corners(ear, if side == LOWER { [low, high, tip] } else { [high, tip, low] });
        let side = side as u32;
        self.net.link(4 * ear + 2 - side, under);
        self.net.link(4 * ear + 1 - side, over);
        self.net.link(4 * ear + 2 * side, LOOSE | (4 * below));
    }

    /// Makes `node` the neighbour of `other` on `side`.
    #[inline(always)]
    fn chain(&mut self, node: u32, other: u32, side: Side) {
        self.net.set_origin(4 * other + side as u32, node);
        self.net.set_origin(4 * node + 1 - side as u32, other);
    }

    #[inline(always)]
    fn behind(&self, node: u32) -> u32 {
        self.net.twin(4 * node)
    }

    #[inline(always)]
    fn next(&self, node: u32, side: Side) -> u32 {
        self.net.origin(4 * node + side as u32)
    }

    #[inline(always)]
    fn position(&self, node: u32) -> DVec2 {
        self.points[self.net.origin(4 * node + VERTEX) as usize]
    }
}
