//! Sorting and fanning convex polygons.

use super::{HewnFacing, HewnPolygonResult};
use crate::call::{Call, call};
use crate::{HewnArena, HewnCoords, HewnError, HewnIndicesOut, HewnStatus};
use core::mem::MaybeUninit;
use hewn_kernel::Result;
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon;

/// Sorts the points of a convex polygon about their centroid.
///
/// `order` gets their indices, one to an element. `dimensions` is 2, or 3 for any plane in space,
/// whose default normal is the one with its largest component positive. Points that are not convex
/// are still sorted by angle. The errors are `HEWN_ERR_TOO_FEW_POINTS` and `HEWN_ERR_COLLINEAR`.
/// `order` needs room for every point. `facing` may be null, and so may `arena` up to 16 points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_convex_sort(
    order: *mut HewnIndicesOut,
    points: *const HewnCoords,
    dimensions: u32,
    facing: *const HewnFacing,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 3 buffers, |call| {
        let (points, facing) = (call.polygon(points, dimensions)?, call.facing(facing)?);
        let order = call.indices_out("order", order)?;
        call.with_any_arena(arena, |arena| {
            order.stream(|out| {
                polygon::sort_convex(out, points, facing, arena).map(|()| points.len())
            })
        })
    })
}

/// Sorts as `hewn_convex_sort` does, and fans the polygon into triangles.
///
/// Every triangle has area and every distinct point is used. Points that are not convex give
/// `HEWN_ERR_NOT_CONVEX`. `triangles` needs room for 2 fewer than there are points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_convex_fan(
    triangles: *mut HewnIndicesOut,
    points: *const HewnCoords,
    dimensions: u32,
    facing: *const HewnFacing,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 3 buffers, |call| {
        let (points, facing) = (call.polygon(points, dimensions)?, call.facing(facing)?);
        let triangles = call.indices_out("triangles", triangles)?;
        call.with_any_arena(arena, |arena| {
            triangles.stream(|out| polygon::fan_convex(out, points, facing, arena))
        })
    })
}

/// `hewn_convex_sort` for `count` polygons that follow each other in `points`, with `sizes` points
/// each.
///
/// The indices count from the start of `points`. A bad polygon adds nothing to `order`, and does
/// not stop the rest or fail the call: see its entry of `results`, which has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_convex_sort_batch(
    order: *mut HewnIndicesOut,
    results: *mut HewnPolygonResult,
    points: *const HewnCoords,
    dimensions: u32,
    sizes: *const u32,
    count: usize,
    facing: *const HewnFacing,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 5 buffers, |call| {
        let (points, facing) = (call.polygon(points, dimensions)?, call.facing(facing)?);
        let (order, sizes) =
            (call.indices_out("order", order)?, call.slice("sizes", sizes, count)?);
        let report = &mut reporter(call.array("results", results, count)?);
        call.with_any_arena(arena, |arena| {
            order
                .stream(|out| polygon::sort_convex_batch(out, points, sizes, facing, arena, report))
        })
    })
}

/// `hewn_convex_fan` for many polygons, in the manner of `hewn_convex_sort_batch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_convex_fan_batch(
    triangles: *mut HewnIndicesOut,
    results: *mut HewnPolygonResult,
    points: *const HewnCoords,
    dimensions: u32,
    sizes: *const u32,
    count: usize,
    facing: *const HewnFacing,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 5 buffers, |call| {
        let (points, facing) = (call.polygon(points, dimensions)?, call.facing(facing)?);
        let triangles = call.indices_out("triangles", triangles)?;
        let sizes = call.slice("sizes", sizes, count)?;
        let report = &mut reporter(call.array("results", results, count)?);
        call.with_any_arena(arena, |arena| {
            triangles
                .stream(|out| polygon::fan_convex_batch(out, points, sizes, facing, arena, report))
        })
    })
}

/// The arena size for sorting or fanning polygons of up to `largest` points: 0 up to 16.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_convex_scratch(largest: usize) -> usize {
    polygon::convex_scratch(largest)
}

fn reporter(results: &mut [MaybeUninit<HewnPolygonResult>]) -> impl FnMut(usize, Result<usize>) {
    |polygon, result| {
        results[polygon].write(result.map(|n| n as u32).map_err(|error| error.kind).into());
    }
}

impl Call<'_> {
    /// Like `with_arena`, but null stands for an empty one.
    #[inline]
    fn with_any_arena(
        &mut self,
        arena: *mut HewnArena,
        work: impl FnOnce(&mut Arena<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut empty = HewnArena::default();
        self.with_arena(if arena.is_null() { &raw mut empty } else { arena }, work)
    }
}
