//! Edges, faces, the surface of tetrahedra and connected parts.

use crate::call::outputs::{MaybeOutput, MaybeReserved, Output};
use crate::call::{Call, call};
use crate::{
    HewnArena, HewnBuffer, HewnCoords, HewnError, HewnIndices, HewnIndicesOut, HewnStatus,
};
use core::mem::MaybeUninit;
use hewn_kernel::Result;
use hewn_kernel::mesh::{self, Derived};
use hewn_kernel::view::IndicesMut;

/// A list of indices that the host may leave out.
type Map<'a> = Option<Output<&'a mut [MaybeUninit<u32>]>>;

/// Room for triangles over some of the input's vertices.
pub(super) struct SubsetOut<'a> {
    triangles: Output<IndicesMut<'a>>,
    vertices: Map<'a>,
}

impl<'a> SubsetOut<'a> {
    pub fn claim(
        call: &mut Call<'a>,
        triangles: *mut HewnIndicesOut,
        vertices: *mut HewnBuffer,
    ) -> Result<Self> {
        let triangles = call.indices_out("triangles", triangles)?;
        Ok(Self { triangles, vertices: call.optional("vertices", vertices, Call::buffer)? })
    }

    /// Writes both, or only the triangles, with the input's own ascending `vertices` as corners.
    pub fn write(self, triangles: &mut [[u32; 3]], vertices: &[u32]) -> Result<()> {
        let mut indexed = vertices.len();
        if self.vertices.is_none() {
            triangles.as_flattened_mut().iter_mut().for_each(|v| *v = vertices[*v as usize]);
            indexed = vertices.last().map_or(0, |&last| last as usize + 1);
        }
        let out = self.triangles.indexing(indexed)?.reserve(triangles.len())?;
        self.vertices.reserve(vertices.len())?.write(vertices.iter().copied());
        out.write(triangles.iter().copied());
        Ok(())
    }
}

/// Room for derived simplices and their maps.
struct DerivedOut<'a, const K: usize> {
    simplices: Output<IndicesMut<'a, K>>,
    parents: Map<'a>,
    of_parent: Map<'a>,
}

impl<'a, const K: usize> DerivedOut<'a, K> {
    fn claim(
        call: &mut Call<'a>,
        (name, simplices): (&'static str, *mut HewnIndicesOut),
        parents: *mut HewnBuffer,
        of_parent: *mut HewnBuffer,
    ) -> Result<Self> {
        Ok(Self {
            simplices: call.indices_out(name, simplices)?,
            parents: call.optional("parents", parents, Call::buffer)?,
            of_parent: call.optional("of_parent", of_parent, Call::buffer)?,
        })
    }

    fn write(self, derived: &Derived<'_, K>, vertex_count: usize) -> Result<()> {
        let simplices = self.simplices.indexing(vertex_count)?.reserve(derived.simplices.len())?;
        let parents = self.parents.reserve(derived.parents.len())?;
        self.of_parent.reserve(derived.of_parent.len())?.write(derived.of_parent.iter().copied());
        parents.write(derived.parents.iter().copied());
        simplices.write(derived.simplices.iter().copied());
        Ok(())
    }
}

/// Each edge of triangles (`corners` is 3) or of tetrahedra (4), once, in the order and direction
/// of its first use.
///
/// `parents` gets the first simplex that has each edge. `of_parent` gets the 3 or 6 edges of each
/// simplex, with `HEWN_NONE` from a vertex to itself; `edges` needs no more room than that. Both
/// maps hold `uint32_t` and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_edges(
    edges: *mut HewnIndicesOut,
    parents: *mut HewnBuffer,
    of_parent: *mut HewnBuffer,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    corners: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| with_corners!(N = corners in [3, 4] => {
        let out = DerivedOut::claim(call, ("edges", edges), parents, of_parent)?;
        let mesh = call.mesh::<N>(positions, simplices)?;
        let vertex_count = mesh.positions().len();
        call.with_arena(arena, |arena| out.write(&mesh::derive_edges(&mesh, arena)?, vertex_count))
    }))
}

