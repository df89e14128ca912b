//! The Delaunay triangulation of points, within a frame of three more.

use super::order;
use crate::math::predicates::orient2d;
use crate::memory::{Arena, List};
use crate::polygon::net::{Net, SIDE, next, previous};
use crate::polygon::{MIN_COORDINATE, extent, flushed};
use crate::{NONE, Result};
use core::hint::select_unpredictable;
use glam::{DVec2, dvec2};

/// The frame about a unit square. Every point of the square is nearer to every other than to it.
const FRAME: [DVec2; 3] = [dvec2(-8.0, -4.0), dvec2(8.0, -4.0), dvec2(0.0, 8.0)];

pub(in crate::polygon) struct Delaunay<'a> {
    /// The given points, and then the frame.
    pub points: List<'a, DVec2>,
    pub net: Net<'a>,
    /// For each used point, the first one at the same place, which alone is a vertex.
    pub names: &'a mut [u32],
    /// For each vertex, a side that leaves it. `NONE` for other points.
    pub spokes: List<'a, u32>,
    /// Steers walks at random, so that they end in any triangulation.
    coin: u32,
}

impl<'a> Delaunay<'a> {
    /// Triangulates the `used` ones of the `points`, and leaves room for `spare` more slots. The
    /// frame is far from all the points, used or not.
    pub fn new(
        points: &[DVec2],
        used: &mut dyn ExactSizeIterator<Item = u32>,
        spare: usize,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let mut delaunay = Self::buffers(points.len(), used.len(), spare, arena)?;
        points.iter().for_each(|&point| delaunay.points.push(flushed(point)));
        let (low, high) = extent(delaunay.points.iter().copied());
        let least = low.abs().max_element() * f64::from(f32::EPSILON) + MIN_COORDINATE;
        let size = (high - low).max_element().max(least);
        delaunay.points.extend(FRAME.map(|corner| low.midpoint(high) + corner * size));
        let arena = &mut arena.scope();
        let order = order::rounds(delaunay.names, &delaunay.points, used, arena)?;
        let mut slot = delaunay.net.push([0, 1, 2].map(|k| points.len() as u32 + k));
        for &vertex in order {
            slot = delaunay.locate(delaunay.points[vertex as usize], slot);
            delaunay.split(slot, vertex);
        }
        delaunay.spokes.extend(core::iter::repeat_n(NONE, delaunay.points.len()));
        (1..delaunay.net.len()).for_each(|slot| delaunay.note_spokes(slot));
        Ok(delaunay)
    }

    /// The most memory that [`new`](Self::new) takes.
    pub fn layout(points: usize, used: usize, spare: usize, arena: &mut Arena<'a>) -> Result<()> {
        Self::buffers(points, used, spare, arena)?;
        order::layout(used, &mut arena.scope())
    }

    /// The most triangles that so many points give.
    pub fn triangles(used: usize) -> usize {
        used.saturating_mul(2).saturating_add(1)
    }

    fn buffers(points: usize, used: usize, spare: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self {
            net: Net::new(Self::triangles(used).saturating_add(spare), arena)?,
            points: arena.list(points.saturating_add(FRAME.len()))?,
            names: arena.filled(points, NONE)?,
            spokes: arena.list(points.saturating_add(FRAME.len()))?,
            coin: 0,
        })
    }

    #[inline(always)]
    pub fn position(&self, vertex: u32) -> DVec2 {
        self.points[vertex as usize]
    }

    /// Positive if `point` is to the left of `side`, and zero if on its line.
    #[inline(always)]
    pub fn height(&self, side: u32, point: DVec2) -> f64 {
        let [from, to] = self.net.ends(side);
        orient2d(self.position(from), self.position(to), point)
    }

    /// The sides that leave a vertex within the frame, anticlockwise.
    #[inline(always)]
    pub fn around(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let first = Some(self.spokes[vertex as usize]).filter(|&side| side != NONE);
        core::iter::successors(first, move |&side| {
            Some(self.net.turn(side)).filter(|&side| Some(side) != first)
        })
    }

    /// Walks from `slot` to a triangle that has `point` inside or on a side.
    #[inline(always)]
    pub fn locate(&mut self, point: DVec2, slot: u32) -> u32 {
        let [a, b, c] = self.net.corners(slot).map(|vertex| self.position(vertex));
        let is_beyond = |from, to| u32::from(orient2d(from, to, point) < 0.0);
        let exits = is_beyond(a, b) | is_beyond(b, c) << 1 | is_beyond(c, a) << 2;
        if exits == 0 {
            return slot;
        }
        let mut exit = 4 * slot + exits.trailing_zeros();
        let [mut right, mut left] = self.net.ends(exit);
        loop {
            let entry = self.net.twin(exit) & SIDE;
            let ahead = self.net.apex(entry);
            let is_right = orient2d(self.position(right), self.position(ahead), point) < 0.0;
            let is_left = orient2d(self.position(ahead), self.position(left), point) < 0.0;
            if !(is_right | is_left) {
                return entry / 4;
            }
            self.coin = self.coin.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let goes_right = is_right & (!is_left | (self.coin >> 31 == 0));
            exit = select_unpredictable(goes_right, next(entry), previous(entry));
            right = select_unpredictable(goes_right, right, ahead);
            left = select_unpredictable(goes_right, ahead, left);
        }
    }

    /// Joins `vertex` to the triangle in `slot`, which then has it as its first corner. If it is
    /// on a side, the triangle without area goes in the first flip.
    #[inline(always)]
    pub fn split(&mut self, slot: u32, vertex: u32) {
        let net = &mut self.net;
        let [a, b, c] = net.corners(slot);
        let (second, third) = (net.push([vertex, b, c]), net.push([vertex, c, a]));
        net.set_corners(slot, [vertex, a, b]);
        net.link(4 * third + 1, net.twin(4 * slot + 2));
        net.link(4 * second + 1, net.twin(4 * slot + 1));
        net.link(4 * slot + 1, net.twin(4 * slot));
        net.link(4 * slot + 2, 4 * second);
        net.link(4 * second + 2, 4 * third);
        net.link(4 * third + 2, 4 * slot);
        net.restore_delaunay(&self.points, slot, 2);
    }

    #[inline(always)]
    pub fn note_spokes(&mut self, slot: u32) {
        for side in 4 * slot..4 * slot + 3 {
            self.spokes[self.net.origin(side) as usize] = side;
        }
    }
}
