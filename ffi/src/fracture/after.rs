//! What a host does with pieces afterwards: carrying attributes over, and linking neighbours.

use super::{HewnNeighbour, HewnPiece, HewnSource};
use crate::call::{Call, call};
use crate::{HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnStatus};
use hewn_kernel::fracture::{Neighbour, Source, link_neighbours, link_scratch};
use hewn_kernel::{Element, Error, ErrorKind, NONE, Result};

/// Interpolates an `attribute` of the input's vertices, with 1 to 4 `components`, at `count`
/// vertices of pieces. It leaves the `values` on inner faces as they are, so carry normals and UVs
/// over the flat and planar ones. Normals are not brought back to length 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_pieces_carry(
    values: *mut HewnCoordsOut,
    sources: *const HewnSource,
    count: usize,
    attribute: *const HewnCoords,
    components: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let sources = call.slice("sources", sources, count)?;
        match components {
            1 => carry::<1>(call, values, sources, attribute),
            2 => carry::<2>(call, values, sources, attribute),
            3 => carry::<3>(call, values, sources, attribute),
            4 => carry::<4>(call, values, sources, attribute),
            _ => Err(Error::invalid("components", "is not from 1 to 4")),
        }
    })
}

fn carry<const N: usize>(
    call: &mut Call<'_>,
    values: *mut HewnCoordsOut,
    sources: &[HewnSource],
    attribute: *const HewnCoords,
) -> Result<()> {
    let (values, attribute) =
        (call.coords_out::<N>("values", values)?, call.coords::<N>("attribute", attribute)?);
    let outer = sources.iter().enumerate().filter(|(_, source)| source.corners[0] != NONE);
    let is_beyond =
        |source: &HewnSource| source.corners.iter().any(|&at| at as usize >= attribute.len());
    if let Some((row, _)) = outer.clone().find(|(_, source)| is_beyond(source)) {
        let error =
            Error::new(ErrorKind::IndexOutOfRange, "names a vertex that the attribute lacks");
        return Err(error.about("sources").at(Element::Row, row));
    }
    let mut values = values.reserve(sources.len())?.into_view();
    for (row, &HewnSource { corners, weights }) in outer {
        values.set(row, Source { corners, weights }.mix(attribute));
    }
    Ok(())
}

/// Links pieces that several calls made. `neighbours` holds those of each of `pieces` in turn, and
/// `across` gets a `uint32_t` for each: the place in `pieces` of the piece there, or `HEWN_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_pieces_link(
    across: *mut HewnBuffer,
    pieces: *const HewnPiece,
    piece_count: usize,
    neighbours: *const HewnNeighbour,
    neighbour_count: usize,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let across = call.buffer::<u32>("across", across)?;
        let pieces = call.slice("pieces", pieces, piece_count)?;
        let given = call.slice("neighbours", neighbours, neighbour_count)?;
        call.with_arena(arena, |arena| {
            let across = across.reserve(given.len())?;
            let neighbours = arena.mapped(given.len(), |row| {
                let HewnNeighbour { cell, piece, area, centre } = given[row];
                Neighbour { cell, piece, area, centre: centre.into() }
            })?;
            let owners = pieces.iter().map(|piece| (piece.cell, piece.neighbour_count as usize));
            link_neighbours(neighbours, owners, arena)?;
            across.write(neighbours.iter().map(|neighbour| neighbour.piece));
            Ok(())
        })
    })
}

/// An arena size that is enough for `hewn_pieces_link`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_pieces_link_scratch(neighbours: usize) -> usize {
    link_scratch(neighbours)
}
