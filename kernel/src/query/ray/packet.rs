//! Eight rays that run close together walk the tree as one.
//!
//! Their hull is tested against the eight boxes of a node at once. Each box that it meets is then
//! tested against the eight rays at once, and only the rays that pass look at a leaf.

use super::cast::{Cast, Goal};
use super::slabs::{Lanes, Slabs};
use crate::bvh::{Level, Node, Pending, Search, Tree, Triple, WIDTH, lanes};
use fearless_simd::{f32x8, prelude::*};

/// The share of the tree's size by which rays may drift apart, and still gain by walking together.
const MAX_DRIFT: f32 = 0.25;

/// Walks the tree for each of `casts`: together if they are close, and otherwise one by one.
#[inline(always)]
pub(super) fn walk_all<S: Simd, G: Goal>(simd: S, tree: &Tree<'_>, casts: &mut [Cast<S, G>]) {
    if let Some(eight) = casts.first_chunk_mut()
        && let Some(mut packet) = Packet::new(simd, tree, eight)
    {
        packet.walk(simd, tree, eight);
        return;
    }
    for cast in casts {
        tree.walk(simd, cast);
    }
}

struct Packet<S: Simd> {
    hull: Slabs<S>,
    rays: Lanes<S>,
    /// Where each ray ends. It is negative once the ray has stopped.
    limits: f32x8<S>,
}

impl<S: Simd> Packet<S> {
    #[inline(always)]
    fn new<G>(simd: S, tree: &Tree<'_>, casts: &[Cast<S, G>; WIDTH]) -> Option<Self> {
        let zero = Triple::splat(simd, [0.0; 3]);
        let mut packet = Self {
            hull: casts[0].beam.slabs,
            rays: Lanes { origins: [zero; 2], reciprocals: [zero; 2] },
            limits: f32x8::splat(simd, 0.0),
        };
        if casts.iter().any(|cast| cast.beam.slabs.backwards != packet.hull.backwards) {
            return None;
        }
        for (lane, Cast { beam, .. }) in casts.iter().enumerate() {
            packet.hull = packet.hull.hull(&beam.slabs);
            packet.limits[lane] = beam.limit;
            for (side, axis) in (0..6).map(|plane| (plane / 3, plane % 3)) {
                packet.rays.origins[side].0[axis][lane] = beam.slabs.origins[side][axis];
                packet.rays.reciprocals[side].0[axis][lane] = beam.slabs.reciprocals[side][axis];
            }
        }
        let Slabs { origins: [ahead, behind], reciprocals: [steep, shallow], .. } = packet.hull;
        let size = (tree.local().size * tree.local().scale) as f32;
        let drift = (ahead - behind).abs() + (1.0 / steep - 1.0 / shallow).abs() * size;
        (drift.reduce_max() < MAX_DRIFT * size).then_some(packet)
    }

    /// It ends with `None`, when nothing is left to look at.
    #[inline(always)]
    fn walk<G: Goal>(
        &mut self,
        simd: S,
        tree: &Tree<'_>,
        casts: &mut [Cast<S, G>; WIDTH],
    ) -> Option<()> {
        let mut pending = Pending::new();
        let (mut open, mut limit) = (Some(tree.node(0)), self.limits.reduce_max());
        loop {
            let level = match open {
                Some(node) => Level::new(tree, node, self.hull.enter(simd, node, limit)),
                None => pending.pop()?,
            };
            let (parent, lane) = pending.nearest(level, limit)?;
            let (child, rays) = (parent.children[lane], self.meeting(simd, parent, lane));
            open = (rays != 0 && !child.is_leaf()).then(|| tree.node(child.index()));
            if rays != 0 && child.is_leaf() {
                let leaf = tree.leaf(child);
                for ray in lanes(rays) {
                    let goes_on = casts[ray].visit(simd, leaf).is_continue();
                    self.limits[ray] = if goes_on { casts[ray].beam.limit } else { -1.0 };
                }
                limit = self.limits.reduce_max();
            }
        }
    }

    /// The rays that meet one box of a node.
    #[inline(always)]
    fn meeting(&self, simd: S, node: &Node, lane: usize) -> u32 {
        let corner = |[x, y, z]: [usize; 3]| {
            [node.planes[x][lane], node.planes[y][lane], node.planes[z][lane]]
        };
        let [first, last] = self.hull.planes();
        let (first, last) = (Triple::splat(simd, corner(first)), Triple::splat(simd, corner(last)));
        self.rays.clip(first, last, self.limits).0.to_bitmask() as u32
    }
}
