//! Triangulating and extruding outlines.

use super::{HewnFacing, HewnPolygonResult};
use crate::call::outputs::{MaybeOutput, MaybeReserved, Output};
use crate::call::{Call, call};
use crate::{
    HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnIndices, HewnIndicesOut,
    HewnStatus,
};
use core::mem::MaybeUninit;
use hewn_kernel::polygon::{self, Crossing, Outline, Triangulation};
use hewn_kernel::view::{Coords, IndicesMut};
use hewn_kernel::{Error, Result};

/// A point that was added where two edges cross.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnPolygonCrossing {
    /// Where it is. With 2 dimensions, z is 0.
    pub position: [f64; 3],
    /// How far it is from the first of `between` to the second, from 0 to 1.
    pub along: f64,
    /// The points, or earlier crossings, from which to interpolate its attributes.
    pub between: [u32; 2],
}

/// The constrained Delaunay triangulation of the region that rings bound by the even-odd rule.
///
/// `points` have 2 `dimensions`, or 3 for any plane in space, whose default normal is the one about
/// which the first ring winds anticlockwise. `rings` has the number of points in each ring, and
/// points after the last ring are inner points. With a `ring_count` of 0, all points make one ring.
/// Rings may wind either way, touch, nest and cross. `constraints` are pairs of points to join.
///
/// `crossings` gets a `HewnPolygonCrossing` for each point that is added. `triangles` number these
/// after the given points, and need room for 2 for each point and crossing. `constraints` and
/// `facing` may be null. So may `crossings`, which then counts as having no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_polygon_triangulate(
    triangles: *mut HewnIndicesOut,
    crossings: *mut HewnBuffer,
    points: *const HewnCoords,
    dimensions: u32,
    rings: *const u32,
    ring_count: usize,
    constraints: *const HewnIndices,
    facing: *const HewnFacing,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let triangles = call.indices_out("triangles", triangles)?;
        let crossings = call.optional("crossings", crossings, Call::buffer)?;
        let (points, facing) = (call.polygon(points, dimensions)?, call.facing(facing)?);
        let (whole, rings) = ([points.len() as u32], call.slice("rings", rings, ring_count)?);
        let mut outline = Outline::new(points, if rings.is_empty() { &whole } else { rings });
        if let Some(constraints) = call.optional("constraints", constraints, Call::indices)? {
            outline.constraints = constraints;
        }
        call.with_arena(arena, |arena| {
            let found = polygon::triangulate(&outline, facing, arena)?;
            write_triangulation(triangles, crossings, &found, points.len())
        })
    })
}

/// The arena size for `hewn_polygon_triangulate` if no edges cross. As an estimate, count 4 more
/// points for each crossing.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_polygon_triangulate_scratch(points: usize, constraints: usize) -> usize {
    polygon::triangulate_scratch(points, constraints)
}

/// `hewn_polygon_triangulate` for `count` polygons that follow each other in `points` and in
/// `rings`, with `ring_counts` rings each.
///
/// The indices count from the start of `points`. A bad polygon adds no triangles, and does not stop
/// the rest or fail the call: see its entry of `results`, which has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_polygon_triangulate_batch(
    triangles: *mut HewnIndicesOut,
    crossings: *mut HewnBuffer,
    results: *mut HewnPolygonResult,
    points: *const HewnCoords,
    dimensions: u32,
    rings: *const u32,
    ring_count: usize,
    ring_counts: *const u32,
    count: usize,
    facing: *const HewnFacing,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let triangles = call.indices_out("triangles", triangles)?;
        let crossings = call.optional("crossings", crossings, Call::buffer)?;
        let results = call.array("results", results, count)?;
        let (points, facing) = (call.polygon(points, dimensions)?, call.facing(facing)?);
        let rings = call.slice("rings", rings, ring_count)?;
        let ring_counts = call.slice("ring_counts", ring_counts, count)?;
        call.with_arena(arena, |arena| {
            let found = polygon::triangulate_batch(points, rings, ring_counts, facing, arena)?;
            write_triangulation(triangles, crossings, &found.all, points.len())?;
            for (result, &outcome) in results.iter_mut().zip(found.outcomes) {
                result.write(outcome.into());
            }
            Ok(())
        })
    })
}

/// The arena size for `hewn_polygon_triangulate_batch`, if no edges cross and no polygon has more
/// than `largest` points.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_polygon_triangulate_batch_scratch(
    points: usize,
    polygons: usize,
    largest: usize,
) -> usize {
    polygon::triangulate_batch_scratch(points, polygons, largest)
}

#[inline]
fn write_triangulation(
    triangles: Output<IndicesMut<'_>>,
    crossings: Option<Output<&mut [MaybeUninit<HewnPolygonCrossing>]>>,
    found: &Triangulation<'_>,
    points: usize,
) -> Result<()> {
    let added = found.crossings.len();
    if crossings.is_none() && added > 0 {
        return Err(Error::buffer_too_small("crossings", added));
    }
    let triangles = triangles.indexing(points + added)?.reserve(found.triangles.len())?;
    let convert =
        |&Crossing { position, along, between }| HewnPolygonCrossing { position, along, between };
    crossings.reserve(added)?.write(found.crossings.iter().map(convert));
    triangles.write(found.triangles.iter().copied());
    Ok(())
}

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
