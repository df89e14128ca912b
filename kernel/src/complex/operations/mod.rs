//! Operations on a whole complex. Each runs an algorithm on views, and applies the maps that it
//! returns to every column. All but `transform` leave the complex alone and return another, which
//! shares the columns that did not change.

mod bake;
mod equal;
mod filter;
mod fracture;
mod merge;
mod normals;
mod orient;
mod parts;
mod remesh;
mod simplices;
mod surface;
mod transform;
mod weld;

pub use filter::FilterOptions;
pub use orient::Orientation;
pub use remesh::SourceMap;
pub use weld::WeldOptions;

use super::attributes::PROTECTED;
use super::{Collection, Column, Complex, Value, builtin};
use crate::Result;
use crate::memory::{Arena, Buffer};
use core::slice::ChunksExact;

/// The collections that make up the geometry of one instance.
const GEOMETRY: [Collection; 4] =
    [Collection::Vertices, Collection::Edges, Collection::Triangles, Collection::Tetrahedra];

impl<'s> Complex<'s> {
    /// The size of the largest collection of simplices.
    fn most_simplices(&self) -> usize {
        Collection::SIMPLICES.map(|of| self.size(of)).into_iter().fold(0, usize::max)
    }

    /// Replaces the positions or a topology, whose collection's attributes must be as long.
    fn set_protected(&mut self, collection: Collection, rows: Buffer<'s, u8>) -> Result<()> {
        self.columns.make_mut()?[collection as usize].values = rows;
        Ok(())
    }

    /// Adds a column, in place of any that has its name.
    fn replace(&mut self, collection: Collection, column: Column<'s>) -> Result<()> {
        if let Ok(index) = self.index_of(collection, column.name()) {
            self.destroy_at(index)?;
        }
        self.attach(collection, column)
    }

    /// [`replace`](Self::replace), with a column of `rows`.
    fn put<T: Value>(
        &mut self,
        collection: Collection,
        name: &str,
        default: T,
        rows: impl ExactSizeIterator<Item = T>,
    ) -> Result<()> {
        self.replace(collection, Column::new(name, default, Buffer::collect(self.pool(), rows)?)?)
    }

    /// Removes the rows and the attributes of a collection of simplices.
    fn remove_collection(&mut self, collection: Collection) -> Result<()> {
        for index in (PROTECTED..self.columns.len()).rev() {
            if self.columns[index].collection() == collection {
                self.destroy_at(index)?;
            }
        }
        self.set_protected(collection, Buffer::new(self.pool()))
    }

    /// Clears [`builtin::POINT`] on the vertices that pass `is_copy`, so that no point is doubled.
    fn unmark_points(&mut self, is_copy: impl Fn(usize) -> bool) -> Result<()> {
        let Ok(index) = self.index_of(Collection::Vertices, builtin::POINT) else { return Ok(()) };
        let size = self.columns[index].value_type().size();
        let flags = self.open_at(index)?.into_bytes().chunks_exact_mut(size).enumerate();
        flags.filter(|&(vertex, _)| is_copy(vertex)).for_each(|(_, flag)| flag.fill(0));
        Ok(())
    }

    /// The vertices of each simplex in a collection of them.
    fn simplices(&self, collection: Collection) -> ChunksExact<'_, u32> {
        let topology = self.protected(collection);
        bytemuck::cast_slice(topology.bytes()).chunks_exact(topology.value_type().components)
    }

    /// Keeps the simplices that pass `test`, with a `u32` of scratch for each in a collection.
    fn retain_simplices(
        &mut self,
        test: impl Fn(&[u32]) -> bool,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        for collection in Collection::SIMPLICES {
            let mut scope = arena.scope();
            let mut kept = scope.list(self.size(collection))?;
            let rows = self.simplices(collection).zip(0..);
            kept.extend(rows.filter(|(simplex, _)| test(simplex)).map(|(_, row)| row));
            self.select(collection, &kept)?;
        }
        Ok(())
    }
}
