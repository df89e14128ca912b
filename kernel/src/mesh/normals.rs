//! Vertex normals, split along creases.

use super::{Adjacency, DisjointSets, next_side};
use crate::math::Normal;
use crate::memory::Arena;
use crate::view::{Coords, Mesh, TriangleMesh};
use crate::{Error, NONE, Result};
use core::f64::consts::PI;
use glam::DVec3;

/// A mesh whose vertices each have one normal. The input's vertices keep their numbers, and the
/// copies that creases need follow them.
#[derive(Debug)]
pub struct Shading<'a> {
    /// The unit normal of each vertex, or zero where there is no area around it.
    pub normals: &'a mut [[f64; 3]],
    /// The source of each vertex.
    pub vertices: &'a mut [u32],
    /// The input's triangles, over these vertices.
    pub triangles: &'a mut [[u32; 3]],
}

/// The normals at the vertices. Each triangle counts by its angle there, so the way that a face is
/// cut into triangles does not show.
///
/// Vertices are split along edges that bend by more than `crease_radians`, or are flipped or
/// non-manifold. An angle of pi or more splits nothing. At worst it takes O(n log n) time.
pub fn vertex_normals<'a>(
    mesh: &TriangleMesh<'_>,
    crease_radians: f64,
    arena: &mut Arena<'a>,
) -> Result<Shading<'a>> {
    if crease_radians.is_nan() || crease_radians < 0.0 {
        return Err(Error::invalid("crease_radians", "is negative or NaN"));
    }
    let (mut count, simplices) = (mesh.positions().len(), mesh.simplices());
    arena.run(
        || vertex_normals_scratch(mesh.positions().len(), simplices.len()),
        |arena| {
            let triangles = arena.mapped(simplices.len(), |index| simplices.get(index))?;
            if crease_radians < PI {
                count = Fans::new(count, triangles.len(), &mut arena.scope())?.split(
                    mesh,
                    triangles,
                    crease_radians,
                )?;
            }
            let mut shading = Shading::new(triangles, count, arena)?;
            shading.sum_normals(mesh);
            Ok(shading)
        },
    )
}

/// The arena size that is enough for [`vertex_normals`].
pub fn vertex_normals_scratch(vertices: usize, triangles: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<[u32; 3]>(triangles)?;
        Fans::new(vertices, triangles, &mut arena.scope())
            .and_then(|fans| Adjacency::layout(triangles, vertices, fans.arena))?;
        Shading::new(&mut [], vertices.saturating_add(triangles.saturating_mul(3)), arena).map(drop)
    })
}

impl<'a> Shading<'a> {
    fn new(triangles: &'a mut [[u32; 3]], vertices: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let normals = arena.zeroed(vertices)?;
        Ok(Self { normals, vertices: arena.mapped(vertices, |vertex| vertex as u32)?, triangles })
    }

    fn sum_normals(&mut self, mesh: &TriangleMesh<'_>) {
        for (index, triangle) in self.triangles.iter().enumerate() {
            let [a, b, c] = mesh.corners(index);
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            if twice_area == 0.0 {
                continue;
            }
            let [at_a, at_b] =
                [(b - a).dot(c - a), (c - b).dot(a - b)].map(|x| libm::atan2(twice_area, x));
            let (angles, sources) = ([at_a, at_b, PI - at_a - at_b], mesh.simplices().get(index));
            for (corner, &vertex) in triangle.iter().enumerate() {
                let sum = &mut self.normals[vertex as usize];
                *sum = (DVec3::from(*sum) + angles[corner] * normal).into();
                self.vertices[vertex as usize] = sources[corner];
            }
        }
        for sum in self.normals.iter_mut() {
            *sum = Normal::from(*sum).try_normalize().unwrap_or_default().into();
        }
    }
}

/// The corners around each vertex that no crease parts.
struct Fans<'s, 'a> {
    face_normals: &'a mut [DVec3],
    corners: DisjointSets<'a>,
    links: &'a mut [u32],
    /// The fan that keeps each vertex.
    keepers: &'a mut [u32],
    arena: &'s mut Arena<'a>,
}

impl<'s, 'a> Fans<'s, 'a> {
    fn new(vertices: usize, triangles: usize, arena: &'s mut Arena<'a>) -> Result<Self> {
        let corners = triangles.saturating_mul(3);
        Ok(Self {
            face_normals: arena.zeroed(triangles)?,
            corners: DisjointSets::new(corners, arena)?,
            links: arena.zeroed(corners)?,
            keepers: arena.filled(vertices, NONE)?,
            arena,
        })
    }

    /// Gives each fan a vertex of its own, and counts the vertices.
    fn split(
        mut self,
        mesh: &TriangleMesh<'_>,
        triangles: &mut [[u32; 3]],
        crease: f64,
    ) -> Result<usize> {
        for (index, normal) in self.face_normals.iter_mut().enumerate() {
            let [a, b, c] = mesh.corners(index);
            *normal = (b - a).cross(c - a).normalize_or_zero();
        }
        self.join(triangles, crease)?;
        let (vertices, mut count) = (triangles.as_flattened_mut(), self.keepers.len());
        for corner in
            (0..vertices.len()).filter(|corner| self.face_normals[corner / 3] != DVec3::ZERO)
        {
            let fan = self.corners.root(corner as u32);
            let keeper = &mut self.keepers[vertices[corner] as usize];
            if *keeper == NONE {
                *keeper = fan;
            } else if fan as usize == corner {
                vertices[corner] = count as u32;
                count += 1;
            } else {
                vertices[corner] = vertices[fan as usize];
            }
        }
        Ok(count)
    }

    fn join(&mut self, triangles: &[[u32; 3]], crease: f64) -> Result<()> {
        let adjacency =
            Adjacency::in_buffer(self.links, triangles, self.keepers.len(), self.arena)?;
        // The chord between unit normals resolves small angles, which their dot product does not.
        let longest_chord = 2.0 * libm::sin(crease / 2.0);
        for side in 0..adjacency.side_count() {
            let Some(twin) = adjacency.twin(side).filter(|&twin| twin < side) else { continue };
            let [a, b] = [side, twin].map(|side| self.face_normals[side as usize / 3]);
            let is_smooth = a.distance_squared(b) <= longest_chord * longest_chord;
            if is_smooth && a != DVec3::ZERO && b != DVec3::ZERO {
                self.corners.join(side, next_side(twin));
                self.corners.join(twin, next_side(side));
            }
        }
        Ok(())
    }
}

pub(super) fn check_one_each<const N: usize>(
    normals: &Coords<'_>,
    mesh: &Mesh<'_, N>,
) -> Result<()> {
    let is_one_each = normals.len() == mesh.positions().len();
    is_one_each.then_some(()).ok_or(Error::invalid("normals", "there is not one for each position"))
}
