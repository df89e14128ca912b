//! A ray in `f32` lanes, thickened by all that rounding can do, so that it misses nothing.

use crate::bvh::{Boxes, Leaf, Node, ROUNDING, TINY, Tree, Triple};
use crate::math::Ray;
use crate::query::{SLOP, magnitude};
use fearless_simd::{f32x4, f32x8, f64x4, prelude::*};

/// Beyond every box, yet finite, so that no difference is NaN.
const FAR: f32 = 1e38;

/// A ray in a tree's local space. It starts where it can first meet the tree, which keeps a distant
/// origin from costing precision, and its unit is a step of 1 along its main axis.
pub(super) struct Beam<S: Simd> {
    /// For each axis, which plane of a box the ray meets first, and which last.
    planes: [[usize; 3]; 2],
    /// The origin moved forwards for the first planes, and backwards for the last.
    origins: [f32x4<S>; 2],
    /// The reciprocal of the direction, made smaller for the first planes and larger for the last.
    reciprocals: [f32x4<S>; 2],
    limit: f32,
    /// The main axis comes last.
    axes: [usize; 3],
    /// The origin and the slope against the main axis, in the order of `axes`.
    origin: [f32; 3],
    slopes: [f32; 2],
    /// The error of the origin, in units of [`ROUNDING`].
    blur: f32,
    /// A step of `t` along the main axis, the start along it, and the scale to local space.
    speed: f64,
    start: f64,
    scale: f64,
}

impl<S: Simd> Beam<S> {
    /// The beam around a ray with a direction, or `None` if it cannot come near the tree.
    #[inline(always)]
    pub fn new(simd: S, tree: &Tree<'_>, ray: &Ray, radius: f64) -> Option<Self> {
        let (bounds, local) = (tree.bounds(), tree.local());
        let axes @ [_, _, main] = super::crossing::axes(ray);
        let (from, step) = (ray.origin.0.to_array(), ray.direction.0.to_array());
        let speed = step[main].abs();
        let ends = [bounds.min.0[main], bounds.max.0[main]].map(|end| end - from[main]);
        let [entry, exit] = if step[main] > 0.0 { ends } else { [-ends[1], -ends[0]] };
        let width =
            radius + SLOP * (magnitude(&bounds) + ray.origin.0.abs().max_element() + radius);
        let start = (ray.t_min * speed).max(entry - radius);
        if start > exit + width || tree.is_empty() {
            return None;
        }

        let wide = |[x, y, z]: [f64; 3]| f64x4::simd_from(simd, [x, y, z, z]);
        let heading = wide(step) / speed;
        let origin = (wide(from) + heading * start - wide(local.origin.into())) * local.scale;
        let width = width * local.scale * (1.0 + f64::from(ROUNDING)) + f64::from(TINY);
        let (origin, heading) = origin.narrow(heading).split();
        let origin = origin.max(-FAR).min(FAR);
        let width = if width < 1e36 { width as f32 } else { f32::INFINITY };
        let lead = (origin.abs() * ROUNDING + width).copysign(heading);
        let reciprocal = f32x4::splat(simd, 1.0) / heading;

        let backwards = heading.is_sign_negative().to_bitmask() as usize;
        let first = |axis: usize| axis + 3 * (backwards >> axis & 1);
        let last = |axis: usize| axis + 3 * (!backwards >> axis & 1);
        let mut beam = Self {
            planes: [[first(0), first(1), first(2)], [last(0), last(1), last(2)]],
            origins: [(origin + lead).max(-FAR).min(FAR), (origin - lead).max(-FAR).min(FAR)],
            reciprocals: [
                (reciprocal * (1.0 - ROUNDING)).max(f32::MIN).min(f32::MAX),
                reciprocal * (1.0 + ROUNDING),
            ],
            limit: 0.0,
            axes,
            origin: [origin[axes[0]], origin[axes[1]], origin[main]],
            slopes: [heading[axes[0]] * heading[main], heading[axes[1]] * heading[main]],
            blur: lead.abs().reduce_max() * (2.0 / ROUNDING),
            speed,
            start,
            scale: local.scale * (1.0 + f64::from(ROUNDING)),
        };
        beam.shorten(ray.t_max);
        Some(beam)
    }

