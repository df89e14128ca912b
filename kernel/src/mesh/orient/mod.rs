//! Which simplices are wound the wrong way.

mod boxes;
mod join;
mod nest;
mod shells;

use super::normals::check_one_each;
use super::patches::Patches;
use super::{Adjacency, adjacency_scratch};
use crate::Result;
use crate::math::predicates::orient3d;
use crate::memory::{Arena, List};
use crate::view::{Coords, IndicesMut, TetMesh, TriangleMesh};
use glam::DVec3;
use shells::Shells;

/// The simplices that must be flipped to orient a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Flips<'a> {
    /// Their indices, in ascending order.
    pub simplices: &'a [u32],
}

impl Flips<'_> {
    /// Swaps the last two vertices of each, in the mesh for which they were found.
    pub fn apply<const N: usize>(&self, mut simplices: IndicesMut<'_, N>) {
        for &index in self.simplices {
            simplices.set(index as usize, flipped(simplices.view().get(index as usize)));
        }
    }
}

/// Makes triangles agree with their neighbours and face out of the solid, also across seams and
/// in a soup. A shell within an odd number of others is a cavity, and faces into it.
///
/// Where there is no telling, as for an open sheet or a shell that pokes out of the one around it,
/// the winding that covers the larger area stands. It takes O(n log n) time, and a test for each
/// pair of a triangle and a shell in line with it along x, within the box of the triangle's shell.
pub fn orient_outward<'a>(mesh: &TriangleMesh<'_>, arena: &mut Arena<'a>) -> Result<Flips<'a>> {
    let (vertices, triangles) = (mesh.positions().len(), mesh.simplices());
    arena.run(
        || orient_outward_scratch(vertices, triangles.len()),
        |arena| {
            let mut flips = arena.list(triangles.len())?;
            let mut scratch = arena.scope();
            let adjacency = Adjacency::new(triangles, vertices, &mut scratch)?;
            find_inward(&mut flips, mesh, &adjacency, &mut scratch)?;
            Ok(Flips { simplices: flips.into_slice() })
        },
    )
}

/// The arena size that is enough for [`orient_outward`].
pub fn orient_outward_scratch(vertices: usize, triangles: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<u32>(triangles)?;
        arena.scope().skip(adjacency_scratch(triangles, vertices))?;
        arena.list::<[u32; 3]>(triangles)?;
        Patches::new(triangles, arena)?;
        arena.list::<[bool; 3]>(triangles)?;
        join::layout(vertices, triangles, &mut arena.scope())?;
        Shells::layout(triangles, arena)
    })
}

/// The stages of [`orient_outward`].
pub(super) fn find_inward(
    flips: &mut List<'_, u32>,
    mesh: &TriangleMesh<'_>,
    adjacency: &Adjacency<'_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let count = mesh.simplices().len();
    let mut patches = Patches::new(count, arena)?;
    let open_sides = join::join_neighbours(&mut patches, mesh, adjacency, arena)?;
    let mut shells = Shells::survey(mesh, &mut patches, open_sides, arena)?;
    nest::find_cavities(&mut shells, mesh, arena)?;
    let is_backwards = shells.into_verdicts();
    flips.extend((0..count as u32).filter(|&triangle| {
        let (patch, against) = patches.find(triangle);
        against != is_backwards[patch as usize]
    }));
    Ok(())
}

/// Turns each triangle to the side of the sum of its vertices' `normals`, in linear time.
pub fn orient_by_normals<'a>(
    mesh: &TriangleMesh<'_>,
    normals: Coords<'_>,
    arena: &mut Arena<'a>,
) -> Result<Flips<'a>> {
    check_one_each(&normals, mesh)?;
    normals.bounds().map_err(|error| error.about("normals"))?;
    each_alone(mesh.simplices().len(), arena, |index| {
        let [a, b, c] = mesh.corners(index);
        let [p, q, r] = mesh.simplices().get(index).map(|vertex| normals.vec3(vertex as usize));
        (b - a).cross(c - a).dot(p + q + r) < 0.0
    })
}

/// Gives each tetrahedron that is not flat a positive volume, in linear time.
pub fn orient_tetrahedra<'a>(mesh: &TetMesh<'_>, arena: &mut Arena<'a>) -> Result<Flips<'a>> {
    each_alone(mesh.simplices().len(), arena, |index| signed_volume(mesh.corners(index)) < 0.0)
}

/// The arena size that is enough for [`orient_by_normals`] and [`orient_tetrahedra`].
pub fn orient_each_scratch(simplices: usize) -> usize {
    Arena::measure(|arena| arena.list::<u32>(simplices).map(drop))
}

fn each_alone<'a>(
    count: usize,
    arena: &mut Arena<'a>,
    is_wrong: impl Fn(usize) -> bool,
) -> Result<Flips<'a>> {
    let mut flips = arena.run(|| orient_each_scratch(count), |arena| arena.list(count))?;
    flips.extend((0..count as u32).filter(|&index| is_wrong(index as usize)));
    Ok(Flips { simplices: flips.into_slice() })
}

/// The simplex inside out.
#[inline(always)]
pub(super) fn flipped<const N: usize>(mut simplex: [u32; N]) -> [u32; N] {
    simplex.swap(N - 2, N - 1);
    simplex
}

/// Six times the volume of a tetrahedron, with its exact sign.
#[inline(always)]
pub(super) fn signed_volume([a, b, c, d]: [DVec3; 4]) -> f64 {
    orient3d(a, b, c, d)
}