/// The arena size for `hewn_mesh_edges`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_edges_scratch(
    vertices: usize,
    simplices: usize,
    corners: u32,
) -> usize {
    match corners {
        3 => mesh::derive_edges_scratch::<3>(vertices, simplices),
        _ => mesh::derive_edges_scratch::<4>(vertices, simplices),
    }
}

/// Each face of tetrahedra, once, wound to point out of the first that has it, unless that one is
/// inverted. The maps are as in `hewn_mesh_edges`; face k of a tetrahedron is opposite corner k.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_faces(
    faces: *mut HewnIndicesOut,
    parents: *mut HewnBuffer,
    of_parent: *mut HewnBuffer,
    positions: *const HewnCoords,
    tetrahedra: *const HewnIndices,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let out = DerivedOut::claim(call, ("faces", faces), parents, of_parent)?;
        let mesh = call.mesh(positions, tetrahedra)?;
        let vertex_count = mesh.positions().len();
        call.with_arena(arena, |arena| out.write(&mesh::derive_faces(&mesh, arena)?, vertex_count))
    })
}

/// The arena size for `hewn_mesh_faces`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_faces_scratch(vertices: usize, tetrahedra: usize) -> usize {
    mesh::derive_faces_scratch(vertices, tetrahedra)
}

/// The surface of tetrahedra, outward even where they are inverted.
///
/// `triangles` needs room for at most four per tetrahedron. `vertices` gets the surface's vertices
/// as `uint32_t`, and `triangles` index that list; if it is null, they index `positions`.
/// `parents` gets a `uint32_t` per triangle: its tetrahedron. `boundary_faces` gets a `uint8_t`
/// per tetrahedron, with bit k set if the face opposite corner k is on the surface. Both may be
/// null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_surface(
    triangles: *mut HewnIndicesOut,
    vertices: *mut HewnBuffer,
    parents: *mut HewnBuffer,
    boundary_faces: *mut HewnBuffer,
    positions: *const HewnCoords,
    tetrahedra: *const HewnIndices,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let out = SubsetOut::claim(call, triangles, vertices)?;
        let parents = call.optional("parents", parents, Call::buffer::<u32>)?;
        let labels = call.optional("boundary_faces", boundary_faces, Call::buffer::<u8>)?;
        let mesh = call.mesh(positions, tetrahedra)?;
        call.with_arena(arena, |arena| {
            let surface = mesh::tet_surface(&mesh, arena)?;
            let parents = parents.reserve(surface.parents.len())?;
            let labels = labels.reserve(surface.boundary_faces.len())?;
            out.write(surface.triangles, surface.vertices)?;
            parents.write(surface.parents.iter().copied());
            labels.write(surface.boundary_faces.iter().copied());
            Ok(())
        })
    })
}

/// The arena size for `hewn_mesh_surface`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_surface_scratch(vertices: usize, tetrahedra: usize) -> usize {
    mesh::tet_surface_scratch(vertices, tetrahedra)
}

/// Counts the parts that share no vertex, and numbers them in the order of their first simplices.
///
/// `corners` is 2, 3 or 4. `of_simplex` and `of_vertex` get each element's part as a `uint32_t`,
/// with `HEWN_NONE` for an unused vertex. Both may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_parts(
    count: *mut usize,
    of_simplex: *mut HewnBuffer,
    of_vertex: *mut HewnBuffer,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    corners: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| with_corners!(N = corners in [2, 3, 4] => {
        let count = call.slot("count", count)?;
        let of_simplex = call.optional("of_simplex", of_simplex, Call::buffer::<u32>)?;
        let of_vertex = call.optional("of_vertex", of_vertex, Call::buffer::<u32>)?;
        let mesh = call.mesh::<N>(positions, simplices)?;
        call.with_arena(arena, |arena| {
            let parts = mesh::parts(&mesh, arena)?;
            let of_simplex = of_simplex.reserve(parts.of_simplex.len())?;
            of_vertex.reserve(parts.of_vertex.len())?.write(parts.of_vertex.iter().copied());
            of_simplex.write(parts.of_simplex.iter().copied());
            count.write(parts.count);
            Ok(())
        })
    }))
}

/// The arena size for `hewn_mesh_parts`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_parts_scratch(vertices: usize, simplices: usize) -> usize {
    mesh::parts_scratch(vertices, simplices)
}