    /// Ends the beam at the ray's `t`.
    #[inline(always)]
    pub fn shorten(&mut self, t: f64) {
        let end = t * self.speed;
        self.limit = ((end - self.start + SLOP * self.start.abs()) * self.scale) as f32 + TINY;
    }

    /// Where the beam ends, in its own unit.
    #[inline(always)]
    pub fn limit(&self) -> f32 {
        self.limit
    }

    /// The lanes of `node` that the beam meets, and where it enters each.
    #[inline(always)]
    pub fn enter(&self, simd: S, node: &Node) -> (u32, f32x8<S>) {
        let [[a, b, c], [x, y, z]] = self.planes;
        let first = [node.plane(simd, a), node.plane(simd, b), node.plane(simd, c)];
        self.clip(simd, first, [node.plane(simd, x), node.plane(simd, y), node.plane(simd, z)])
    }

    /// The elements whose boxes the beam meets.
    #[inline(always)]
    pub fn near_boxes(&self, simd: S, leaf: &Leaf<'_>) -> u32 {
        let Boxes { min: Triple(min), max: Triple(max) } = leaf.boxes(simd);
        let planes = [min[0], min[1], min[2], max[0], max[1], max[2]];
        let [[a, b, c], [x, y, z]] = self.planes;
        let first = [planes[a], planes[b], planes[c]];
        self.clip(simd, first, [planes[x], planes[y], planes[z]]).0 & leaf.used()
    }

    /// A NaN comes only of a ray beside a box and parallel to it, which may pass or not.
    #[inline(always)]
    fn clip(&self, simd: S, first: [f32x8<S>; 3], last: [f32x8<S>; 3]) -> (u32, f32x8<S>) {
        let ([a, b, c], [x, y, z]) = (self.reach(0, first), self.reach(1, last));
        let entry = a.max(b).max(c.max(0.0));
        let exit = x.min(y).min(z.min(f32x8::splat(simd, self.limit)));
        (entry.simd_le(exit).to_bitmask() as u32, entry)
    }

    #[inline(always)]
    fn reach(&self, side: usize, [x, y, z]: [f32x8<S>; 3]) -> [f32x8<S>; 3] {
        let (origin, reciprocal) = (self.origins[side], self.reciprocals[side]);
        [
            (x - origin[0]) * reciprocal[0],
            (y - origin[1]) * reciprocal[1],
            (z - origin[2]) * reciprocal[2],
        ]
    }

    /// The triangles that the beam's line may pass through: those that it is not surely to the
    /// left of one edge of and to the right of another. Overflow and underflow leave it unsure.
    #[inline(always)]
    pub fn near_triangles(&self, simd: S, leaf: &Leaf<'_>) -> u32 {
        let [ax, ay, az] = self.seen(simd, leaf, 0);
        let [bx, by, bz] = self.seen(simd, leaf, 1);
        let [cx, cy, cz] = self.seen(simd, leaf, 2);
        let (u, v, w) = (bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx);

        let spread = largest(ax, bx, cx).max(largest(ay, by, cy));
        let blur = spread + (largest(az, bz, cz) + self.blur);
        let error = (spread + blur * ROUNDING) * blur * (4.0 * ROUNDING) + TINY;
        let left = u.simd_gt(error) | v.simd_gt(error) | w.simd_gt(error);
        let right = u.simd_lt(-error) | v.simd_lt(-error) | w.simd_lt(-error);
        !(left & right).to_bitmask() as u32 & leaf.used()
    }

    /// One corner of each triangle, sheared so that the beam runs along the third axis.
    #[inline(always)]
    fn seen(&self, simd: S, leaf: &Leaf<'_>, corner: usize) -> [f32x8<S>; 3] {
        let x = leaf.row(simd, corner, self.axes[0]) - self.origin[0];
        let y = leaf.row(simd, corner, self.axes[1]) - self.origin[1];
        let z = leaf.row(simd, corner, self.axes[2]) - self.origin[2];
        [x - z * self.slopes[0], y - z * self.slopes[1], z]
    }
}

#[inline(always)]
fn largest<S: Simd>(a: f32x8<S>, b: f32x8<S>, c: f32x8<S>) -> f32x8<S> {
    a.abs().max(b.abs()).max(c.abs())
}
