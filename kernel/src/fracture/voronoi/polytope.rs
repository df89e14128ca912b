//! A convex polyhedron with three edges at every corner, cut down one plane at a time.
//!
//! Side `4 * c + k` is the `k`th edge out of corner `c`, anticlockwise from outside.

use crate::Result;
use crate::fracture::Plane;
use crate::memory::{Arena, List};
use glam::DVec3;

const NEXT: [u32; 4] = [1, 2, 0, 0];
const PREVIOUS: [u32; 4] = [2, 0, 1, 0];

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: DVec3,
    /// For each side, the side that runs the other way.
    pub twins: [u32; 3],
    /// For each side, the label of the face on its left.
    pub faces: [u32; 3],
    /// The cut that removed the corner, or 0.
    removed_by: u32,
}

impl Corner {
    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.removed_by == 0
    }
}

/// The side after `side` around its corner.
#[inline(always)]
fn next(side: u32) -> u32 {
    side & !3 | NEXT[side as usize & 3]
}

/// The side before `side` around its corner.
#[inline(always)]
pub(super) fn previous(side: u32) -> u32 {
    side & !3 | PREVIOUS[side as usize & 3]
}

/// The corners of the box from `-half` to `half`. Its faces are labelled from `first_label`.
pub(super) fn cuboid(half: DVec3, first_label: u32) -> [Corner; 8] {
    // It maps slots to axes, and axes to slots.
    let order = |corner: u32| if corner.count_ones() % 2 == 1 { [0, 1, 2] } else { [0, 2, 1] };
    core::array::from_fn(|corner| {
        let (corner, axes) = (corner as u32, order(corner as u32));
        let bit = |axis: u32| corner >> axis & 1;
        let twin = |axis: u32| 4 * (corner ^ 1 << axis) + order(corner ^ 1)[axis as usize];
        Corner {
            position: half * DVec3::from([0, 1, 2].map(|axis| 2.0 * f64::from(bit(axis)) - 1.0)),
            twins: axes.map(twin),
            faces: [axes[2], axes[0], axes[1]].map(|axis| first_label + 2 * axis + bit(axis)),
            removed_by: 0,
        }
    })
}

pub(super) struct Polytope<'a> {
    /// Removed corners keep their places.
    pub corners: List<'a, Corner>,
    pending: List<'a, u32>,
    cuts: u32,
}

impl<'a> Polytope<'a> {
    /// The corners that a cell among evenly spread sites makes on its way.
    const USUAL_CORNERS: usize = 120;

    /// A copy of `start`, which at most about so many `planes` will cut.
    #[inline]
    pub fn new(start: &[Corner], planes: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let mut corners = arena.list(start.len() + Self::USUAL_CORNERS.min(4 * planes))?;
        corners.extend(start.iter().copied());
        let cuts = start.iter().fold(0, |latest, corner| corner.removed_by.max(latest));
        Ok(Self { corners, pending: arena.list(32)?, cuts })
    }

    /// Removes what is in front of `plane`, if the corner `start` is by more than `tolerance`.
    #[inline(always)]
    pub fn cut(
        &mut self,
        start: usize,
        (plane, label): (&Plane, u32),
        mut tolerance: f64,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        let first = self.corners.len();
        while plane.height(self.corners[start].position) > tolerance {
            self.cuts += 1;
            self.remove_from(start, (plane, label), tolerance, arena)?;
            if self.close_ring(first) {
                break;
            }
            // Rounding left an island among the removed corners. A thicker plane has none.
            self.undo(first);
            tolerance = (2.0 * tolerance).max(f64::MIN_POSITIVE);
        }
        Ok(())
    }

    /// Walks the corners in front depth first, and so meets the cut edges in their order around.
    #[inline(always)]
    fn remove_from(
        &mut self,
        start: usize,
        (plane, label): (&Plane, u32),
        tolerance: f64,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        self.corners[start].removed_by = self.cuts;
        self.pending.extend([2, 1, 0].map(|slot| 4 * start as u32 + slot));
        while let Some(side) = self.pending.pop() {
            let from = &self.corners[side as usize / 4];
            let (outer, slot) = (from.position, side as usize % 4);
            let faces = [from.faces[slot], label, from.faces[PREVIOUS[slot] as usize]];
            let twin = from.twins[slot];
            let to = &mut self.corners[twin as usize / 4];
            let height = plane.height(to.position);
            if height <= tolerance {
                let share = height / (height - plane.height(outer));
                let share = if height < -tolerance { share } else { 0.0 };
                let position = to.position + (outer - to.position) * share;
                arena.grow(&mut self.corners, 1)?;
                self.corners.push(Corner { position, twins: [twin; 3], faces, removed_by: 0 });
            } else if to.is_alive() {
                to.removed_by = self.cuts;
                arena.grow(&mut self.pending, 2)?;
                self.pending.push(previous(twin));
                self.pending.push(next(twin));
            }
        }
        Ok(())
    }

    /// Joins the corners from `first` into a face, if each shares an old face with the next.
    #[inline(always)]
    fn close_ring(&mut self, first: usize) -> bool {
        let (old, new) = self.corners.split_at_mut(first);
        let Some(mut before) = new.len().checked_sub(1) else { return true };
        let mut mismatch = 0;
        for at in 0..new.len() {
            mismatch |= new[before].faces[0] ^ new[at].faces[2];
            new[before].twins[1] = 4 * (first + at) as u32 + 2;
            new[at].twins[2] = 4 * (first + before) as u32 + 1;
            before = at;
        }
        if mismatch == 0 {
            for (corner, side) in new.iter().zip((4 * first as u32..).step_by(4)) {
                old[corner.twins[0] as usize / 4].twins[corner.twins[0] as usize % 4] = side;
            }
        }
        mismatch == 0
    }

    #[cold]
    fn undo(&mut self, first: usize) {
        self.corners.truncate(first);
        let removed = self.corners.iter_mut().filter(|corner| corner.removed_by == self.cuts);
        removed.for_each(|corner| corner.removed_by = 0);
    }
}
