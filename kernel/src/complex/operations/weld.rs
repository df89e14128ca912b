//! Welding the vertices of a complex.

use super::equal;
use crate::Result;
use crate::complex::Collection::Vertices;
use crate::complex::Complex;
use crate::memory::Arena;
use crate::mesh;

/// How to weld a complex. The default merges only vertices that are equal in every column.
#[derive(Clone, Copy, Debug, Default)]
pub struct WeldOptions {
    /// The furthest that a vertex may move.
    pub tolerance: f64,
    /// Merges vertices whose attributes differ too, and keeps those of the first.
    pub ignore_attributes: bool,
}

impl Complex<'_> {
    /// The complex with its vertices merged as [`mesh::weld`] does, in expected linear time.
    ///
    /// Vertices whose attributes differ stay apart, but move to the same place, so that no seam
    /// opens. A simplex that loses a corner is dropped.
    pub fn welded(&self, options: &WeldOptions, arena: &mut Arena<'_>) -> Result<Self> {
        arena.scope().run(|| self.weld_scratch(), |arena| self.weld(options, arena))
    }

    /// An arena size that is enough for [`welded`](Self::welded).
    pub fn weld_scratch(&self) -> usize {
        let vertices = self.size(Vertices);
        Arena::measure(|arena| {
            arena.scope().skip(mesh::weld_scratch(vertices))?;
            arena.list::<[u32; 2]>(vertices)?;
            arena.scope().list::<u32>(self.most_simplices())?;
            equal::layout(vertices, arena)?;
            arena.list::<[u32; 2]>(vertices).map(drop)
        })
    }

    fn weld(&self, options: &WeldOptions, arena: &mut Arena<'_>) -> Result<Self> {
        self.check_indices(self.size(Vertices))?;
        let by_place = mesh::weld(self.positions(), options.tolerance, arena)?;
        let mut kept = arena.list(by_place.count)?;
        kept.extend(by_place.sources());
        let mut welded = self.clone();
        let place = |vertex: u32| by_place.remap[vertex as usize];
        let repeats = |simplex: &[u32], at: usize| {
            simplex[..at].iter().any(|&v| place(v) == place(simplex[at]))
        };
        welded.retain_simplices(
            |simplex| !(1..simplex.len()).any(|at| repeats(simplex, at)),
            arena,
        )?;
        if options.ignore_attributes || self.attributes(Vertices).next().is_none() {
            welded.select_vertices(&kept, by_place.remap)?;
            return Ok(welded);
        }
        let attributes = self.attributes(Vertices);
        let numbers =
            equal::first_alike(self.size(Vertices), |at| by_place.remap[at], attributes, arena)?;
        let sources = number_firsts(numbers, arena)?;
        welded.select_vertices(sources, numbers)?;
        if options.tolerance > 0.0 {
            let moved = |new: usize| kept[place(sources[new]) as usize];
            let moved = self.protected(Vertices).selected(arena.mapped(sources.len(), moved)?)?;
            welded.set_protected(Vertices, moved)?;
        }
        Ok(welded)
    }
}

/// Numbers the rows that are their own first, lists them, and gives each row its first's number.
fn number_firsts<'a>(firsts: &mut [u32], arena: &mut Arena<'a>) -> Result<&'a mut [u32]> {
    let mut listed = arena.list(firsts.len())?;
    for row in 0..firsts.len() {
        let first = firsts[row] as usize;
        firsts[row] = if first == row { listed.len() as u32 } else { firsts[first] };
        if first == row {
            listed.push(row as u32);
        }
    }
    Ok(listed.into_slice())
}
