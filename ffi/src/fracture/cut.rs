//! The calls that cut a solid.

use super::{HewnPiecesOut, HewnSolid, cell_range, plane_of};
use crate::call::call;
use crate::{HewnArena, HewnCoords, HewnError, HewnStatus};
use hewn_kernel::fracture::{Fracture, Solid, fracture_size, link, pieces_scratch};
use hewn_kernel::view::Coords;

/// Breaks a solid along the Voronoi cells of `sites`, and gives the pieces in at most `cell_count`
/// cells from `first_cell`. Pass 0 and `SIZE_MAX` for all. A cell may hold several pieces, or none.
///
/// A cell gives the same bits in any call and on any thread, so a host can stop at its frame budget
/// and resume. Each call sorts all the sites again, in linear time. Neighbours are linked to the
/// pieces of this call; `hewn_pieces_link` links those of several.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_solid_fracture(
    out: *const HewnPiecesOut,
    solid: *const HewnSolid,
    sites: *const HewnCoords,
    first_cell: usize,
    cell_count: usize,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (out, solid, sites) =
            (call.pieces_out(out)?, call.solid(solid)?, call.coords("sites", sites)?);
        let cells = cell_range(first_cell, cell_count, sites.len())?;
        call.with_arena(arena, |arena| {
            let pieces = Fracture::voronoi(solid, sites, arena)?.pieces_in(cells, arena)?;
            link(pieces, arena)?;
            out.write(pieces, arena)
        })
    })
}

/// An estimate of the arena size for `cells` cells among `sites` of a solid with `triangles`. For
/// a slice, pass 2 for both. The output decides the real size, which the arena's `peak` shows.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_solid_fracture_scratch(
    triangles: usize,
    sites: usize,
    cells: usize,
) -> usize {
    fracture_size(sites).saturating_add(pieces_scratch(triangles, cells.min(sites)))
}

/// Cuts a solid at `a x + b y + c z = d`, where `plane` is `{a, b, c, d}`. The pieces on the side
/// where the sum is less than `d` come first and have cell 0. The others have cell 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_solid_slice(
    out: *const HewnPiecesOut,
    solid: *const HewnSolid,
    plane: *const f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (out, solid) = (call.pieces_out(out)?, call.solid(solid)?);
        let halves = Fracture::slice(solid, &plane_of(call.numbers("plane", plane)?)?);
        call.with_arena(arena, |arena| out.write(halves.pieces(arena)?, arena))
    })
}

/// `hewn_plate_create` and `hewn_solid_fracture` in one call, for `sites` of 2 components. The
/// arena needs what both of those do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_plate_shatter(
    out: *const HewnPiecesOut,
    points: *const HewnCoords,
    rings: *const u32,
    ring_count: usize,
    thickness: f64,
    sites: *const HewnCoords,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let out = call.pieces_out(out)?;
        let (points, rings) =
            (call.coords("points", points)?, call.slice("rings", rings, ring_count)?);
        let sites = call.coords::<2>("sites", sites)?;
        call.with_arena(arena, |arena| {
            let plate = Solid::plate(points, rings, thickness, arena)?;
            let sites =
                arena.mapped(sites.len(), |site| sites.vec2(site).extend(0.0).to_array())?;
            out.write(Fracture::voronoi(&plate, Coords::new(sites), arena)?.pieces(arena)?, arena)
        })
    })
}
