//! Joins triangles across their edges: first by index, then by position, then around crowded edges.

use crate::Result;
use crate::math::predicates::{collinear, orient3d};
use crate::memory::{Arena, List};
use crate::mesh::facets::has_distinct_corners;
use crate::mesh::patches::Patches;
use crate::mesh::{Adjacency, adjacency_scratch, previous_side, weld, weld_scratch};
use crate::view::{Coords, Indices, TriangleMesh};
use core::cmp::Ordering;
use glam::DVec3;

/// Joins what it can, and tells which sides of each triangle are left open.
pub fn join_neighbours<'a>(
    patches: &mut Patches<'_>,
    mesh: &TriangleMesh<'_>,
    adjacency: &Adjacency<'_>,
    arena: &mut Arena<'a>,
) -> Result<&'a [[bool; 3]]> {
    let (positions, triangles) = (mesh.positions(), mesh.simplices());
    let open = arena.mapped(triangles.len(), |t| [has_distinct_corners(&triangles.get(t)); 3])?;
    let mut joiner = Joiner { patches, open: open.as_flattened_mut() };
    joiner.join_pairs(adjacency, triangles);
    if joiner.open.contains(&true) {
        let mut scratch = arena.scope();
        let welded = scratch.zeroed::<[u32; 3]>(triangles.len())?;
        let mut inner = scratch.scope();
        let remap = weld(positions, 0.0, &mut inner)?.remap;
        for (index, triangle) in welded.iter_mut().enumerate() {
            *triangle = triangles.get(index).map(|vertex| remap[vertex as usize]);
            if !has_distinct_corners(triangle) {
                joiner.open[3 * index..][..3].fill(false);
            }
        }
        let adjacency = Adjacency::new(Indices::new(welded), positions.len(), &mut scratch)?;
        joiner.join_pairs(&adjacency, Indices::new(welded));
        joiner.join_crowds(&adjacency, mesh, scratch.list(triangles.len())?);
    }
    Ok(open)
}

/// The scratch of [`join_neighbours`], for a size query.
pub fn layout(vertices: usize, triangles: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<[u32; 3]>(triangles)?;
    arena.scope().skip(weld_scratch(vertices))?;
    arena.skip(adjacency_scratch(triangles, vertices))?;
    arena.list::<u32>(triangles).map(drop)
}

struct Joiner<'j, 'p> {
    patches: &'j mut Patches<'p>,
    open: &'j mut [bool],
}

impl Joiner<'_, '_> {
    /// Closes the edges that have two open sides.
    fn join_pairs(&mut self, adjacency: &Adjacency<'_>, triangles: Indices<'_>) {
        for last in (0..adjacency.side_count()).filter(|&side| adjacency.is_last_on_edge(side)) {
            let mut sides = adjacency.sides_on_edge(last).filter(|&side| self.open[side as usize]);
            if let (Some(a), Some(b), None) = (sides.next(), sides.next(), sides.next()) {
                drop(sides);
                let agree =
                    adjacency.twin(a).is_some() || start(triangles, a) != start(triangles, b);
                self.patches.join(a / 3, b / 3, agree);
                (self.open[a as usize], self.open[b as usize]) = (false, false);
            }
        }
    }

    /// Closes the edges at which several wedges of solid meet.
    fn join_crowds(
        &mut self,
        adjacency: &Adjacency<'_>,
        mesh: &TriangleMesh<'_>,
        mut sides: List<'_, u32>,
    ) {
        for last in (0..adjacency.side_count()).filter(|&side| adjacency.is_last_on_edge(side)) {
            sides.clear();
            sides.extend(adjacency.sides_on_edge(last).filter(|&side| self.open[side as usize]));
            if sides.len().is_multiple_of(2)
                && (self.are_paired_off(&mut sides) || self.join_around(&mut sides, mesh))
            {
                sides.iter().for_each(|&side| self.open[side as usize] = false);
            }
        }
    }

    /// Whether each patch closes the edge by itself, and so owes nothing to the others.
    fn are_paired_off(&mut self, sides: &mut [u32]) -> bool {
        let mut patch = |side: u32| self.patches.find(side / 3).0;
        sides.sort_unstable_by_key(|&side| (patch(side), side));
        sides.as_chunks().0.iter().all(|&[one, other]| patch(one) == patch(other))
    }

    /// Joins each triangle to the next around the edge, since solid and space take turns there.
    /// It gives up if one has no area or lies on another that faces the same way.
    fn join_around(&mut self, sides: &mut [u32], mesh: &TriangleMesh<'_>) -> bool {
        let hinge = Hinge::new(mesh, sides[0]);
        if sides.iter().any(|&side| collinear(hinge.from, hinge.to, hinge.tip(side))) {
            return false;
        }
        sides.sort_unstable_by(|&a, &b| hinge.compare(a, b).then(a.cmp(&b)));
        if sides.windows(2).any(|pair| hinge.compare(pair[0], pair[1]).is_eq()) {
            return false;
        }
        for pair in sides.windows(2) {
            let agree = hinge.runs_back(pair[0]) != hinge.runs_back(pair[1]);
            self.patches.join(pair[0] / 3, pair[1] / 3, agree);
        }
        true
    }
}

#[inline]
fn start(triangles: Indices<'_>, side: u32) -> u32 {
    triangles.get(side as usize / 3)[side as usize % 3]
}

/// An edge, and the tip of the triangle from which angles around it are measured.
struct Hinge<'m> {
    positions: Coords<'m>,
    triangles: Indices<'m>,
    from: DVec3,
    to: DVec3,
    first_tip: DVec3,
}

impl<'m> Hinge<'m> {
    fn new(mesh: &TriangleMesh<'m>, side: u32) -> Self {
        let mut corners = mesh.corners(side as usize / 3);
        corners.rotate_left(side as usize % 3);
        let [from, to, first_tip] = corners;
        Self { positions: mesh.positions(), triangles: mesh.simplices(), from, to, first_tip }
    }

    fn tip(&self, side: u32) -> DVec3 {
        self.positions.vec3(start(self.triangles, previous_side(side)) as usize)
    }

    fn runs_back(&self, side: u32) -> bool {
        self.positions.vec3(start(self.triangles, side) as usize) != self.from
    }

    /// The order by angle. Of two triangles that coincide, the one that ends a solid is first.
    fn compare(&self, a: u32, b: u32) -> Ordering {
        let (tip_a, tip_b) = (self.tip(a), self.tip(b));
        (self.sector(tip_a).cmp(&self.sector(tip_b)))
            .then_with(|| self.turn(tip_a, tip_b).reverse())
            .then_with(|| self.runs_back(a).cmp(&self.runs_back(b)))
    }

    /// 0 for an angle of 0, 1 for less than pi, 2 for pi and 3 for more.
    fn sector(&self, tip: DVec3) -> u8 {
        let normal = |tip: DVec3| (self.to - self.from).cross(tip - self.from);
        match self.turn(self.first_tip, tip) {
            Ordering::Equal if normal(tip).dot(normal(self.first_tip)) > 0.0 => 0,
            Ordering::Greater => 1,
            Ordering::Equal => 2,
            Ordering::Less => 3,
        }
    }

    fn turn(&self, a: DVec3, b: DVec3) -> Ordering {
        (orient3d(self.from, self.to, a, b) + 0.0).total_cmp(&0.0)
    }
}
