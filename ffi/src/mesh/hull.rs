//! The convex hull.

use super::topology::SubsetOut;
use crate::call::call;
use crate::{HewnArena, HewnBuffer, HewnCoords, HewnError, HewnIndicesOut, HewnStatus};
use hewn_kernel::mesh::{convex_hull, convex_hull_scratch};

/// The convex hull of points, as a closed, outward surface on its corners alone. Points in one
/// plane give a polygon with two sides, and points on one line give its ends and no triangles.
///
/// `max_triangles` is 0 for no limit, or at least 4; Unity allows 255. A hull that it cuts short
/// lies within the full one. `triangles` needs room for the limit or two per point.
///
/// `vertices` gets the corners as `uint32_t` indices of points, and `triangles` index that list.
/// If `vertices` is null, they index the points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_hull(
    triangles: *mut HewnIndicesOut,
    vertices: *mut HewnBuffer,
    points: *const HewnCoords,
    max_triangles: usize,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let out = SubsetOut::claim(call, triangles, vertices)?;
        let points = call.coords("points", points)?;
        call.with_arena(arena, |arena| {
            let hull = convex_hull(points, limit(max_triangles), arena)?;
            out.write(hull.triangles, hull.vertices)
        })
    })
}

/// The arena size for `hewn_points_hull`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_points_hull_scratch(points: usize, max_triangles: usize) -> usize {
    convex_hull_scratch(points, limit(max_triangles))
}

fn limit(max_triangles: usize) -> Option<usize> {
    (max_triangles > 0).then_some(max_triangles)
}
