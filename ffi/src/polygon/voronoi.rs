//! Voronoi cells in the plane, and circumcentres.

use crate::call::outputs::{MaybeOutput, MaybeReserved};
use crate::call::{Call, call};
use crate::{HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnStatus};
use hewn_kernel::math::Bounds;
use hewn_kernel::polygon;

/// Parts a convex polygon into the cells that are nearest to each site.
///
/// `sites`, `border` and `corners` have 2 components. The points of `border`, such as the corners
/// of a box, may come in any order. The cell of site `s` has the `corners` from `starts[s]` up to
/// `starts[s + 1]`, anticlockwise. It has none if the site repeats an earlier one or is nearest to
/// no part of the polygon. `neighbours` gets the site across the edge from each corner to the next,
/// or `HEWN_NONE` along the border.
///
/// `starts` needs room for a `uint32_t` more than there are sites. For `corners`, and for the
/// `uint32_t` of `neighbours`, 6 for each site and 1 for each point of the border are enough.
/// `neighbours` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_polygon_voronoi(
    starts: *mut HewnBuffer,
    corners: *mut HewnCoordsOut,
    neighbours: *mut HewnBuffer,
    sites: *const HewnCoords,
    border: *const HewnCoords,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let starts = call.buffer::<u32>("starts", starts)?;
        let corners = call.coords_out::<2>("corners", corners)?;
        let neighbours = call.optional("neighbours", neighbours, Call::buffer::<u32>)?;
        let (sites, border) = (call.coords("sites", sites)?, call.coords("border", border)?);
        call.with_arena(arena, |arena| {
            let cells = polygon::voronoi_cells(sites, border, arena)?;
            let outermost = border.iter().map(|[x, y]| [x, y, 0.0].into());
            let corners = corners.holding(&Bounds::around(outermost))?;
            let (starts, count) = (starts.reserve(cells.starts.len())?, cells.corners.len());
            let (corners, neighbours) = (corners.reserve(count)?, neighbours.reserve(count)?);
            starts.write(cells.starts.iter().copied());
            corners.write(cells.corners.iter().copied());
            neighbours.write(cells.neighbours.iter().copied());
            Ok(())
        })
    })
}

/// The arena size for `hewn_polygon_voronoi`, given the number of sites and of the border's points.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_polygon_voronoi_scratch(sites: usize, border: usize) -> usize {
    polygon::voronoi_scratch(sites, border)
}

/// The centre of the circle through the points `a`, `b` and `c`, each of 3 numbers.
///
/// Points on a line give `HEWN_ERR_COLLINEAR`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_triangle_circumcentre(
    result: *mut f64,
    a: *const f64,
    b: *const f64,
    c: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (a, b) = (call.numbers::<3>("a", a)?, call.numbers::<3>("b", b)?);
        let centre = polygon::circumcentre(a.into(), b.into(), call.numbers::<3>("c", c)?.into())?;
        call.answer(result.cast(), centre.0.to_array())
    })
}
