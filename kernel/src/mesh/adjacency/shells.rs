//! Telling apart the shells that meet at a crowded edge.

use super::{Adjacency, previous_side, side_ends};
use crate::memory::Arena;
use crate::{NONE, Result};
use core::f64::consts::TAU;
use glam::DVec3;

/// A triangle as seen along one of its edges.
#[derive(Clone, Copy)]
struct Blade {
    angle: f64,
    side: u32,
    /// Whether the inside of its shell comes next as the angle grows.
    opens: bool,
}

impl Adjacency<'_> {
    /// Makes twins of the sides of each crowded edge that is used equally often each way, so that
    /// each pair has the inside of one shell between them. Solids that touch then stay apart.
    ///
    /// Faces within `slack(vertex)` of each other count as touching, not as overlapping.
    pub(crate) fn pair_shells(
        &mut self,
        triangles: &[[u32; 3]],
        position: impl Fn(u32) -> DVec3,
        slack: impl Fn(u32) -> f64,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        for last in 0..self.side_count() {
            if self.twin(last).is_some()
                || !self.is_last_on_edge(last)
                || self.balance(triangles, last) != 0
            {
                continue;
            }
            let [from, to] = side_ends(triangles, last);
            let origin = position(from);
            let (x, y) = (position(to) - origin).normalize_or(DVec3::Z).any_orthonormal_pair();
            let blade = |side: u32| {
                let apex = position(side_ends(triangles, previous_side(side))[0]) - origin;
                let (x, y) = (x.dot(apex), y.dot(apex));
                let opens = side_ends(triangles, side)[0] != from;
                // Thinning each shell a little puts a gap between the faces that touch.
                let lean = (slack(from) / libm::hypot(x, y)).clamp(1e-12, 1e-3);
                let angle = libm::atan2(y, x) + if opens { lean } else { -lean };
                Blade { angle: libm::fmod(angle + TAU, TAU), side, opens }
            };
            let mut scratch = arena.scope();
            let mut blades = scratch.list(self.sides_on_edge(last).count())?;
            blades.extend(self.sides_on_edge(last).map(blade));
            blades.sort_unstable_by(|a, b| a.angle.total_cmp(&b.angle).then(a.side.cmp(&b.side)));
            self.pair_like_brackets(&mut blades);
        }
        Ok(())
    }

    /// The scratch of [`pair_shells`](Self::pair_shells), for a size query.
    pub(crate) fn shells_layout(triangles: usize, arena: &mut Arena<'_>) -> Result<()> {
        arena.scope().list::<Blade>(triangles).map(drop)
    }

    /// How many more sides on the edge of `side` run its way than the other way.
    pub(crate) fn balance(&self, triangles: &[[u32; 3]], side: u32) -> i32 {
        let start = |side: u32| triangles.as_flattened()[side as usize];
        self.sides_on_edge(side).map(|other| if start(other) == start(side) { 1 } else { -1 }).sum()
    }

    /// Makes twins of two opposite sides on a crowded edge, which breaks up the edge's ring.
    pub(crate) fn pair(&mut self, a: u32, b: u32) {
        (self.links[a as usize], self.links[b as usize]) = (b, a);
    }

    fn pair_like_brackets(&mut self, blades: &mut [Blade]) {
        let depths = blades.iter().scan(0, |depth, blade| {
            *depth += if blade.opens { 1 } else { -1 };
            Some(*depth)
        });
        let outermost = depths.zip(1..).min().map_or(0, |(_, after)| after);
        blades.rotate_left(outermost);
        // The sides that are still open form a stack, through their own links.
        let mut innermost = NONE;
        for blade in blades {
            if blade.opens {
                self.links[blade.side as usize] = core::mem::replace(&mut innermost, blade.side);
            } else {
                let opener = innermost;
                innermost = self.links[opener as usize];
                self.pair(opener, blade.side);
            }
        }
    }
}
