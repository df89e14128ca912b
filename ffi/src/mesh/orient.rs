//! Orienting a mesh in place.

use crate::call::outputs::{MaybeOutput, MaybeReserved};
use crate::call::{Call, call};
use crate::{HewnArena, HewnBuffer, HewnCoords, HewnError, HewnIndicesOut, HewnStatus};
use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::{self, Flips};
use hewn_kernel::view::Mesh;
use hewn_kernel::{Error, Result};

/// Rewinds the `capacity` simplices in place, by swapping the last two vertices of some.
///
/// Tetrahedra (`corners` is 4) get positive volumes. Triangles (3) are turned to the side of their
/// vertices' `normals` or, if that is null, to agree with their neighbours and face out of the
/// solid, so that a cavity stays a cavity.
///
/// `flipped` gets the simplices that changed as `uint32_t`, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_orient(
    simplices: *mut HewnIndicesOut,
    flipped: *mut HewnBuffer,
    positions: *const HewnCoords,
    normals: *const HewnCoords,
    corners: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let buffers = Buffers { simplices, flipped, positions, arena };
        match (corners, call.optional("normals", normals, Call::coords)?) {
            (3, None) => buffers.orient(call, mesh::orient_outward),
            (3, Some(normals)) => {
                buffers.orient(call, |mesh, arena| mesh::orient_by_normals(mesh, normals, arena))
            }
            (4, None) => buffers.orient(call, mesh::orient_tetrahedra),
            (4, Some(_)) => Err(Error::invalid("normals", "cannot orient tetrahedra")),
            _ => Err(Error::invalid("corners", "is none of 3 4")),
        }
    })
}

/// The arena size for `hewn_mesh_orient`. With normals, that for `corners` 4 is enough.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_orient_scratch(
    vertices: usize,
    simplices: usize,
    corners: u32,
) -> usize {
    match corners {
        3 => mesh::orient_outward_scratch(vertices, simplices),
        _ => mesh::orient_each_scratch(simplices),
    }
}

struct Buffers {
    simplices: *mut HewnIndicesOut,
    flipped: *mut HewnBuffer,
    positions: *const HewnCoords,
    arena: *mut HewnArena,
}

impl Buffers {
    fn orient<const N: usize>(
        self,
        call: &mut Call<'_>,
        find: impl for<'a> FnOnce(&Mesh<'_, N>, &mut Arena<'a>) -> Result<Flips<'a>>,
    ) -> Result<()> {
        let simplices = call.indices_out::<N>("simplices", self.simplices)?.in_place();
        let flipped = call.optional("flipped", self.flipped, Call::buffer::<u32>)?;
        let positions = call.coords("positions", self.positions)?;
        call.with_arena(self.arena, |arena| {
            let flips = find(&Mesh::new(positions, simplices.view())?, arena)?;
            flipped.reserve(flips.simplices.len())?.write(flips.simplices.iter().copied());
            flips.apply(simplices);
            Ok(())
        })
    }
}
