//! Leaves, and the elements in them.
//!
//! The rows of a leaf are only as long as it has elements, so no memory goes on padding. Loading
//! eight lanes runs on into the next row, and the extra lanes are masked off.

use super::lanes::each_axis;
use super::{Boxes, Child, Tree, Triple, WIDTH};
use crate::math::{Bounds, Point};
use crate::memory::prefetch;
use fearless_simd::{f32x8, prelude::*};
use glam::DVec3;

/// Up to eight elements.
#[derive(Clone, Copy)]
pub(crate) struct Leaf<'t> {
    pub tree: &'t Tree<'t>,
    first_slot: usize,
    count: usize,
    rows: &'t [f32; Leaf::WINDOW],
}

impl Tree<'_> {
    #[inline(always)]
    pub(crate) fn leaf(&self, child: Child) -> Leaf<'_> {
        let first_slot = child.index() as usize;
        let rows = self.rows[first_slot * 3 * self.kind.corners()..].first_chunk();
        let rows = rows.expect("the rows end in a spare window");
        Leaf { tree: self, first_slot, count: child.count().min(WIDTH), rows }
    }
}

impl<'t> Leaf<'t> {
    /// The numbers in the largest leaf. With one check for so many, each load needs none.
    pub(super) const WINDOW: usize = 4 * 3 * WIDTH;

    /// The lanes that hold an element.
    #[inline(always)]
    pub fn used(&self) -> u32 {
        (1 << self.count) - 1
    }

    /// One coordinate of one corner of each element, in local space.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, corner: usize, axis: usize) -> f32x8<S> {
        f32x8::from_slice(simd, &self.rows[(3 * corner + axis) * self.count..][..WIDTH])
    }

    /// One corner of each element, in local space.
    #[inline(always)]
    pub fn corner<S: Simd>(&self, simd: S, corner: usize) -> Triple<S> {
        each_axis!(k => self.row(simd, corner, k))
    }

    /// The box around each element.
    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S) -> Boxes<S> {
        let first = self.corner(simd, 0);
        let mut boxes = Boxes { min: first, max: first };
        for corner in 1..self.tree.kind.corners() {
            let corner = self.corner(simd, corner);
            boxes = Boxes { min: boxes.min.min(corner), max: boxes.max.max(corner) };
        }
        boxes
    }

    /// Starts to load what a [`Member`] reads beside the rows.
    #[inline(always)]
    pub fn prefetch_members(&self) {
        prefetch(self.tree.elements.as_ptr().wrapping_add(self.first_slot));
    }

    #[inline(always)]
    pub fn member(&self, lane: usize) -> Member<'t> {
        Member { leaf: *self, lane: lane % WIDTH }
    }
}

/// One element of a tree.
#[derive(Clone, Copy)]
pub struct Member<'t> {
    leaf: Leaf<'t>,
    lane: usize,
}

impl Member<'_> {
    /// Its index among the elements that the tree was built from.
    #[inline(always)]
    pub fn element(&self) -> u32 {
        self.leaf.tree.elements[self.leaf.first_slot + self.lane]
    }

    /// Its first `N` corners, exactly as they were given. It must have so many.
    #[inline(always)]
    pub fn corners<const N: usize>(&self) -> [DVec3; N] {
        let mut corners = [DVec3::ZERO; N];
        for (index, corner) in corners.iter_mut().enumerate() {
            *corner = self.corner(index);
        }
        corners
    }

    /// The box around it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::around((0..self.leaf.tree.kind.corners()).map(|corner| Point(self.corner(corner))))
    }

    #[inline(always)]
    pub(crate) fn corner(&self, corner: usize) -> DVec3 {
        DVec3::new(
            self.coordinate(corner, 0),
            self.coordinate(corner, 1),
            self.coordinate(corner, 2),
        )
    }

    #[inline(always)]
    pub(crate) fn coordinate(&self, corner: usize, axis: usize) -> f64 {
        let Leaf { tree, first_slot, count, rows } = self.leaf;
        match tree.is_single() {
            true => rows[(3 * corner + axis) * count + self.lane].into(),
            false => tree.exact[(first_slot + self.lane) * tree.kind.corners() + corner][axis],
        }
    }
}
