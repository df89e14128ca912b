//! Locates what is wrong with a mesh.

use super::facets::has_distinct_corners;
use super::orient::{find_inward, signed_volume};
use super::{
    Adjacency, adjacency_scratch, orient_outward_scratch, side_ends, tet_surface,
    tet_surface_scratch,
};
use crate::Result;
use crate::math::predicates::collinear;
use crate::memory::Arena;
use crate::view::{Coords, Indices, MAX_COORDINATE, Mesh};
use glam::DVec3;

/// The faults of a mesh. An edge is given as two vertices, in the direction of one of its
/// triangles. A simplex that uses a vertex twice is degenerate, and its edges do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings<'a> {
    /// Vertices with a coordinate that is NaN, infinite or past [`MAX_COORDINATE`]. While there
    /// are any, inverted triangles and the edges of tetrahedra are not looked for.
    pub non_finite: &'a [u32],
    /// Simplices with exactly no area or no volume.
    pub degenerate: &'a [u32],
    /// Simplices that orienting the mesh would flip.
    pub inverted: &'a [u32],
    /// Edges with one triangle.
    pub open_edges: &'a [[u32; 2]],
    /// Edges with more than two triangles.
    pub non_manifold_edges: &'a [[u32; 2]],
    /// Edges whose two triangles run along them the same way.
    pub flipped_edges: &'a [[u32; 2]],
}

impl Findings<'_> {
    /// Whether there is no fault at all.
    pub fn is_clean(&self) -> bool {
        *self == Self::default()
    }
}

/// The faults of triangles. An index out of range is an error. The time is that of
/// [`orient_outward`](super::orient_outward).
pub fn validate_triangles<'a>(
    positions: Coords<'_>,
    triangles: Indices<'_>,
    arena: &mut Arena<'a>,
) -> Result<Findings<'a>> {
    triangles.check_range(positions.len())?;
    arena.run(
        || validate_triangles_scratch(positions.len(), triangles.len()),
        |arena| {
            let mut found = Findings::of_vertices(positions, arena)?;
            found.degenerate =
                such_that(positions, triangles, arena, |[a, b, c]| collinear(a, b, c))?;
            let packed = arena.mapped(triangles.len(), |index| triangles.get(index))?;
            let adjacency = found.judge_edges(packed, positions.len(), arena)?;
            if found.non_finite.is_empty() {
                let (mesh, mut inverted) =
                    (Mesh::new(positions, triangles)?, arena.list(packed.len())?);
                find_inward(&mut inverted, &mesh, &adjacency, &mut arena.scope())?;
                found.inverted = inverted.into_slice();
            }
            Ok(found)
        },
    )
}

/// The arena size that is enough for [`validate_triangles`].
pub fn validate_triangles_scratch(vertices: usize, triangles: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<u32>(vertices.saturating_add(triangles))?;
        // The packed triangles, and then their edges.
        arena.list::<([u32; 3], [[u32; 2]; 3])>(triangles)?;
        arena.skip(orient_outward_scratch(vertices, triangles))
    })
}

/// The faults of tetrahedra, whose edges are those of their surface. An index out of range is an
/// error. The time is that of [`tet_surface`].
pub fn validate_tetrahedra<'a>(
    positions: Coords<'_>,
    tetrahedra: Indices<'_, 4>,
    arena: &mut Arena<'a>,
) -> Result<Findings<'a>> {
    tetrahedra.check_range(positions.len())?;
    arena.run(
        || validate_tetrahedra_scratch(positions.len(), tetrahedra.len()),
        |arena| {
            let mut found = Findings::of_vertices(positions, arena)?;
            found.degenerate =
                such_that(positions, tetrahedra, arena, |t| signed_volume(t) == 0.0)?;
            found.inverted = such_that(positions, tetrahedra, arena, |t| signed_volume(t) < 0.0)?;
            if found.non_finite.is_empty() {
                let surface = tet_surface(&Mesh::new(positions, tetrahedra)?, arena)?;
                let corners = surface.triangles.as_flattened_mut();
                corners.iter_mut().for_each(|vertex| *vertex = surface.vertices[*vertex as usize]);
                found.judge_edges(surface.triangles, positions.len(), arena)?;
            }
            Ok(found)
        },
    )
}

/// The arena size that is enough for [`validate_tetrahedra`].
pub fn validate_tetrahedra_scratch(vertices: usize, tetrahedra: usize) -> usize {
    let faces = tetrahedra.saturating_mul(4);
    Arena::measure(|arena| {
        arena.list::<u32>(vertices.saturating_add(tetrahedra))?;
        arena.skip(tet_surface_scratch(vertices, tetrahedra))?;
        arena.skip(adjacency_scratch(faces, vertices))?;
        arena.list::<[[u32; 2]; 3]>(faces).map(drop)
    })
}

impl<'a> Findings<'a> {
    fn of_vertices(positions: Coords<'_>, arena: &mut Arena<'a>) -> Result<Self> {
        let unusable =
            (0..positions.len() as u32).filter(|&v| !is_usable(positions.vec3(v as usize)));
        Ok(Self { non_finite: collect(unusable, arena)?, ..Self::default() })
    }

    fn judge_edges(
        &mut self,
        triangles: &[[u32; 3]],
        vertex_count: usize,
        arena: &mut Arena<'a>,
    ) -> Result<Adjacency<'a>> {
        let adjacency = Adjacency::new(Indices::new(triangles), vertex_count, arena)?;
        let is_suspect =
            |&side: &u32| adjacency.twin(side).is_none() && adjacency.is_last_on_edge(side);
        let suspects = (0..adjacency.side_count()).filter(is_suspect).map(|last| {
            let counts = |&side: &u32| has_distinct_corners(&triangles[side as usize / 3]);
            let mut uses =
                adjacency.sides_on_edge(last).filter(counts).map(|s| side_ends(triangles, s));
            [uses.next(), uses.next(), uses.next()]
        });
        let mut edges = |is_fault: fn(&[Option<[u32; 2]>; 3]) -> bool| {
            collect(suspects.clone().filter(is_fault).filter_map(|uses| uses[0]), arena)
        };
        self.open_edges = edges(|[_, second, _]| second.is_none())?;
        self.non_manifold_edges = edges(|[.., third]| third.is_some())?;
        self.flipped_edges = edges(|[first, second, third]| first == second && third.is_none())?;
        Ok(adjacency)
    }
}

#[inline]
fn is_usable(position: DVec3) -> bool {
    position.abs().cmple(DVec3::splat(MAX_COORDINATE)).all()
}

/// The simplices whose corners are usable and pass `test`.
fn such_that<'a, const N: usize>(
    positions: Coords<'_>,
    simplices: Indices<'_, N>,
    arena: &mut Arena<'a>,
    test: impl Fn([DVec3; N]) -> bool,
) -> Result<&'a [u32]> {
    let passes = |&index: &u32| {
        let simplex = simplices.get(index as usize);
        let corners = core::array::from_fn(|corner| positions.vec3(simplex[corner] as usize));
        corners.into_iter().all(is_usable) && test(corners)
    };
    collect((0..simplices.len() as u32).filter(passes), arena)
}

fn collect<'a, T: Copy>(
    mut values: impl Iterator<Item = T>,
    arena: &mut Arena<'a>,
) -> Result<&'a [T]> {
    Ok(arena.gather(|list| values.try_for_each(|value| list.try_push(value)))?)
}
