//! Nodes: eight boxes, and what is in each.

use super::lanes::{Boxes, Triple, each_axis};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;
use fearless_simd::{f32x8, prelude::*};

/// The children in a node, and the most elements in a leaf.
pub(crate) const WIDTH: usize = 8;
/// The most nodes between the root and a leaf, whatever the input.
pub const MAX_DEPTH: usize = 24;

/// A node or a leaf: an index, and below it four bits that count a leaf's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Child(u32);

impl Child {
    /// What an unused lane holds. The root is no node's child, so its index is free.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn of_node(index: usize) -> Self {
        Self((index as u32) << 4)
    }

    #[inline(always)]
    pub(super) fn of_slots(slots: Range<usize>) -> Self {
        Self((slots.start as u32) << 4 | slots.len() as u32)
    }

    /// The node's index, or the leaf's first slot.
    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0 >> 4
    }

    /// The elements in the leaf, or 0 for a node.
    #[inline(always)]
    pub(super) fn count(self) -> usize {
        (self.0 & 15) as usize
    }

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        self.count() != 0
    }

    #[inline(always)]
    pub fn node(self) -> Option<u32> {
        (!self.is_leaf() && self != Self::NONE).then_some(self.index())
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    /// The lowest x, y and z of each child, then the highest. An unused lane's box is empty.
    pub planes: [[f32; WIDTH]; 6],
    pub children: [Child; WIDTH],
}

impl Node {
    pub(super) const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self { planes: [low, low, low, high, high, high], children: [Child::NONE; WIDTH] }
    };

    #[inline(always)]
    pub fn plane<S: Simd>(&self, simd: S, plane: usize) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.planes[plane])
    }

    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S) -> Boxes<S> {
        Boxes {
            min: each_axis!(k => self.plane(simd, k)),
            max: each_axis!(k => self.plane(simd, k + 3)),
        }
    }

    /// The sum of the sides of one child's box.
    #[inline(always)]
    pub fn size(&self, lane: usize) -> f32 {
        let side = |axis: usize| self.planes[axis + 3][lane] - self.planes[axis][lane];
        side(0) + side(1) + side(2)
    }
}
