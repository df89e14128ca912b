//! Small polygons without holes, for which setting up a sweep would be most of the work.
//!
//! Each edge takes the corner that sees it under the widest angle, whether or not the boundary is
//! in the way. It seldom is, and then a later edge is left with no corner and the attempt ends.

use super::sweep::Inside;
use crate::math::predicates::{incircle, orient2d};
use crate::memory::List;
use crate::view::simd::baseline;
use core::hint::select_unpredictable;
use fearless_simd::{f32x16, prelude::*};
use glam::DVec2;

const MOST: usize = 16;

/// One loop of points.
struct Ring {
    size: usize,
    vertices: [u32; MOST],
    points: [DVec2; MOST],
}

/// Tries to fill `edges` with Delaunay triangles. It appends nothing if it gives up.
#[inline(always)]
pub(super) fn fill(
    triangles: &mut List<'_, [u32; 3]>,
    points: &[DVec2],
    edges: &[[u32; 2]],
    inside: Inside,
) -> bool {
    (3..=MOST).contains(&edges.len()) && try_ring(triangles, points, edges, inside)
}

fn try_ring(
    triangles: &mut List<'_, [u32; 3]>,
    points: &[DVec2],
    edges: &[[u32; 2]],
    inside: Inside,
) -> bool {
    let mut ring = Ring { size: edges.len(), vertices: [0; MOST], points: [DVec2::ZERO; MOST] };
    if ring.follow(points, edges).is_none() {
        return false;
    }
    if inside == Inside::EvenOdd && ring.area() < 0.0 {
        ring.vertices[..ring.size].reverse();
        ring.points[..ring.size].reverse();
    }
    let before = triangles.len();
    // Two triangles with area cannot overlap.
    let is_filled = (ring.size <= 4 || ring.is_clearly_simple()) && ring.wrap(triangles).is_some();
    if !is_filled {
        triangles.truncate(before);
    }
    is_filled
}

impl Ring {
    /// Takes the points of `edges`, which may come in any order, unless they are not one loop.
    #[inline(always)]
    fn follow(&mut self, points: &[DVec2], edges: &[[u32; 2]]) -> Option<()> {
        let (mut at, mut taken) = (edges[0][0], 0u32);
        for (rank, [from, _]) in edges.iter().enumerate() {
            let edge = if *from == at { rank } else { edges.iter().position(|e| e[0] == at)? };
            (self.vertices[rank], self.points[rank]) = (at, *points.get(at as usize)?);
            (at, taken) = (edges[edge][1], taken | 1 << edge);
        }
        (at == edges[0][0] && taken == (1 << edges.len()) - 1).then_some(())
    }

    /// Twice the signed area, roughly.
    #[inline(always)]
    fn area(&self) -> f64 {
        let spoke = |rank: usize| self.points[rank % MOST] - self.points[0];
        (2..self.size).map(|rank| spoke(rank - 1).perp_dot(spoke(rank))).sum()
    }

    /// Whether, of any two edges that do not follow each other, one is well clear of the other's
    /// line. Rounding leaves a height out by 24 ulps of the width times the height at most.
    #[inline(always)]
    fn is_clearly_simple(&self) -> bool {
        let (simd, size) = (baseline(), self.size);
        let gain = (self.points[1] - self.points[0]).abs().max_element().recip();
        let offsets = self.points.map(|point| ((point - self.points[0]) * gain).as_vec2());
        let reach = offsets[..size].iter().fold(glam::Vec2::splat(1e-30), |r, o| r.max(o.abs()));
        let error = 8.0 * reach.x * reach.y * (4.0 * f32::EPSILON) + 8.0 * f32::MIN_POSITIVE;
        let xs = f32x16::from_fn(simd, |rank| offsets[rank].x);
        let ys = f32x16::from_fn(simd, |rank| offsets[rank].y);
        let all = (1u32 << size) - 1;
        // For each edge, a bit for each one that may reach its line.
        let mut near = [0; MOST];
        for (edge, near) in near[..size].iter_mut().enumerate() {
            let from = offsets[edge];
            let way = offsets[if edge + 1 == size { 0 } else { (edge + 1) % MOST }] - from;
            let heights = (ys - from.y) * way.x - (xs - from.x) * way.y;
            let with_both_ends = |ends: u64| {
                let ends = ends as u32 & all;
                ends & (ends >> 1 | ends << (size - 1))
            };
            let left = with_both_ends(heights.simd_gt(error).to_bitmask());
            *near = all & !(left | with_both_ends(heights.simd_lt(-error).to_bitmask()));
        }
        (0..size - 2).all(|edge| {
            let mut later = near[edge % MOST] & !3 << edge & all >> u32::from(edge == 0);
            let mut is_clear = true;
            while later != 0 {
                is_clear &= near[later.trailing_zeros() as usize % MOST] >> edge & 1 == 0;
                later &= later - 1;
            }
            is_clear
        })
    }

    /// Triangles that all have area and a simple border cannot overlap, and no corner that was
    /// passed over is in their circles.
    #[inline(always)]
    fn wrap(&self, triangles: &mut List<'_, [u32; 3]>) -> Option<()> {
        let at = |rank: usize| self.points[rank % MOST];
        // A bit for each corner that has been reached. The gaps between them are to be filled.
        let mut reached = 1u32 | 1 << (self.size - 1);
        for _ in 2..self.size {
            let first = reached.trailing_ones() as usize - 1;
            let last = first + 1 + (reached >> (first + 1)).trailing_zeros() as usize;
            let mut inner = (first + 1..last).rev();
            let is_inner = |rank: &usize| orient2d(at(first), at(*rank), at(last)) > 0.0;
            let mut best = inner.find(is_inner)?;
            for rank in inner {
                let is_wider = incircle(at(first), at(best), at(last), at(rank)) > 0.0;
                best = select_unpredictable(is_wider & is_inner(&rank), rank, best);
            }
            triangles.push([first, best, last].map(|rank| self.vertices[rank % MOST]));
            reached |= 1 << best;
        }
        Some(())
    }
}
