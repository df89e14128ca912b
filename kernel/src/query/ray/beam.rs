//! A ray in `f32` lanes, thickened by all that rounding can do, so that it misses nothing.

use super::crossing::{Axis, axes};
use super::slabs::Slabs;
use crate::bvh::{Entered, Leaf, Node, ROUNDING, TINY, Tree};
use crate::math::Ray;
use crate::query::SLOP;
use fearless_simd::{f32x8, f64x4, prelude::*};
use glam::DVec3;

/// Beyond every box, yet finite, so that no difference is NaN.
const FAR: f32 = 1e38;
/// From up to so many times the size of the tree away, an origin costs little precision.
const NEAR: f64 = 4.0;

/// A ray in a tree's local space. It starts near the tree, which keeps a
/// distant origin from costing precision, and its unit is a step of 1 along its main axis.
pub(super) struct Beam<S: Simd> {
    pub slabs: Slabs<S>,
    /// Where it ends.
    pub limit: f32,
    axes: [Axis; 3],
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
    /// The beam within `radius` of a ray that has a direction.
    #[inline(always)]
    pub fn new(simd: S, tree: &Tree<'_>, ray: &Ray, radius: f64) -> Self {
        let (bounds, local) = (tree.bounds(), tree.local());
        let (from, step) = (wide(simd, ray.origin.0), wide(simd, ray.direction.0));
        let speed = step.abs().reduce_max();
        let reach = from.abs().reduce_max() + (local.magnitude + radius);
        let is_backwards = step.is_sign_negative();
        let gaps =
            is_backwards.select(from - wide(simd, bounds.max.0), wide(simd, bounds.min.0) - from);
        let gap = gaps.reduce_max() - radius;
        let heading = step / speed;
        let (mut start, mut origin) = (0.0, from);
        // Most rays skip this, and so need not wait for it.
        if gap > NEAR * local.size || ray.t_min != 0.0 {
            start = (ray.t_min * speed).max(if gap > 0.0 { gap } else { -reach }).min(reach);
            origin += heading * start;
        }
        let origin = (origin - wide(simd, local.origin)) * local.scale;
        let (origin, heading) = origin.narrow(heading).split();
        let scale = local.scale * (1.0 + f64::from(ROUNDING));
        let width = ((radius + SLOP * reach) * scale) as f32 + TINY;
        let origin = origin.max(-FAR).min(FAR);
        let lead = origin.abs() * ROUNDING + width;
        let (ahead, reciprocal) = (lead.copysign(heading), 1.0 / heading);
        let slabs = Slabs {
            backwards: is_backwards.to_bitmask() as usize,
            origins: [(origin + ahead).max(-FAR).min(FAR), (origin - ahead).max(-FAR).min(FAR)],
            reciprocals: [
                (reciprocal * (1.0 - ROUNDING)).max(f32::MIN).min(f32::MAX),
                reciprocal * (1.0 + ROUNDING),
            ],
        };
        let axes = axes(ray);
        let [x, y, main] = [axes[0].index(), axes[1].index(), axes[2].index()];
        let mut beam = Self {
            slabs,
            limit: 0.0,
            axes,
            origin: [origin[x], origin[y], origin[main]],
            slopes: [heading[x] * heading[main], heading[y] * heading[main]],
            blur: lead.reduce_max() * (2.0 / ROUNDING),
            speed,
            start: start - SLOP * start.abs(),
            scale,
        };
        beam.shorten(ray.t_max);
        beam
    }

    /// Ends the beam at the ray's `t`.
    #[inline(always)]
    pub fn shorten(&mut self, t: f64) {
        self.limit = ((t * self.speed - self.start) * self.scale) as f32 + TINY;
    }

    /// The lanes of `node` that the beam meets, and where it enters each.
    #[inline(always)]
    pub fn enter(&self, simd: S, node: &Node) -> Entered<S> {
        self.slabs.enter(simd, node, self.limit)
    }

    /// The elements whose boxes the beam meets.
    #[inline(always)]
    pub fn near_boxes(&self, simd: S, leaf: &Leaf<'_>) -> u32 {
        self.slabs.meets(simd, &leaf.boxes(simd), self.limit) & leaf.used()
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
        let (left, right) = (u.max(v).max(w).simd_gt(error), u.min(v).min(w).simd_lt(-error));
        !(left & right).to_bitmask() as u32 & leaf.used()
    }

    /// One corner of each triangle, sheared so that the beam runs along the third axis.
    #[inline(always)]
    fn seen(&self, simd: S, leaf: &Leaf<'_>, corner: usize) -> [f32x8<S>; 3] {
        let x = leaf.row(simd, corner, self.axes[0].index()) - self.origin[0];
        let y = leaf.row(simd, corner, self.axes[1].index()) - self.origin[1];
        let z = leaf.row(simd, corner, self.axes[2].index()) - self.origin[2];
        [x - z * self.slopes[0], y - z * self.slopes[1], z]
    }
}

#[inline(always)]
fn largest<S: Simd>(a: f32x8<S>, b: f32x8<S>, c: f32x8<S>) -> f32x8<S> {
    a.abs().max(b.abs()).max(c.abs())
}

#[inline(always)]
fn wide<S: Simd>(simd: S, DVec3 { x, y, z }: DVec3) -> f64x4<S> {
    f64x4::simd_from(simd, [x, y, z, z])
}
