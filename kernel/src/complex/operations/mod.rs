//! Operations on a whole complex. Each runs an algorithm on views, and applies the maps that it
//! returns to every column. All but `transform` leave the complex alone and return another, which
//! shares the columns that did not change.

mod bake;
mod equal;
mod merge;
mod transform;
mod weld;

pub use weld::WeldOptions;

use super::{Collection, Complex};
use crate::Result;
use crate::memory::{Arena, Buffer};

/// The collections that make up the geometry of one instance.
const GEOMETRY: [Collection; 4] =
    [Collection::Vertices, Collection::Edges, Collection::Triangles, Collection::Tetrahedra];

impl<'s> Complex<'s> {
    /// The size of the largest collection of simplices.
    fn most_simplices(&self) -> usize {
        Collection::SIMPLICES.map(|of| self.size(of)).into_iter().fold(0, usize::max)
    }

    /// Replaces the positions or a topology by as many other rows.
    fn set_protected(&mut self, collection: Collection, rows: Buffer<'s, u8>) -> Result<()> {
        self.columns.make_mut()?[collection as usize].values = rows;
        Ok(())
    }

    /// Keeps the simplices of `N` corners that pass `test`. It takes a `u32` of scratch for each.
    fn retain_simplices<const N: usize>(
        &mut self,
        test: impl Fn(&[u32; N]) -> bool,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let simplices = self.topology::<N>();
        let mut kept = arena.list(simplices.len())?;
        kept.extend((0..simplices.len() as u32).filter(|&row| test(&simplices[row as usize])));
        self.select(Collection::simplex(N), &kept)
    }
}
