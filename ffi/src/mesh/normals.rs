//! Vertex normals.

use crate::call::outputs::{MaybeOutput, MaybeReserved};
use crate::call::{Call, call};
use crate::{
    HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnIndices, HewnIndicesOut,
    HewnStatus,
};
use hewn_kernel::Error;
use hewn_kernel::mesh::{vertex_normals, vertex_normals_scratch};

/// Unit normals at the vertices, weighted by angle. Where triangles meet at more than
/// `crease_radians`, their vertices are split. The copies follow the mesh's own vertices.
///
/// `normals` and `vertices`, which gets the source of each as a `uint32_t`, need room for the
/// vertices and at most three copies per triangle. `out_triangles` gets the triangles over them.
/// An angle of pi or more splits nothing. `vertices` and `out_triangles` may be null unless a
/// vertex is split.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_normals(
    normals: *mut HewnCoordsOut,
    vertices: *mut HewnBuffer,
    out_triangles: *mut HewnIndicesOut,
    positions: *const HewnCoords,
    triangles: *const HewnIndices,
    crease_radians: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let normals = call.coords_out::<3>("normals", normals)?;
        let vertices = call.optional("vertices", vertices, Call::buffer::<u32>)?;
        let out = call.optional("out_triangles", out_triangles, Call::indices_out::<3>)?;
        let mesh = call.mesh(positions, triangles)?;
        call.with_arena(arena, |arena| {
            let shading = vertex_normals(&mesh, crease_radians, arena)?;
            let count = shading.normals.len();
            if count > mesh.positions().len() && (vertices.is_none() || out.is_none()) {
                let name = if vertices.is_none() { "vertices" } else { "out_triangles" };
                return Err(Error::invalid(name, "is null, but a crease splits vertices"));
            }
            let (normals, vertices) = (normals.reserve(count)?, vertices.reserve(count)?);
            let out = out.map(|out| out.indexing(count)).transpose()?;
            out.reserve(shading.triangles.len())?.write(shading.triangles.iter().copied());
            normals.write(shading.normals.iter().copied());
            vertices.write(shading.vertices.iter().copied());
            Ok(())
        })
    })
}

/// The arena size for `hewn_mesh_normals`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_normals_scratch(vertices: usize, triangles: usize) -> usize {
    vertex_normals_scratch(vertices, triangles)
}
