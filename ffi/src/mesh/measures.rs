//! Area, mass properties and lumped volumes.

use crate::call::call;
use crate::{HewnArena, HewnBuffer, HewnCoords, HewnError, HewnIndices, HewnStatus};
use hewn_kernel::mesh::{self, MassProperties};

/// What a rigid-body solver needs of a solid whose density is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnMassProperties {
    /// The volume, which is also the mass.
    pub volume: f64,
    /// The centre of mass, or the middle of the bounds if there is no volume.
    pub centre: [f64; 3],
    /// The symmetric 3 x 3 inertia tensor about the centre of mass.
    pub inertia: [f64; 9],
}

impl From<MassProperties> for HewnMassProperties {
    fn from(MassProperties { volume, centre, inertia }: MassProperties) -> Self {
        Self { volume, centre: centre.into(), inertia: inertia.to_cols_array() }
    }
}

/// The sum of the triangles' areas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_area(
    area: *mut f64,
    positions: *const HewnCoords,
    triangles: *const HewnIndices,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let sum = mesh::area(&call.mesh(positions, triangles)?);
        call.answer(area, sum)
    })
}

/// The volume, centre of mass and inertia within a closed surface (`corners` is 3) or of
/// tetrahedra (4). A surface that is inside out gives a negative volume and inertia; an inverted
/// tetrahedron counts like any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_mass_properties(
    mass: *mut HewnMassProperties,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    corners: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| with_corners!(N = corners in [3, 4] => {
        let properties = mesh::mass_properties(&call.mesh::<N>(positions, simplices)?);
        call.answer(mass, properties.into())
    }))
}

/// Each vertex's equal share of the simplices around it: a length (`corners` is 2), an area (3) or
/// a volume (4).
///
/// `shares` needs room for a `double` per vertex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_lumped_volumes(
    shares: *mut HewnBuffer,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    corners: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| with_corners!(N = corners in [2, 3, 4] => {
        let shares = call.buffer::<f64>("shares", shares)?;
        let mesh = call.mesh::<N>(positions, simplices)?;
        call.with_arena(arena, |arena| {
            let lumped = mesh::lumped_volumes(&mesh, arena)?;
            shares.reserve(lumped.len())?.write(lumped.iter().copied());
            Ok(())
        })
    }))
}

/// The arena size for `hewn_mesh_lumped_volumes`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_lumped_volumes_scratch(vertices: usize) -> usize {
    mesh::lumped_volumes_scratch(vertices)
}
