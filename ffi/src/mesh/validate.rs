//! The validator.

use crate::call::outputs::{MaybeOutput, MaybeReserved};
use crate::call::{Call, call};
use crate::{HEWN_NONE, HewnArena, HewnBuffer, HewnCoords, HewnError, HewnIndices, HewnStatus};
use hewn_kernel::mesh::{self, Findings};
use hewn_kernel::view::{Coords, Indices};
use hewn_kernel::{Error, Result};

/// A vertex with a coordinate that is NaN, infinite or beyond 1e60.
pub const HEWN_FINDING_NON_FINITE: u32 = 0;
/// A simplex with no area or no volume.
pub const HEWN_FINDING_DEGENERATE: u32 = 1;
/// A simplex that `hewn_mesh_orient` would flip.
pub const HEWN_FINDING_INVERTED: u32 = 2;
/// An edge with one triangle.
pub const HEWN_FINDING_OPEN_EDGE: u32 = 3;
/// An edge with more than two triangles.
pub const HEWN_FINDING_NON_MANIFOLD_EDGE: u32 = 4;
/// An edge whose two triangles run along it the same way.
pub const HEWN_FINDING_FLIPPED_EDGE: u32 = 5;

/// One fault of a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnFinding {
    /// One of the `HEWN_FINDING_` constants.
    pub kind: u32,
    /// The vertex, the simplex, or the vertex at which the edge starts.
    pub index: u32,
    /// The vertex at which the edge ends, or `HEWN_NONE`.
    pub other: u32,
}

/// How many faults of each kind a mesh has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnValidation {
    /// The sum of `counts`, which is 0 for a clean solid.
    pub total: usize,
    /// Indexed by the `HEWN_FINDING_` constants.
    pub counts: [usize; 6],
}

/// Counts and locates the faults of triangles (`corners` is 3) or of tetrahedra (4), whose edges
/// are those of their surface. A fault is no error, but an index out of range is.
///
/// `findings` gets `total` values of `HewnFinding`, ordered by kind, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_validate(
    validation: *mut HewnValidation,
    findings: *mut HewnBuffer,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    corners: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let validation = call.slot("validation", validation)?;
        let findings = call.optional("findings", findings, Call::buffer::<HewnFinding>)?;
        let positions = call.coords("positions", positions)?;
        let (triangles, tetrahedra) = match corners {
            3 => (Some(indices_or_soup(call, positions, simplices)?), Indices::soup(0)),
            4 => (None, indices_or_soup(call, positions, simplices)?),
            _ => return Err(Error::invalid("corners", "is none of 3 4")),
        };
        call.with_arena(arena, |arena| {
            let found = match triangles {
                Some(triangles) => mesh::validate_triangles(positions, triangles, arena)?,
                None => mesh::validate_tetrahedra(positions, tetrahedra, arena)?,
            };
            let mut counts = [0; 6];
            listed(&found).for_each(|finding| counts[finding.kind as usize] += 1);
            let total = counts.iter().sum();
            findings.reserve(total)?.write(listed(&found));
            validation.write(HewnValidation { total, counts });
            Ok(())
        })
    })
}

/// The arena size for `hewn_mesh_validate`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_validate_scratch(
    vertices: usize,
    simplices: usize,
    corners: u32,
) -> usize {
    match corners {
        3 => mesh::validate_triangles_scratch(vertices, simplices),
        _ => mesh::validate_tetrahedra_scratch(vertices, simplices),
    }
}

fn indices_or_soup<'a, const N: usize>(
    call: &mut Call<'a>,
    positions: Coords<'_>,
    simplices: *const HewnIndices,
) -> Result<Indices<'a, N>> {
    let simplices = call.optional("indices", simplices, Call::indices)?;
    // A last simplex that lacks a corner is then refused as out of range.
    Ok(simplices.unwrap_or(Indices::soup(positions.len().div_ceil(N))))
}

fn listed(found: &Findings<'_>) -> impl Iterator<Item = HewnFinding> {
    let elements = [
        (HEWN_FINDING_NON_FINITE, found.non_finite),
        (HEWN_FINDING_DEGENERATE, found.degenerate),
        (HEWN_FINDING_INVERTED, found.inverted),
    ];
    let edges = [
        (HEWN_FINDING_OPEN_EDGE, found.open_edges),
        (HEWN_FINDING_NON_MANIFOLD_EDGE, found.non_manifold_edges),
        (HEWN_FINDING_FLIPPED_EDGE, found.flipped_edges),
    ];
    let elements = elements.into_iter().flat_map(|(kind, list)| {
        list.iter().map(move |&index| HewnFinding { kind, index, other: HEWN_NONE })
    });
    elements.chain(edges.into_iter().flat_map(|(kind, list)| {
        list.iter().map(move |&[index, other]| HewnFinding { kind, index, other })
    }))
}
