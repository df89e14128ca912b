//! Nodes: eight boxes, and what is in each.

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
            min: [self.plane(simd, 0), self.plane(simd, 1), self.plane(simd, 2)],
            max: [self.plane(simd, 3), self.plane(simd, 4), self.plane(simd, 5)],
        }
    }
}

/// Eight boxes in local space.
#[derive(Clone, Copy)]
pub(crate) struct Boxes<S: Simd> {
    pub min: [f32x8<S>; 3],
    pub max: [f32x8<S>; 3],
}

impl<S: Simd> Boxes<S> {
    /// The lanes whose box is not empty.
    #[inline(always)]
    pub fn used(&self) -> u32 {
        self.min[0].simd_le(self.max[0]).to_bitmask() as u32
    }

    /// The lanes whose box meets the finite box from `min` to `max`.
    #[inline(always)]
    pub fn meeting(&self, min: [f32; 3], max: [f32; 3]) -> u32 {
        let x = self.min[0].simd_le(max[0]) & self.max[0].simd_ge(min[0]);
        let y = self.min[1].simd_le(max[1]) & self.max[1].simd_ge(min[1]);
        let z = self.min[2].simd_le(max[2]) & self.max[2].simd_ge(min[2]);
        (x & y & z).to_bitmask() as u32
    }

    /// The lowest and highest corner of one box.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> ([f32; 3], [f32; 3]) {
        let Self { min, max } = self;
        ([min[0][lane], min[1][lane], min[2][lane]], [max[0][lane], max[1][lane], max[2][lane]])
    }

    #[inline(always)]
    pub fn including(self, [x, y, z]: [f32x8<S>; 3]) -> Self {
        let Self { min, max } = self;
        Self {
            min: [min[0].min(x), min[1].min(y), min[2].min(z)],
            max: [max[0].max(x), max[1].max(y), max[2].max(z)],
        }
    }
}

/// The lanes whose bits are set in `mask`, lowest first.
#[inline(always)]
pub(crate) fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % WIDTH);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
