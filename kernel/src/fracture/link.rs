//! Matching each inner face with its other side, which another cell made.

use super::{Neighbour, Piece};
use crate::memory::Arena;
use crate::{Error, NONE, Result};

/// One side of an inner face.
#[derive(Clone, Copy)]
struct Side {
    /// The two cells, the lower in the high half.
    cells: u64,
    is_of_higher: bool,
    piece: u32,
    neighbour: u32,
}

/// Fills in [`Neighbour::piece`] with places in `pieces`, which may come from any cells in any
/// order. It takes O(n log n) time, and is quadratic in the faces that two cells share.
pub fn link<'a>(pieces: &mut [Piece<'a>], arena: &mut Arena<'a>) -> Result<()> {
    let mut all = arena.list(pieces.iter().map(|piece| piece.neighbours.len()).sum())?;
    pieces.iter().for_each(|piece| all.extend(piece.neighbours.iter().copied()));
    let owners = pieces.iter().map(|piece| (piece.cell, piece.neighbours.len()));
    link_neighbours(&mut all, owners, arena)?;
    let mut rest = &*all.into_slice();
    for piece in pieces {
        (piece.neighbours, rest) = rest.split_at(piece.neighbours.len());
    }
    Ok(())
}

/// [`link`] for the `neighbours` of one piece after another. `pieces` gives each one's cell and
/// its number of neighbours.
pub fn link_neighbours(
    neighbours: &mut [Neighbour],
    pieces: impl Iterator<Item = (u32, usize)> + Clone,
    arena: &mut Arena<'_>,
) -> Result<()> {
    if pieces.clone().fold(0, |sum, (_, count)| count.saturating_add(sum)) != neighbours.len() {
        return Err(Error::invalid("neighbours", "the pieces have another number of them"));
    }
    let scratch = &mut arena.scope();
    let mut sides = scratch.list::<Side>(neighbours.len())?;
    for ((own, count), piece) in pieces.zip(0..) {
        for (index, neighbour) in neighbours.iter().enumerate().skip(sides.len()).take(count) {
            let other = neighbour.cell;
            let cells = u64::from(own.min(other)) << 32 | u64::from(own.max(other));
            sides.push(Side { cells, is_of_higher: own > other, piece, neighbour: index as u32 });
        }
    }
    sides.sort_unstable_by_key(|side| side.cells);
    for shared in sides.chunk_by(|a, b| a.cells == b.cells) {
        for side in shared {
            let own = neighbours[side.neighbour as usize];
            let mismatch = |other: &Side| {
                let other = &neighbours[other.neighbour as usize];
                own.centre.distance_squared(other.centre) + (own.area - other.area).abs()
            };
            let facing = shared.iter().filter(|other| other.is_of_higher != side.is_of_higher);
            let best = facing
                .min_by(|a, b| mismatch(a).total_cmp(&mismatch(b)).then(a.piece.cmp(&b.piece)));
            neighbours[side.neighbour as usize].piece = best.map_or(NONE, |other| other.piece);
        }
    }
    Ok(())
}

/// An arena size that is enough for [`link`] or [`link_neighbours`].
pub fn link_scratch(neighbours: usize) -> usize {
    Arena::measure(|arena| arena.list::<(Neighbour, Side)>(neighbours).map(drop))
}
