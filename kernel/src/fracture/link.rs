//! Matching each inner face with its other side, which another cell made.

use super::{Neighbour, Piece};
use crate::memory::Arena;
use crate::{Error, NONE, Result};
use glam::DVec3;

/// A direction of just under unit length, along which faces in rows and columns do not tie.
const ASKEW: DVec3 = DVec3::new(0.5377, 0.6811, 0.4969);

/// One side of an inner face.
#[derive(Clone, Copy)]
struct Side {
    /// The two cells, the lower in the high half.
    cells: u64,
    is_of_higher: bool,
    /// Where its centre is along [`ASKEW`].
    along: f64,
    piece: u32,
    neighbour: u32,
}

/// Fills in [`Neighbour::piece`] with places in `pieces`, which may come from any cells in any
/// order. It takes O(n log n) time, and for a face that has no twin, a look at all the faces
/// that its two cells share.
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
            let along = neighbour.centre.0.dot(ASKEW);
            sides.push(Side {
                cells,
                is_of_higher: own > other,
                along,
                piece,
                neighbour: index as u32,
            });
        }
    }
    sides.sort_unstable_by(|a, b| {
        (a.cells, a.is_of_higher).cmp(&(b.cells, b.is_of_higher)).then(a.along.total_cmp(&b.along))
    });
    for shared in sides.chunk_by(|a, b| a.cells == b.cells) {
        let (lower, higher) = shared.split_at(shared.partition_point(|side| !side.is_of_higher));
        for side in shared {
            let facing = if side.is_of_higher { lower } else { higher };
            neighbours[side.neighbour as usize].piece = best_match(side, facing, neighbours);
        }
    }
    Ok(())
}

/// The piece of the `facing` side that is most like `side` in centre and area.
fn best_match(side: &Side, facing: &[Side], neighbours: &[Neighbour]) -> u32 {
    let (own, mut best) = (&neighbours[side.neighbour as usize], (f64::INFINITY, NONE));
    // False once the sides are too far along to be better.
    let mut consider = |other: &Side| {
        let Neighbour { centre, area, .. } = neighbours[other.neighbour as usize];
        let candidate =
            (own.centre.distance_squared(centre) + (own.area - area).abs(), other.piece);
        best = if candidate < best { candidate } else { best };
        (other.along - side.along) * (other.along - side.along) <= best.0
    };
    let (before, after) = facing.split_at(facing.partition_point(|other| other.along < side.along));
    let (mut before, mut after) = (Some(before.iter().rev()), Some(after.iter()));
    while before.is_some() || after.is_some() {
        before.take_if(|rest| !rest.next().is_some_and(&mut consider));
        after.take_if(|rest| !rest.next().is_some_and(&mut consider));
    }
    best.1
}

/// An arena size that is enough for [`link`] or [`link_neighbours`].
pub fn link_scratch(neighbours: usize) -> usize {
    Arena::measure(|arena| arena.list::<(Neighbour, Side)>(neighbours).map(drop))
}
