//! From a place on the surface back to the vertices of the input.

use super::Solid;
use crate::filter::Blend;
use crate::math::{Bounds, Point, area_normal};
use crate::memory::Arena;
use crate::view::{Coords, TriangleMesh};
use crate::{NONE, Result};
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

/// A face with more triangles than this is searched through the tree.
const FEW_TRIANGLES: usize = 16;

/// The vertices of the input whose attributes a vertex of a piece mixes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Source {
    /// The vertices, or [`NONE`] three times on an inner face.
    pub corners: [u32; 3],
    /// The weight of each. They add up to 1. A vertex that the input has too gets 1, 0, 0.
    pub weights: [f32; 3],
}

impl Source {
    /// The source of a vertex that has none.
    pub const NONE: Self = Self { corners: [NONE; 3], weights: [0.0; 3] };

    /// The vertex's share of an attribute of the input, or zeros if it has no source.
    ///
    /// # Panics
    /// If `attribute` is shorter than the input.
    #[inline]
    pub fn mix<const N: usize>(&self, attribute: Coords<'_, N>) -> [f64; N] {
        let mut sum = [0.0; N];
        for (&corner, &weight) in self.corners.iter().zip(&self.weights) {
            if weight != 0.0 {
                let terms = attribute.get(corner as usize).into_iter();
                sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += f64::from(weight) * term);
            }
        }
        sum
    }
}

/// The filter's maps to the input.
pub(in crate::fracture) struct Sources<'a> {
    pub vertices: &'a [u32],
    pub triangles: &'a [u32],
    pub(super) stitches: &'a [Stitch],
}

/// A vertex that gets its attributes from within a triangle of the input.
#[derive(Clone, Copy)]
pub(super) struct Stitch {
    vertex: u32,
    corners: [u32; 3],
    positions: [DVec3; 3],
}

pub(super) fn stitches<'a>(
    blends: &[Blend],
    mesh: &TriangleMesh<'_>,
    arena: &mut Arena<'a>,
) -> Result<&'a mut [Stitch]> {
    arena.mapped(blends.len(), |index| {
        let Blend { vertex, corners, .. } = blends[index];
        Stitch { vertex, corners, positions: corners.map(|c| mesh.positions().vec3(c as usize)) }
    })
}

impl Sources<'_> {
    /// The source of `position`, which has `weights` on `vertices` of the surface.
    #[inline]
    pub fn of(&self, vertices: [u32; 3], weights: [f64; 3], position: DVec3) -> Source {
        let stitch = |&vertex: &u32| self.stitches.binary_search_by_key(&vertex, |s| s.vertex).ok();
        let (corners, weights) = match vertices.iter().find_map(stitch).map(|at| &self.stitches[at])
        {
            Some(stitch) => (stitch.corners, barycentric(stitch.positions, position)),
            None => (vertices.map(|vertex| self.vertices[vertex as usize]), weights),
        };
        match corners.contains(&NONE) {
            true => Source::NONE,
            false => Source { corners, weights: weights.map(|weight| weight as f32) },
        }
    }
}

impl Solid<'_> {
    /// The source of a place on the line between two vertices, which may be the same one.
    #[inline]
    pub(in crate::fracture) fn source_between(&self, [a, b]: [u32; 2], position: DVec3) -> Source {
        let from = self.surface.positions[a as usize];
        let step = self.surface.positions[b as usize] - from;
        let share = if a == b { 0.0 } else { step.dot(position - from) / step.length_squared() };
        self.sources.of([a, b, b], [1.0 - share, share, 0.0], position)
    }

    /// The source of a place within `face`.
    pub(in crate::fracture) fn source_within(&self, face: u32, position: DVec3) -> Result<Source> {
        let triangles = self.faces.triangles(face);
        let mut best = (f64::NEG_INFINITY, triangles[0], [1.0, 0.0, 0.0]);
        let mut consider = |triangle: u32| {
            let weights = barycentric(self.surface.corners(triangle), position);
            let depth = weights[0].min(weights[1]).min(weights[2]);
            if depth > best.0 {
                best = (depth, triangle, weights);
            }
        };
        if triangles.len() <= FEW_TRIANGLES {
            triangles.iter().copied().for_each(consider);
        } else {
            consider(triangles[0]);
            let region = Bounds::around([Point(position)]).expanded(4.0 * self.surface.tolerance);
            self.tree.near(&region, &mut |member| {
                if self.faces.labels[member.element() as usize] == face {
                    consider(member.element());
                }
                Ok(())
            })?;
        }
        Ok(self.sources.of(self.surface.triangles[best.1 as usize], best.2, position))
    }
}

/// The weights of a triangle's corners at the point of its plane that is nearest to `point`.
pub(super) fn barycentric([a, b, c]: [DVec3; 3], point: DVec3) -> [f64; 3] {
    let normal = area_normal([a, b, c]);
    let scaled = normal / normal.length_squared();
    let (v, w) = (area_normal([a, point, c]).dot(scaled), area_normal([a, b, point]).dot(scaled));
    if (v + w).is_finite() { [1.0 - v - w, v, w] } else { [1.0, 0.0, 0.0] }
}
