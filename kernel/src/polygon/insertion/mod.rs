//! Triangulation by inserting the points, and then the edges, in a random order.
//!
//! It is slower than the sweep, but takes any input. The stages are [`order`] and [`points`], then
//! [`segments`] with its [`cavity`] and [`crossing`], and last a flood that finds the inside.

mod cavity;
mod crossing;
mod order;
mod points;
mod segments;

pub use crossing::Crossing;
pub(super) use points::Delaunay;

use super::net::{FIXED, ODD, SIDE};
use super::scramble;
use crate::Result;
use crate::memory::{Arena, List};
use crate::view::Indices;
use glam::DVec2;

/// The entry of a slot's twins whose two lowest bits hold [`INSIDE`] or [`OUTSIDE`], or else 0.
const STATE: u32 = 3;
const INSIDE: u32 = 1;
const OUTSIDE: u32 = 2;

/// An edge that is still to be made, with the flags that it adds.
#[derive(Clone, Copy)]
struct Segment {
    ends: [u32; 2],
    flags: u32,
}

/// A constrained Delaunay triangulation.
pub(super) struct Constrained<'a> {
    mesh: Delaunay<'a>,
    pending: List<'a, Segment>,
    /// The sides that the segment in hand crosses, each seen from the triangle before.
    path: List<'a, u32>,
    /// The nodes of a cavity's wall that may be ears.
    ears: List<'a, u32>,
    crossings: List<'a, Crossing>,
    max_crossings: usize,
    /// Whether a fixed edge has been taken away, which may have left edges that are not Delaunay.
    has_released: bool,
}

impl<'a> Constrained<'a> {
    /// Triangulates the `used` points with the closed loops of `edges` and the `constraints`.
    /// More than `max_crossings` are too large an input.
    pub fn new(
        points: &[DVec2],
        used: &mut dyn ExactSizeIterator<Item = u32>,
        edges: &[[u32; 2]],
        constraints: Indices<'_, 2>,
        max_crossings: usize,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let (pending, path, ears) = lists(used.len(), edges.len() + constraints.len(), arena)?;
        let spare = cavity::nodes(Delaunay::triangles(used.len()));
        let (mesh, crossings) = (Delaunay::new(points, used, spare, arena)?, List::default());
        let mut this =
            Self { mesh, pending, path, ears, crossings, max_crossings, has_released: false };
        edges.iter().for_each(|&edge| this.fix_or_defer(edge, FIXED | ODD));
        constraints.iter().for_each(|edge| this.fix_or_defer(edge, FIXED));
        for last in 1..this.pending.len() {
            this.pending.swap(last, scramble(last as u32) as usize % (last + 1));
        }
        while let Some(segment) = this.pending.pop() {
            this.insert(segment, arena)?;
        }
        if this.has_released {
            this.mesh.net.relax(&this.mesh.points);
        }
        this.flood();
        Ok(this)
    }

    /// The triangles that the even-odd rule keeps. The crossings are numbered after the points.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let slots = (1..self.mesh.net.len()).filter(|&slot| self.is_inside(slot));
        slots.map(|slot| self.mesh.net.corners(slot).map(|vertex| self.public(vertex)))
    }

    pub fn into_crossings(self) -> &'a mut [Crossing] {
        self.crossings.into_slice()
    }

    /// Whether `edge` is the side of a triangle that is kept. No edges may have crossed.
    pub fn is_inside_left_of(&self, edge: [u32; 2]) -> bool {
        self.side_along(edge).is_some_and(|side| self.is_inside(side / 4))
    }

    /// A vertex's number as the caller knows it, which leaves out the frame.
    fn public(&self, vertex: u32) -> u32 {
        if (vertex as usize) < self.mesh.names.len() { vertex } else { vertex - 3 }
    }

    fn is_inside(&self, slot: u32) -> bool {
        self.mesh.net.twin(4 * slot + STATE) % 4 == INSIDE
    }

    /// Spreads from the frame, and changes state at each odd edge. The stack of triangles to
    /// spread from runs through the higher bits of their states.
    fn flood(&mut self) {
        let net = &mut self.mesh.net;
        // Whatever last faced the outside is a side of the frame.
        let mut top = (net.twin(0) & SIDE) / 4;
        [0, top].into_iter().for_each(|slot| net.set_twin(4 * slot + STATE, OUTSIDE));
        while top != 0 {
            let (twins, entry) = (net.twins(top), net.twin(4 * top + STATE));
            top = entry / 4;
            for twin in twins {
                let slot = (twin & SIDE) / 4;
                if net.twin(4 * slot + STATE).is_multiple_of(4) {
                    let change = if twin & ODD == 0 { 0 } else { INSIDE ^ OUTSIDE };
                    net.set_twin(4 * slot + STATE, 4 * top + ((entry % 4) ^ change));
                    top = slot;
                }
            }
        }
    }
}

/// The most memory that [`Constrained::new`] takes if no edges cross.
pub(super) fn layout(
    points: usize,
    used: usize,
    edges: usize,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let arena = &mut arena.scope();
    lists(used, edges, arena)?;
    Delaunay::layout(points, used, cavity::nodes(Delaunay::triangles(used)), arena)
}

fn lists<'a>(
    used: usize,
    edges: usize,
    arena: &mut Arena<'a>,
) -> Result<(List<'a, Segment>, List<'a, u32>, List<'a, u32>)> {
    let triangles = Delaunay::triangles(used);
    Ok((arena.list(edges)?, arena.list(triangles)?, arena.list(triangles)?))
}
