//! Replacing the triangles that a segment crosses with some that have it as an edge.
//!
//! The segment parts their hole in two. Each half has a wall of nodes, `[before, after, vertex]`,
//! all of which see the segment, so that every convex one is an ear. The ears are taken off in a
//! random order and put back as triangles in the opposite order, which needs few flips.

use super::Constrained;
use crate::math::predicates::orient2d;
use crate::memory::Arena;
use crate::polygon::net::{LOOSE, SIDE, next, previous};
use crate::polygon::scramble;
use crate::{NONE, Result};
use core::ops::RangeInclusive;

/// The side of a node that faces the new triangles, between it and the node after.
const INNER: u32 = 0;
/// The side that faces the old triangles behind the wall.
const OUTER: u32 = 1;
/// The entry of a node's twins that holds the ear taken before it.
const EARLIER: u32 = 2;
/// The entry that is 1 if the node is among the possible ears, or is an end.
const IS_LISTED: u32 = 3;

/// The nodes in the two walls around so many triangles.
pub(super) fn nodes(triangles: usize) -> usize {
    triangles.saturating_add(4)
}

impl<'a> Constrained<'a> {
    /// Makes an edge with `flags` along the path.
    pub(super) fn cut_through(&mut self, flags: u32, arena: &mut Arena<'a>) -> Result<()> {
        let (triangles, first_node) = (self.path.len() + 1, self.mesh.net.len());
        self.mesh.net.grow(nodes(triangles), arena)?;
        arena.grow(&mut self.ears, triangles)?;
        arena.grow(&mut self.path, 1)?;
        let (first, right) = (self.path[0], self.right_wall());
        self.path.reverse();
        self.path.iter_mut().for_each(|side| *side = self.mesh.net.twin(*side));
        let left = self.right_wall();
        // The path now lists the slots that are free.
        self.path.push(first);
        let handle = 4 * right.end() + OUTER;
        self.fill(right, handle | flags);
        self.fill(left, self.mesh.net.twin(handle));
        self.mesh.net.truncate(first_node);
        Ok(())
    }

    /// Makes nodes of the vertices to the right of the path, and hands them the edges between.
    fn right_wall(&mut self) -> RangeInclusive<u32> {
        let net = &mut self.mesh.net;
        let (first, mut entry) = (net.len(), NONE);
        for step in 0..=self.path.len() {
            let exit = self.path.get(step).copied();
            let side = exit.map_or_else(|| next(entry), previous);
            if side != entry {
                let node = net.push([net.len() - 1, net.len() + 1, net.origin(side)]);
                net.link(4 * node + OUTER, net.twin(side));
            }
            entry = exit.map_or(entry, |exit| net.twin(exit));
        }
        first..=net.push([net.len() - 1, NONE, net.apex(entry)])
    }

    /// Triangulates between a wall and the segment, beyond which lies `base`.
    fn fill(&mut self, wall: RangeInclusive<u32>, base: u32) {
        let mut ear = self.take_ears(&wall);
        let net = &mut self.mesh.net;
        net.link(LOOSE | (4 * wall.start() + INNER), base);
        while ear != NONE {
            let [before, after, _] = net.corners(ear);
            let slot = self.path.pop().expect("there is a slot for each ear") / 4;
            net.set_corners(slot, [ear, after, before].map(|node| net.corners(node)[2]));
            net.link(4 * slot + 1, net.twin(4 * before + INNER));
            net.link(4 * slot + 2, LOOSE | (4 * before + INNER));
            net.link(4 * slot, LOOSE | (4 * ear + INNER));
            net.restore_delaunay(&self.mesh.points, slot, 0);
            ear = net.twin(4 * ear + EARLIER);
        }
        for node in *wall.start()..*wall.end() {
            let side = net.twin(4 * node + INNER) & SIDE;
            net.link(side, net.twin(4 * node + OUTER));
            self.mesh.spokes[net.origin(side) as usize] = side;
        }
    }

    /// Takes every node but the ends out of the wall, and returns the last. Each remembers its
    /// neighbours at the time.
    fn take_ears(&mut self, wall: &RangeInclusive<u32>) -> u32 {
        let (net, mut last, mut draws) = (&mut self.mesh.net, NONE, 0);
        wall.clone().for_each(|node| net.set_twin(4 * node + IS_LISTED, 1));
        self.ears.extend(wall.start() + 1..*wall.end());
        while let Some(mut node) = self.ears.pop() {
            draws += 1;
            let drawn = scramble(draws) as usize % (self.ears.len() + 1);
            node = self.ears.get_mut(drawn).map_or(node, |other| core::mem::replace(other, node));
            net.set_twin(4 * node + IS_LISTED, 0);
            let [before, after, _] = net.corners(node);
            let position = |node: u32| self.mesh.points[net.corners(node)[2] as usize];
            if orient2d(position(before), position(node), position(after)) > 0.0 {
                net.set_origin(4 * before + 1, after);
                net.set_origin(4 * after, before);
                net.set_twin(4 * node + EARLIER, core::mem::replace(&mut last, node));
                for neighbour in [before, after] {
                    if net.twin(4 * neighbour + IS_LISTED) == 0 {
                        net.set_twin(4 * neighbour + IS_LISTED, 1);
                        self.ears.push(neighbour);
                    }
                }
            }
        }
        last
    }
}
