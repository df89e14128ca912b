//! Triangulating and extruding outlines.

use crate::call::outputs::{MaybeOutput, MaybeReserved};
use crate::call::{Call, call};
use crate::{
    HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnIndices, HewnIndicesOut,
    HewnStatus,
};
use hewn_kernel::polygon;
use hewn_kernel::view::Coords;

/// Extrudes a triangulated polygon along the vector `offset` into a closed, outward solid.
///
/// The triangles of `cap` all wind the same way, and `points` have 2 or 3 `dimensions`.
/// `positions`, which always have 3, get the points that the cap uses and then the same at the far
/// end. `sources` gets the index (`uint32_t`) of the point that each came from. `triangles` gets
/// the near cap, the far cap and the walls. Room for 2 positions for each point is enough, and for
/// 2 triangles for each triangle of the cap and each edge of its border. `sources` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_polygon_extrude(
    positions: *mut HewnCoordsOut,
    triangles: *mut HewnIndicesOut,
    sources: *mut HewnBuffer,
    points: *const HewnCoords,
    dimensions: u32,
    cap: *const HewnIndices,
    offset: *const f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let positions = call.coords_out::<3>("positions", positions)?;
        let triangles = call.indices_out::<3>("triangles", triangles)?;
        let sources = call.optional("sources", sources, Call::buffer::<u32>)?;
        let (points, cap) = (call.polygon(points, dimensions)?, call.indices("cap", cap)?);
        let offset = call.numbers::<3>("offset", offset)?.into();
        call.with_arena(arena, |arena| {
            let prism = polygon::extrude(points, cap, offset, arena)?;
            let count = prism.positions.len();
            let positions = positions.holding(&Coords::new(prism.positions).bounds()?)?;
            let (positions, sources) = (positions.reserve(count)?, sources.reserve(count)?);
            let triangles = triangles.indexing(count)?.reserve(prism.triangles.len())?;
            positions.write(prism.positions.iter().copied());
            sources.write(prism.sources.iter().copied());
            triangles.write(prism.triangles.iter().copied());
            Ok(())
        })
    })
}

/// The arena size for `hewn_polygon_extrude`, given the number of points and of the cap's triangles.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_polygon_extrude_scratch(points: usize, triangles: usize) -> usize {
    polygon::extrude_scratch(points, triangles)
}
