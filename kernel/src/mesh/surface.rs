//! The outward surface of tetrahedra.

use super::facets::{self, Facets, TET_FACES, has_distinct_corners};
use super::orient::{flipped, signed_volume};
use super::patches::Patches;
use super::renumber::renumber;
use crate::Result;
use crate::memory::{Arena, List};
use crate::view::TetMesh;

/// The faces that belong to just one tetrahedron.
#[derive(Debug)]
pub struct TetSurface<'a> {
    /// The faces, in the order of their tetrahedra, as indices into `vertices`.
    pub triangles: &'a mut [[u32; 3]],
    /// The vertices that are on the surface, in ascending order.
    pub vertices: &'a mut [u32],
    /// The tetrahedron of each triangle.
    pub parents: &'a mut [u32],
    /// For each tetrahedron, bit `k` is set if the face opposite corner `k` is on the surface.
    pub boundary_faces: &'a mut [u8],
}

/// Labels and extracts the surface of `mesh`.
///
/// It faces outward however the tetrahedra are wound, and one that has been crushed flat or inside
/// out follows its neighbours. One that uses a vertex twice is ignored. The time is linear, or
/// O(n log n) where hundreds of tetrahedra share a vertex.
pub fn tet_surface<'a>(mesh: &TetMesh<'_>, arena: &mut Arena<'a>) -> Result<TetSurface<'a>> {
    let vertex_count = mesh.positions().len();
    arena.run(
        || tet_surface_scratch(vertex_count, mesh.simplices().len()),
        |arena| {
            let boundary_faces = label(mesh, arena)?;
            let count = boundary_faces.iter().map(|faces| faces.count_ones() as usize).sum();
            let mut found = Found::new(vertex_count, count, arena)?;
            found.collect(mesh, boundary_faces);
            found.turn_outward(mesh, &mut arena.scope())?;
            renumber(
                &mut found.triangles,
                arena.scope().zeroed(vertex_count)?,
                &mut found.vertices,
            );
            Ok(TetSurface {
                triangles: found.triangles.into_slice(),
                vertices: found.vertices.into_slice(),
                parents: found.parents.into_slice(),
                boundary_faces,
            })
        },
    )
}

/// The arena size that is enough for [`tet_surface`].
pub fn tet_surface_scratch(vertices: usize, tetrahedra: usize) -> usize {
    let faces = tetrahedra.saturating_mul(4);
    Arena::measure(|arena| {
        arena.list::<u8>(tetrahedra)?;
        Found::new(vertices, faces, arena)?;
        Votes::new(tetrahedra, arena)?;
        arena.list::<[u32; 4]>(tetrahedra)?;
        facets::layout(vertices, faces, arena)
    })
}

/// Calls `visit(faces, face, first)` as [`Facets::match_up`] does.
#[inline(always)]
fn match_faces(
    mesh: &TetMesh<'_>,
    arena: &mut Arena<'_>,
    mut visit: impl FnMut(&Facets<'_, 4, 3, 4>, u32, u32),
) -> Result<()> {
    let mut scratch = arena.scope();
    let simplices = mesh.simplices().to_packed(&mut scratch)?;
    let faces = Facets { simplices, pattern: &TET_FACES, vertex_count: mesh.positions().len() };
    faces.match_up(has_distinct_corners, &mut scratch, |face, first| visit(&faces, face, first))
}

fn label<'a>(mesh: &TetMesh<'_>, arena: &mut Arena<'a>) -> Result<&'a mut [u8]> {
    let labels = arena.zeroed(mesh.simplices().len())?;
    let mut scratch = arena.scope();
    // A byte for each face takes plain stores, where a bit would make each wait for the last.
    let alone = scratch.zeroed::<[u8; 4]>(labels.len())?;
    let bytes = alone.as_flattened_mut();
    match_faces(mesh, &mut scratch, |_, face, first| {
        bytes[first as usize] = u8::from(face == first)
    })?;
    for (label, &mut [a, b, c, d]) in labels.iter_mut().zip(alone) {
        *label = a | b << 1 | c << 2 | d << 3;
    }
    Ok(labels)
}

struct Found<'a> {
    triangles: List<'a, [u32; 3]>,
    vertices: List<'a, u32>,
    parents: List<'a, u32>,
}

impl<'a> Found<'a> {
    fn new(vertices: usize, faces: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let vertices = arena.list(vertices.min(faces.saturating_mul(3)))?;
        Ok(Self { triangles: arena.list(faces)?, vertices, parents: arena.list(faces)? })
    }

    fn collect(&mut self, mesh: &TetMesh<'_>, labels: &[u8]) {
        for (parent, label) in labels.iter().enumerate().filter(|(_, label)| **label != 0) {
            let tetrahedron = mesh.simplices().get(parent);
            for face in (0..4).filter(|face| label >> face & 1 == 1) {
                self.triangles.push(TET_FACES[face].map(|corner| tetrahedron[corner]));
                self.parents.push(parent as u32);
            }
        }
    }

    fn turn_outward(&mut self, mesh: &TetMesh<'_>, arena: &mut Arena<'_>) -> Result<()> {
        let mut volumes = self.parents.iter().map(|&t| signed_volume(mesh.corners(t as usize)));
        if volumes.clone().all(|volume| volume > 0.0) {
            return Ok(());
        }
        let mut votes = match volumes.all(|volume| volume < 0.0) {
            true => None,
            false => Some(Votes::cast(mesh, arena)?),
        };
        for (triangle, &parent) in self.triangles.iter_mut().zip(self.parents.iter()) {
            if votes.as_mut().is_none_or(|votes| votes.is_backwards(parent)) {
                *triangle = flipped(*triangle);
            }
        }
        Ok(())
    }
}

/// Tetrahedra that share faces are wound alike, the way that gives them a positive volume in all.
struct Votes<'a> {
    patches: Patches<'a>,
    volumes: &'a mut [f64],
}

impl<'a> Votes<'a> {
    fn new(tetrahedra: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self { patches: Patches::new(tetrahedra, arena)?, volumes: arena.zeroed(tetrahedra)? })
    }

    fn cast(mesh: &TetMesh<'_>, arena: &mut Arena<'a>) -> Result<Self> {
        let mut votes = Self::new(mesh.simplices().len(), arena)?;
        let ascends = |[a, b, c]: [u32; 3]| (a < b) ^ (b < c) ^ (c < a);
        match_faces(mesh, arena, |faces, face, first| {
            if face != first {
                let agree = ascends(faces.get(face)) != ascends(faces.get(first));
                votes.patches.join(face / 4, first / 4, agree);
            }
        })?;
        for tetrahedron in 0..votes.volumes.len() {
            let (patch, against) = votes.patches.find(tetrahedron as u32);
            let volume = signed_volume(mesh.corners(tetrahedron));
            votes.volumes[patch as usize] += if against { -volume } else { volume };
        }
        Ok(votes)
    }

    fn is_backwards(&mut self, tetrahedron: u32) -> bool {
        let (patch, against) = self.patches.find(tetrahedron);
        against != (self.volumes[patch as usize] < 0.0)
    }
}
