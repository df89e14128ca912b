//! The open edges, which are all that mending touches.

use crate::Result;
use crate::bvh::{Elements, Kind, Member, Quality, Tree, tree_scratch};
use crate::filter::Precision;
use crate::filter::surface::{Surface, height_and_length};
use crate::math::{Bounds, Point};
use crate::memory::Arena;
use crate::view::{Coords, Indices, Mesh, Scalar};
use glam::{DVec3, Vec3Swizzles};

/// The reach of a vertex that is on no open edge.
const OFF_RIM: f64 = -1.0;

pub(super) struct Rim<'a> {
    /// A side of each edge that is used more often one way than the other.
    pub edges: &'a [u32],
    /// The ends of those edges, in order.
    pub vertices: &'a [u32],
    /// How far each vertex of the surface, or an edge from it, may be moved: no further than its
    /// slack, and not so far that a triangle could turn over.
    pub reaches: &'a [f64],
    tree: Tree<'a>,
    scale: DVec3,
}

impl<'a> Rim<'a> {
    /// `None` if the surface is closed.
    pub fn find(
        surface: &Surface<'_>,
        precision: Precision,
        arena: &mut Arena<'a>,
    ) -> Result<Option<Self>> {
        let Surface { adjacency, faces, scale, .. } = surface;
        let is_open = |&side: &u32| {
            adjacency.is_last_on_edge(side) && adjacency.balance(&faces.triangles, side) != 0
        };
        let mut open = adjacency.sides_without_twins().filter(is_open);
        let edges = arena.gather(|edges| open.try_for_each(|side| edges.try_push(side)))?;
        if edges.is_empty() {
            return Ok(None);
        }
        let reaches = reaches(surface, edges, precision, arena)?;
        let mut ends = (0..reaches.len() as u32).filter(|&end| reaches[end as usize] != OFF_RIM);
        let vertices = arena.gather(|vertices| ends.try_for_each(|end| vertices.try_push(end)))?;
        let positions = Coords::interleaved(surface.vertices, 0, Scalar::F64)?;
        let points = Mesh::new(positions, Indices::new(vertices.as_chunks().0))?;
        let tree = Tree::build(&Elements::Points(points), Quality::Fast, arena)?;
        Ok(Some(Self { edges, vertices, reaches, tree, scale: *scale }))
    }

    pub fn layout(vertices: usize, triangles: usize, arena: &mut Arena<'_>) -> Result<()> {
        arena.list::<[u32; 3]>(triangles)?;
        arena.list::<(f64, u32)>(vertices)?;
        arena.skip(tree_scratch(Kind::Points, vertices, Scalar::F64, Quality::Fast))
    }

    /// Visits the vertices of the rim that are within `reach` of a segment, and some further off.
    pub fn near(
        &self,
        [from, to]: [DVec3; 2],
        reach: f64,
        mut visit: impl FnMut(u32),
    ) -> Result<()> {
        let (step, margin) = (to - from, reach / self.scale);
        let around =
            Bounds { min: Point(from.min(to) - margin), max: Point(from.max(to) + margin) };
        let visit = |member: Member<'_>| {
            visit(self.vertices[member.element() as usize]);
            Ok(())
        };
        // A segment along an axis fills its box. Any other must not search all of that.
        if step.cmpne(DVec3::ZERO).bitmask().count_ones() < 2 {
            return self.tree.overlapping(&around, visit);
        }
        let is_near = |node: &Bounds| {
            around.overlaps(node) && {
                let half = node.size().0 / 2.0 + margin;
                // The subtraction comes first, so that rounding does not grow far from the origin.
                let (across, size) = (step.cross(node.min.0 - from - margin + half), step.abs());
                let widths = size.yzx() * half.zxy() + size.zxy() * half.yzx();
                across
                    .abs()
                    .cmple(widths + 1e-14 * size.element_sum() * (size + half).element_sum())
                    .all()
            }
        };
        self.tree.search(is_near, visit)
    }
}

fn reaches<'a>(
    surface: &Surface<'_>,
    edges: &[u32],
    precision: Precision,
    arena: &mut Arena<'a>,
) -> Result<&'a [f64]> {
    let reaches = arena.filled(surface.vertices.len(), OFF_RIM)?;
    for end in edges.iter().flat_map(|&edge| surface.ends(edge)).map(|end| end as usize) {
        reaches[end] =
            if precision == Precision::Exact { 0.0 } else { surface.vertices[end].slack };
    }
    for (corners, triangle) in surface.faces.triangles.iter().zip(0..) {
        if corners.iter().any(|&corner| reaches[corner as usize] > 0.0) {
            let (height, _) = height_and_length(surface.corners(triangle), surface.scale);
            for corner in corners.map(|corner| corner as usize) {
                reaches[corner] = reaches[corner].min(height / 4.0);
            }
        }
    }
    Ok(reaches)
}
