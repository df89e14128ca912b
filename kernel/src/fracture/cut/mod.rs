//! The part of a solid that lies behind some planes.
//!
//! While it is cut, it is only a list of edges that each name their two faces. A face is whatever
//! its edges bound, so cutting decides nothing but one side for each point, and every face stays a
//! set of closed loops however the arithmetic rounds. Triangles come last.

mod assemble;
mod chunk;
mod fill;
mod islands;
mod split;

use super::{Piece, Plane, Solid};
use crate::Result;
use crate::memory::{Arena, List};
use chunk::Chunk;

/// A plane to cut along, and the cell in front of it.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub plane: Plane,
    pub cell: u32,
}

/// Adds the pieces that lie behind the cuts of `cell` to `pieces`, and keeps no scratch.
pub(super) fn add_pieces<'a>(
    pieces: &mut List<'a, Piece<'a>>,
    (solid, cell): (&Solid<'_>, u32),
    cuts: impl for<'s> FnOnce(&mut Arena<'s>) -> Result<Option<&'s [Cut]>>,
    arena: &mut Arena<'a>,
) -> Result<()> {
    let packed = arena.keep(|arena| {
        let Some(cuts) = cuts(arena)? else { return Ok(Default::default()) };
        let mut chunk = Chunk::gather(solid, cuts, arena)?;
        (0..cuts.len()).try_for_each(|cut| chunk.split(cut, arena))?;
        chunk.drop_empty_edges(&mut arena.scope())?;
        let skin = fill::fill(&mut chunk, arena)?;
        let islands = islands::find(&chunk, &skin, arena)?;
        assemble::pack(&chunk, &skin, &islands, arena)
    })?;
    assemble::unpack(pieces, packed, (solid, cell), arena)
}
