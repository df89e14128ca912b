//! The edges that are left of a solid.

use super::Cut;
use crate::fracture::Solid;
use crate::math::{Bounds, area_normal};
use crate::memory::{Arena, List};
use crate::mesh::{DisjointSets, next_side};
use crate::{NONE, Result};
use core::mem::replace;
use glam::DVec3;

/// Up to this many triangles, taking them all is faster than asking the tree.
const FEW_TRIANGLES: usize = 128;
/// Faces of up to this many triangles are cheap to take whole.
const SMALL_FACE: usize = 32;
/// The head of a face that is being gathered.
const SELECTED: u32 = 0;

/// Half `k` of an edge starts at `ends[k]` and has `faces[k]` on its left.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [u32; 2],
    /// The solid's faces come first, then a cap for each cut. An open edge has [`NONE`].
    pub faces: [u32; 2],
    /// The solid's side that half 0 is part of, or [`NONE`] if a cut made the edge.
    pub side: u32,
}

pub(super) struct Chunk<'c, 'a> {
    pub solid: &'c Solid<'c>,
    pub cuts: &'c [Cut],
    /// Those that have been cut off keep their places.
    pub points: List<'a, DVec3>,
    /// Where each point is against the latest plane.
    pub states: List<'a, u8>,
    pub edges: List<'a, Edge>,
    /// For each face, the head of a list that a stage keeps for it. All are [`NONE`] in between.
    pub heads: &'a mut [u32],
    /// Whether a cut has met a point, and so may have left edges without length.
    pub is_grazed: bool,
}

impl<'c, 'a> Chunk<'c, 'a> {
    /// The edges between the solid's faces, without most of those that no cut depends on.
    pub fn gather(solid: &'c Solid<'c>, cuts: &'c [Cut], arena: &mut Arena<'a>) -> Result<Self> {
        let heads = arena.filled(solid.faces.count() + cuts.len(), NONE)?;
        let triangles = &*arena.gather(|triangles| select(solid, cuts, heads, triangles))?;
        let room = 2 * triangles.len() + 32;
        let (points, edges) = (arena.list(room)?, arena.list(room)?);
        let states = List::default();
        let mut chunk = Self { solid, cuts, points, states, edges, heads, is_grazed: false };
        let numbers = arena.filled(solid.surface.point_count, NONE)?;
        for &triangle in triangles {
            arena.grow(&mut chunk.points, 3)?;
            arena.grow(&mut chunk.edges, 3)?;
            (3 * triangle..3 * triangle + 3).for_each(|side| chunk.add_edge(side, numbers));
        }
        triangles.iter().for_each(|&triangle| {
            chunk.heads[solid.faces.labels[triangle as usize] as usize] = NONE
        });
        Ok(chunk)
    }

    /// Adds the edge of `side`, unless its twin will. A face that was not selected is left open.
    #[inline(always)]
    fn add_edge(&mut self, side: u32, numbers: &mut [u32]) {
        let Solid { surface, faces, .. } = self.solid;
        let twin = surface.twins[side as usize];
        let (own, other) = (faces.of_side(side), faces.of_side(twin));
        let other = if self.heads.get(other as usize) == Some(&SELECTED) { other } else { NONE };
        if (side < twin || other == NONE) && own != other {
            let ends = [self.point_of(side, numbers), self.point_of(next_side(side), numbers)];
            self.edges.push(Edge { ends, faces: [own, other], side });
        }
    }

    #[inline(always)]
    fn point_of(&mut self, side: u32, numbers: &mut [u32]) -> u32 {
        let number = &mut numbers[self.solid.surface.points[side as usize] as usize];
        if *number == NONE {
            *number = self.points.len() as u32;
            self.points.push(self.solid.surface.start(side));
        }
        *number
    }

    /// The cut that made `face`, unless it is the solid's own.
    #[inline(always)]
    pub fn cut_of(&self, face: u32) -> Option<&'c Cut> {
        self.cuts.get((face as usize).wrapping_sub(self.solid.faces.count()))
    }

    /// The outward normal of `face`, of any length.
    #[inline]
    pub fn normal(&self, face: u32) -> DVec3 {
        match self.cut_of(face) {
            Some(cut) => cut.plane.normal,
            None => area_normal(self.solid.surface.corners(self.solid.faces.triangles(face)[0])),
        }
    }

    /// Merges the ends of each edge that has no length. Other points at one place stay apart, as
    /// they belong to parts that only touch.
    pub fn drop_empty_edges(&mut self, arena: &mut Arena<'_>) -> Result<()> {
        if !self.is_grazed {
            return Ok(());
        }
        let mut same = DisjointSets::new(self.points.len(), arena)?;
        for &Edge { ends: [a, b], .. } in self.edges.iter() {
            if self.points[a as usize] == self.points[b as usize] {
                same.join(a, b);
            }
        }
        let mut kept = 0;
        for index in 0..self.edges.len() {
            let ends = self.edges[index].ends.map(|end| same.root(end));
            self.edges[kept] = Edge { ends, ..self.edges[index] };
            kept += usize::from(ends[0] != ends[1]);
        }
        self.edges.truncate(kept);
        Ok(())
    }
}

/// Lists the triangles that the cuts depend on, and marks their faces.
///
/// An edge that is dropped before any plane crosses it makes no difference. Nor does a face that
/// just one plane crosses first, since the edge that it gains there is dropped uncut in its turn.
/// That rule leaves far fewer triangles, but holds only for faces that are taken whole.
fn select(
    solid: &Solid<'_>,
    cuts: &[Cut],
    heads: &mut [u32],
    list: &mut List<'_, u32>,
) -> Result<()> {
    let (faces, margin) = (&solid.faces, 2.0 * solid.surface.tolerance);
    let by_face = faces.most_triangles <= SMALL_FACE;
    let mut take = |triangle: u32| {
        let face = faces.labels[triangle as usize];
        match (by_face, replace(&mut heads[face as usize], SELECTED)) {
            (true, SELECTED) => Ok(()),
            (true, _) => faces.triangles(face).iter().try_for_each(|&member| list.try_push(member)),
            (false, _) => list.try_push(triangle),
        }
    };
    if faces.labels.len() <= FEW_TRIANGLES {
        return (0..faces.labels.len() as u32).try_for_each(take);
    }
    let matters = |bounds: &Bounds| survives(bounds, cuts, margin, 1 + u32::from(by_face));
    solid.tree.search(matters, |member| take(member.element()))
}

/// Whether `crossings` planes cross a box, or all have had their turn, before one drops it whole.
#[inline]
fn survives(bounds: &Bounds, cuts: &[Cut], margin: f64, mut crossings: u32) -> bool {
    let (centre, half) = ((bounds.max.0 + bounds.min.0) * 0.5, (bounds.max.0 - bounds.min.0) * 0.5);
    for Cut { plane, .. } in cuts {
        let (height, reach) = (plane.height(centre), plane.normal.abs().dot(half) + margin);
        crossings -= u32::from(height >= -reach);
        if height > reach || crossings == 0 {
            return height <= reach;
        }
    }
    true
}
