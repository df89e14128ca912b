//! Several meshes, or several instances of one, written out as one mesh.

use crate::call::outputs::{MaybeOutput, Reserved};
use crate::call::{Call, call};
use crate::{
    HewnArena, HewnCoords, HewnCoordsOut, HewnError, HewnIndices, HewnIndicesOut, HewnStatus,
    HewnTransform,
};
use hewn_kernel::memory::Arena;
use hewn_kernel::view::Mesh;
use hewn_kernel::{Element, Error, mesh};

/// Writes `count` meshes as one, each in its own order, so that attributes merge by concatenation.
/// Nothing is welded.
///
/// `positions` and `simplices` are arrays of `count` views, and `corners` is 2, 3 or 4. The outputs
/// need room for the sum of the meshes. An error's `other` is the number of the mesh at fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_merge(
    out_positions: *mut HewnCoordsOut,
    out_simplices: *mut HewnIndicesOut,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    count: usize,
    corners: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| with_corners!(N = corners in [2, 3, 4] => {
        let vertices = call.coords_out("out_positions", out_positions)?;
        let cells = call.indices_out::<N>("out_simplices", out_simplices)?;
        call.with_arena_first(arena, |call, arena| {
            let positions = call.slice("positions", positions, count)?;
            let simplices = call.slice("simplices", simplices, count)?;
            let mut meshes = arena.run(|| hewn_mesh_merge_scratch(count), |arena| arena.list(count))?;
            for (other, (positions, simplices)) in positions.iter().zip(simplices).enumerate() {
                let mesh = call.briefly(|call| call.mesh::<N>(positions, simplices));
                meshes.push(mesh.map_err(|error| Error { other, ..error })?);
            }
            let total = |len: fn(&Mesh<'_, N>) -> usize| meshes.iter().map(len).fold(0, usize::saturating_add);
            let mut vertices = vertices.reserve(total(|mesh| mesh.positions().len()))?;
            let mut cells = cells.reserve(total(|mesh| mesh.simplices().len()))?;
            mesh::merge(vertices.view().reborrow(), cells.view().reborrow(), meshes.iter().copied())?;
            vertices.commit();
            cells.commit();
            Ok(())
        })
    }))
}

/// The arena size for `hewn_mesh_merge`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_merge_scratch(meshes: usize) -> usize {
    Arena::measure(|arena| arena.list::<Mesh<'_, 4>>(meshes).map(drop))
}

/// Writes a copy of a mesh for each of `count` transforms, as `hewn_mesh_merge` would. A mirrored
/// copy is rewound to stay outward. `out_normals` and `normals` may both be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_bake_instances(
    out_positions: *mut HewnCoordsOut,
    out_normals: *mut HewnCoordsOut,
    out_simplices: *mut HewnIndicesOut,
    positions: *const HewnCoords,
    normals: *const HewnCoords,
    simplices: *const HewnIndices,
    corners: u32,
    transforms: *const HewnTransform,
    count: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| with_corners!(N = corners in [2, 3, 4] => {
        let vertices = call.coords_out("out_positions", out_positions)?;
        let turned = call.optional("out_normals", out_normals, Call::coords_out)?;
        let cells = call.indices_out::<N>("out_simplices", out_simplices)?;
        let mesh = call.mesh::<N>(positions, simplices)?;
        let normals = call.optional("normals", normals, Call::coords)?;
        if normals.is_some() != turned.is_some() {
            return Err(Error::invalid("normals", "only one of it and out_normals is null"));
        }
        let transforms = call.slice("transforms", transforms, count)?;
        for (instance, transform) in transforms.iter().enumerate() {
            transform.checked().map_err(|error| error.at(Element::Instance, instance))?;
        }
        let vertex_count = count.saturating_mul(mesh.positions().len());
        let (mut vertices, mut turned) = (vertices.reserve(vertex_count)?, turned.reserve(vertex_count)?);
        let mut cells = cells.reserve(count.saturating_mul(mesh.simplices().len()))?;
        mesh::bake_instances(
            vertices.view().reborrow(),
            normals.zip(turned.as_mut().map(|turned| turned.view().reborrow())),
            cells.view().reborrow(),
            &mesh,
            transforms.iter().flat_map(HewnTransform::checked),
        )?;
        vertices.commit();
        cells.commit();
        turned.into_iter().for_each(Reserved::commit);
        Ok(())
    }))
}
