//! The walk that hands over the elements in a ball, nearest first, while the ball shrinks.

use crate::bvh::{Boxes, Entered, Kind, Leaf, Node, ROUNDING, Search, TINY, Triple, nearest_lane};
use crate::query::{Instance, element::Element};
use crate::view::simd::vectorised;
use crate::{Error, Result};
use core::ops::ControlFlow::{self, Break, Continue};
use fearless_simd::{f32x8, prelude::*};
use glam::DVec3;

impl<'t> Instance<'t> {
    /// Gives `visit` each element that may be within `radius` of `centre`. It returns the radius
    /// from then on.
    #[inline(always)]
    pub(super) fn around(
        &self,
        centre: DVec3,
        radius: f64,
        visit: impl FnMut(Element<'t>) -> Result<f64>,
    ) -> Result<()> {
        let local = self.tree.local();
        let point = local.place(self.in_tree(centre));
        let scale = self.stretch() * local.scale * local.gain * (1.0 + 4.0 * f64::from(ROUNDING));
        let blur = (point.abs().max_element() * f64::from(ROUNDING) + f64::from(TINY)) * local.gain;
        let mut ball = Ball {
            instance: *self,
            centre: point.clamp(DVec3::splat(-1e38), DVec3::splat(1e38)).as_vec3().into(),
            gain: local.gain as f32,
            scale,
            blur: blur + self.rounding(centre) * scale,
            limit: 0.0,
            visit,
        };
        ball.shrink(radius);
        vectorised!(simd => self.tree.walk(simd, &mut ball)).map_or(Ok(()), Err)
    }
}

/// Lengths are in local space times the gain, and distances are squared.
struct Ball<'t, V> {
    instance: Instance<'t>,
    centre: [f32; 3],
    gain: f32,
    /// From a length in the world to the most that it can be here.
    scale: f64,
    /// The error of the centre.
    blur: f64,
    limit: f32,
    visit: V,
}

impl<V> Ball<'_, V> {
    #[inline(always)]
    fn shrink(&mut self, radius: f64) {
        let radius = radius * self.scale + self.blur;
        self.limit = (radius * radius) as f32 + TINY;
    }

    #[inline(always)]
    fn to_boxes<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> f32x8<S> {
        boxes.gaps(simd, self.centre, self.centre, self.gain)
    }

    /// A lower bound on the distance to each triangle, and a close one.
    ///
    /// How far a triangle is along any direction bounds its distance. So errors in finding the two
    /// best directions, the normal and that of the nearest edge, can only loosen the bound.
    #[inline(always)]
    fn to_triangles<S: Simd>(&self, simd: S, leaf: &Leaf<'_>) -> f32x8<S> {
        let centre = Triple::splat(simd, self.centre);
        let gain = f32x8::splat(simd, self.gain);
        let a = (leaf.corner(simd, 0) - centre) * gain;
        let b = (leaf.corner(simd, 1) - centre) * gain;
        let c = (leaf.corner(simd, 2) - centre) * gain;

        let to_edge = shorter(shorter(nearest_on(a, b), nearest_on(b, c)), nearest_on(c, a));
        let normal = (b - a).cross(c - a);
        let normal = normal * f32x8::splat(simd, 1.0).copysign(normal.dot(a));
        let bound = clearance(to_edge, [a, b, c]).max(clearance(normal, [a, b, c]));
        let bound = bound - a.largest().max(b.largest()).max(c.largest()) * (4.0 * ROUNDING);
        bound.simd_gt(0.0).select(bound * bound, f32x8::splat(simd, 0.0))
    }
}

/// The point of a segment that is nearest to zero.
#[inline(always)]
fn nearest_on<S: Simd>(from: Triple<S>, to: Triple<S>) -> Triple<S> {
    let back = from - to;
    from - back * (from.dot(back) / (back.dot(back) + TINY)).max(0.0).min(1.0)
}

#[inline(always)]
fn shorter<S: Simd>(a: Triple<S>, b: Triple<S>) -> Triple<S> {
    let is_a = a.dot(a).simd_lt(b.dot(b));
    Triple([is_a.select(a.0[0], b.0[0]), is_a.select(a.0[1], b.0[1]), is_a.select(a.0[2], b.0[2])])
}

/// How far all the corners are from zero along `direction`.
#[inline(always)]
fn clearance<S: Simd>(direction: Triple<S>, [a, b, c]: [Triple<S>; 3]) -> f32x8<S> {
    let least = direction.dot(a).min(direction.dot(b)).min(direction.dot(c));
    least / (direction.dot(direction) + TINY).sqrt()
}

impl<'t, S: Simd, V: FnMut(Element<'t>) -> Result<f64>> Search<'t, S> for Ball<'t, V> {
    type Stop = Error;

    #[inline(always)]
    fn enter(&mut self, simd: S, node: &Node) -> Entered<S> {
        let boxes = node.boxes(simd);
        let distances = self.to_boxes(simd, &boxes);
        (distances.simd_le(self.limit) & boxes.are_used(), distances)
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, leaf: Leaf<'t>) -> ControlFlow<Error> {
        let distances = match self.instance.tree.kind() {
            Kind::Triangles => self.to_triangles(simd, &leaf),
            _ => self.to_boxes(simd, &leaf.boxes(simd)),
        };
        let mut left = leaf.used();
        loop {
            left &= distances.simd_le(self.limit).to_bitmask() as u32;
            if left == 0 {
                return Continue(());
            }
            let lane = nearest_lane(simd, distances, left);
            left &= !(1 << lane);
            let radius = (self.visit)(self.instance.element(leaf.member(lane)));
            self.shrink(radius.map_or_else(Break, Continue)?);
        }
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}
