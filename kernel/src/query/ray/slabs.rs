//! Where rays enter and leave boxes, eight at a time.

use crate::bvh::{Boxes, Entered, Node, Triple};
use fearless_simd::{f32x4, f32x8, prelude::*};

/// One ray, or the hull of several, as it meets the planes of boxes.
#[derive(Clone, Copy)]
pub(super) struct Slabs<S: Simd> {
    /// A bit for each axis along which it runs backwards, and so meets the high plane first.
    pub backwards: usize,
    /// The origin moved forwards for the first planes, and backwards for the last.
    pub origins: [f32x4<S>; 2],
    /// The reciprocal of the direction, made smaller for the first planes and larger for the last.
    pub reciprocals: [f32x4<S>; 2],
}

impl<S: Simd> Slabs<S> {
    /// Which of a node's planes it meets first on each axis, and which last.
    #[inline(always)]
    pub fn planes(&self) -> [[usize; 3]; 2] {
        let first = |axis: usize| axis + 3 * (self.backwards >> axis & 1);
        let last = |axis: usize| axis + 3 * (!self.backwards >> axis & 1);
        [[first(0), first(1), first(2)], [last(0), last(1), last(2)]]
    }

    /// The lanes of `node` that it meets up to `limit`, and where it enters each.
    #[inline(always)]
    pub fn enter(&self, simd: S, node: &Node, limit: f32) -> Entered<S> {
        let [[a, b, c], [x, y, z]] = self.planes();
        let first = Triple([node.plane(simd, a), node.plane(simd, b), node.plane(simd, c)]);
        let last = Triple([node.plane(simd, x), node.plane(simd, y), node.plane(simd, z)]);
        self.in_every_lane(simd).clip(first, last, f32x8::splat(simd, limit))
    }

    /// The lanes of `boxes` that it meets up to `limit`.
    #[inline(always)]
    pub fn meets(&self, simd: S, boxes: &Boxes<S>, limit: f32) -> u32 {
        let (Triple(min), Triple(max)) = (boxes.min, boxes.max);
        let planes = [min[0], min[1], min[2], max[0], max[1], max[2]];
        let [[a, b, c], [x, y, z]] = self.planes();
        let (first, last) = ([planes[a], planes[b], planes[c]], [planes[x], planes[y], planes[z]]);
        let limits = f32x8::splat(simd, limit);
        self.in_every_lane(simd).clip(Triple(first), Triple(last), limits).0.to_bitmask() as u32
    }

    /// Slabs that meet every box that either meets. Both must run backwards on the same axes.
    #[inline(always)]
    pub fn hull(&self, other: &Self) -> Self {
        let is_backwards = self.reciprocals[0].simd_lt(0.0);
        let ([a, b], [c, d]) = (self.origins, other.origins);
        let ([e, f], [g, h]) = (self.reciprocals, other.reciprocals);
        Self {
            backwards: self.backwards,
            origins: [
                is_backwards.select(a.min(c), a.max(c)),
                is_backwards.select(b.max(d), b.min(d)),
            ],
            reciprocals: [
                is_backwards.select(e.max(g), e.min(g)),
                is_backwards.select(f.min(h), f.max(h)),
            ],
        }
    }

    #[inline(always)]
    fn in_every_lane(&self, simd: S) -> Lanes<S> {
        let ([a, b], [c, d]) = (self.origins, self.reciprocals);
        Lanes {
            origins: [splat(simd, a), splat(simd, b)],
            reciprocals: [splat(simd, c), splat(simd, d)],
        }
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, vector: f32x4<S>) -> Triple<S> {
    Triple::splat(simd, [vector[0], vector[1], vector[2]])
}

/// [`Slabs`] with a ray in each lane.
pub(super) struct Lanes<S: Simd> {
    pub origins: [Triple<S>; 2],
    pub reciprocals: [Triple<S>; 2],
}

impl<S: Simd> Lanes<S> {
    /// The lanes in which the ray is between the planes before its limit, and from where.
    ///
    /// A NaN comes only of a ray beside a box and parallel to it, which may pass or not.
    #[inline(always)]
    pub fn clip(&self, first: Triple<S>, last: Triple<S>, limits: f32x8<S>) -> Entered<S> {
        let Triple([a, b, c]) = (first - self.origins[0]) * self.reciprocals[0];
        let Triple([x, y, z]) = (last - self.origins[1]) * self.reciprocals[1];
        let (entry, exit) = (a.max(b).max(c.max(0.0)), x.min(y).min(z.min(limits)));
        (entry.simd_le(exit), entry)
    }
}
