//! Triangulating many outlines in one call.

use super::{Crossing, Facing, Outline, Points, Triangulation, triangulate, triangulate_scratch};
use crate::memory::{Arena, List};
use crate::{Error, ErrorKind, Result};

/// The triangles of many outlines.
#[derive(Debug)]
pub struct Triangulations<'a> {
    /// Those of each outline in turn. The crossings are numbered after the last outline's points.
    pub all: Triangulation<'a>,
    /// For each outline, its number of triangles, or why it has none.
    pub outcomes: &'a [Result<u32, ErrorKind>],
}

/// [`triangulate`] for outlines that follow each other in `points` and in `rings`, with
/// `ring_counts` rings each. A bad outline does not stop the rest.
pub fn triangulate_batch<'a>(
    points: Points<'_>,
    mut rings: &[u32],
    ring_counts: &[u32],
    facing: Facing,
    arena: &mut Arena<'a>,
) -> Result<Triangulations<'a>> {
    super::check_count(points.len())?;
    super::check_total("rings", rings, points.len())?;
    super::check_total("ring_counts", ring_counts, rings.len())?;
    let mut batch = Batch::new(points.len(), ring_counts.len(), arena)?;
    for &count in ring_counts {
        let own = rings.split_off(..count as usize).unwrap_or_default();
        let end = batch.start + own.iter().sum::<u32>() as usize;
        let outline = Outline::new(points.range(batch.start..end), own);
        match batch.append(&outline, facing, arena) {
            Err(error) if error.kind == ErrorKind::BlockTooSmall => return Err(error),
            outcome => batch.outcomes.push(outcome.map_err(|error| error.kind)),
        }
        batch.start = end;
    }
    let (triangles, crossings) = (batch.triangles.into_slice(), batch.crossings.into_slice());
    let all = Triangulation { triangles, crossings };
    Ok(Triangulations { all, outcomes: batch.outcomes.into_slice() })
}

/// The bytes that are enough for [`triangulate_batch`], its result included, if no edges cross and
/// no outline has more than `largest` points.
pub fn triangulate_batch_scratch(points: usize, outlines: usize, largest: usize) -> usize {
    Arena::measure(|arena| {
        Batch::new(points, outlines, arena)?;
        arena.skip(triangulate_scratch(largest, 0))
    })
}

struct Batch<'a> {
    triangles: List<'a, [u32; 3]>,
    crossings: List<'a, Crossing>,
    outcomes: List<'a, Result<u32, ErrorKind>>,
    points: usize,
    /// The first point of the outline in hand.
    start: usize,
}

impl<'a> Batch<'a> {
    fn new(points: usize, outlines: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let (triangles, outcomes) = (arena.list(points.saturating_mul(2))?, arena.list(outlines)?);
        Ok(Self { triangles, crossings: List::default(), outcomes, points, start: 0 })
    }

    /// The lists cannot grow while the scratch is in use, so an outline that overfills them is
    /// triangulated twice.
    fn append(&mut self, outline: &Outline, facing: Facing, arena: &mut Arena<'a>) -> Result<u32> {
        loop {
            let Triangulation { triangles, crossings } =
                triangulate(outline, facing, &mut arena.scope())?;
            let (size, added) = (outline.points.len() as u32, crossings.len());
            let (count, first_crossing) = (triangles.len(), self.points + self.crossings.len());
            if first_crossing + added > u32::MAX as usize {
                return Err(Error::new(ErrorKind::TooLarge, "the edges cross too often"));
            }
            if count <= self.triangles.capacity() - self.triangles.len()
                && added <= self.crossings.capacity() - self.crossings.len()
            {
                let (start, beyond) = (self.start as u32, first_crossing as u32 - size);
                let rename = |index: u32| index + if index < size { start } else { beyond };
                self.triangles.extend(triangles.iter().map(|triangle| triangle.map(rename)));
                let renamed = |c: &Crossing| Crossing { between: c.between.map(rename), ..*c };
                self.crossings.extend(crossings.iter().map(renamed));
                return Ok(count as u32);
            }
            arena.grow(&mut self.triangles, count)?;
            arena.grow(&mut self.crossings, added)?;
        }
    }
}
