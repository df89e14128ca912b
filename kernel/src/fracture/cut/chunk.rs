//! The edges that are left of a solid.

use super::Cut;
use crate::fracture::Solid;
use crate::fracture::solid::area_normal;
use crate::math::Bounds;
use crate::memory::{Arena, List};
use crate::mesh::{DisjointSets, next_side};
use crate::{NONE, Result};
use glam::DVec3;

/// Up to this many triangles, taking them all is faster than asking the tree.
const FEW_TRIANGLES: usize = 128;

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
    /// The edges between the solid's faces, without most of those that the cuts would drop whole.
    pub fn gather(solid: &'c Solid<'c>, cuts: &'c [Cut], arena: &mut Arena<'a>) -> Result<Self> {
        let count = solid.surface.triangles.len();
        let triangles = &*arena.gather(|triangles| match count <= FEW_TRIANGLES {
            true => (0..count as u32).try_for_each(|triangle| triangles.try_push(triangle)),
            false => solid.tree.search(
                |bounds| matters(bounds, cuts, 2.0 * solid.surface.tolerance),
                |member| triangles.try_push(member.element()),
            ),
        })?;
        let room = triangles.len() + triangles.len() / 2 + 32;
        let (points, edges) = (arena.list(room)?, arena.list(room)?);
        let heads = arena.filled(solid.faces.count() + cuts.len(), NONE)?;
        let mut chunk = Self { solid, cuts, points, states: List::default(), edges, heads, is_grazed: false };
        let numbers = arena.filled(solid.surface.point_count, NONE)?;
        for &triangle in triangles {
            arena.grow(&mut chunk.points, 3)?;
            arena.grow(&mut chunk.edges, 3)?;
            (3 * triangle..3 * triangle + 3).for_each(|side| chunk.add_edge(side, numbers));
        }
        Ok(chunk)
    }

    #[inline(always)]
    fn add_edge(&mut self, side: u32, numbers: &mut [u32]) {
        let Solid { surface, faces, .. } = self.solid;
        let twin = surface.twins[side as usize];
        let faces = [faces.of_side(side), faces.of_side(twin)];
        if side < twin && faces[0] != faces[1] {
            let mut number = |side: u32| {
                let number = &mut numbers[surface.points[side as usize] as usize];
                if *number == NONE {
                    *number = self.points.len() as u32;
                    self.points.push(surface.start(side));
                }
                *number
            };
            let ends = [number(side), number(next_side(side))];
            self.edges.push(Edge { ends, faces, side });
        }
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

/// Whether an edge within `bounds` could be kept or be cut. It cannot if the first plane that the
/// box is not wholly behind has it wholly in front.
#[inline]
fn matters(bounds: &Bounds, cuts: &[Cut], margin: f64) -> bool {
    let (centre, half) = ((bounds.max.0 + bounds.min.0) * 0.5, (bounds.max.0 - bounds.min.0) * 0.5);
    for Cut { plane, .. } in cuts {
        let (height, reach) = (plane.height(centre), plane.normal.abs().dot(half) + margin);
        if height >= -reach {
            return height <= reach;
        }
    }
    true
}
