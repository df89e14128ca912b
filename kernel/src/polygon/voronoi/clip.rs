//! Cutting a cell down to the border.
//!
//! Two cells treat the edge between them alike, step by step, so they agree on every bit of it.

use crate::Result;
use crate::math::predicates::orient2d;
use crate::memory::{Arena, List};
use glam::DVec2;

/// A corner of a cell, and what lies across the edge that leaves it.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub position: DVec2,
    /// A vertex of the triangulation, or [`BORDER`] plus the number of a side of the border.
    pub across: u32,
}

pub(super) const BORDER: u32 = 1 << 31;

pub(super) struct Clipper<'a> {
    /// The border's corners, anticlockwise, with the first again at the end.
    border: &'a [DVec2],
    /// The middle and the half size of a box within the border, which most corners are in.
    core: [DVec2; 2],
    pub cell: List<'a, Corner>,
    spare: List<'a, Corner>,
}

impl<'a> Clipper<'a> {
    /// A clipper for cells that have up to `corners` before and after the cut together.
    pub fn new(border: &'a [DVec2], corners: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self {
            border,
            core: core_of(border),
            cell: arena.list(corners)?,
            spare: arena.list(corners)?,
        })
    }

    /// A bit for each side that `point` is beyond. Sides that are 32 apart share a bit.
    #[inline(always)]
    pub fn sides_passed(&self, point: DVec2) -> u32 {
        if (point - self.core[0]).abs().cmplt(self.core[1]).all() {
            return 0;
        }
        let sides = (0..).zip(self.border.windows(2));
        sides.fold(0, |bits, (k, side)| bits | u32::from(is_beyond(side, point)) << (k % 32))
    }

    /// Cuts the cell of `site` by the sides whose bits are in `passed`.
    pub fn clip(&mut self, site: DVec2, sites: &[DVec2], mut passed: u32) -> Result<()> {
        for side in 0..self.border.len() - 1 {
            if passed >> (side % 32) & 1 == 0 {
                continue;
            }
            let Some(mut from) = self.cell.last().copied() else { break };
            let line = &self.border[side..side + 2];
            let mut was_beyond = is_beyond(line, from.position);
            self.spare.clear();
            for &to in self.cell.iter() {
                let goes_beyond = is_beyond(line, to.position);
                if goes_beyond != was_beyond {
                    let (kept, lost) = if goes_beyond { (from, to) } else { (to, from) };
                    let meeting = self.meeting(side, from.across, site, sites);
                    let position = within(meeting, kept.position, lost.position);
                    let across = if goes_beyond { BORDER | side as u32 } else { from.across };
                    self.spare.try_push(Corner { position, across })?;
                    // Rounding can put it past a side that the neighbour will cut by.
                    passed |= self.sides_passed(position);
                }
                if !goes_beyond {
                    self.spare.try_push(to)?;
                }
                (from, was_beyond) = (to, goes_beyond);
            }
            core::mem::swap(&mut self.cell, &mut self.spare);
        }
        Ok(())
    }

    /// Where a side of the border meets an edge of a cell. It goes by what defines the edge, which
    /// is more precise than its ends.
    #[inline(always)]
    fn meeting(&self, side: usize, across: u32, site: DVec2, sites: &[DVec2]) -> DVec2 {
        let [from, to] = [self.border[side], self.border[side + 1]];
        let (offset, normal) = if across & BORDER == 0 {
            let other = sites[across as usize];
            ((site - from).midpoint(other - from), other - site)
        } else {
            match [0, 1].map(|end| self.border[(across & !BORDER) as usize + end]) {
                [start, _] if start == to => return to,
                [start, end] => (end - from, (end - start).perp()),
            }
        };
        from + (to - from) * (offset.dot(normal) / (to - from).dot(normal))
    }
}

/// Shrinks the border's box until it is within every side.
fn core_of(border: &[DVec2]) -> [DVec2; 2] {
    let (low, high) = crate::polygon::extent(border.iter().copied());
    let (middle, half) = (low.midpoint(high), (high - low) / 2.0);
    let share = |side: &[DVec2]| {
        let inward = (side[1] - side[0]).perp();
        inward.dot(middle - side[0]) / inward.abs().dot(half)
    };
    let rounding = f64::from(f32::EPSILON);
    [middle, half * (border.windows(2).map(share).fold(1.0, f64::min) - rounding)]
}

#[inline(always)]
fn is_beyond(side: &[DVec2], point: DVec2) -> bool {
    orient2d(side[0], side[1], point) < 0.0
}

/// Keeps a meeting between the ends of its edge, which it can leave if the lines are near parallel.
#[inline(always)]
fn within(meeting: DVec2, kept: DVec2, lost: DVec2) -> DVec2 {
    let edge = lost - kept;
    match (
        meeting.is_finite() && (meeting - kept).dot(edge) > 0.0,
        (lost - meeting).dot(edge) >= 0.0,
    ) {
        (true, true) => meeting,
        (true, false) => lost,
        (false, _) => kept,
    }
}
