//! Filtering the triangles of a complex, and keeping all else that it holds.

mod appearance;

use super::{SourceMap, equal};
use crate::complex::Collection::{Edges, Tetrahedra, Triangles, Vertices};
use crate::complex::{Complex, builtin};
use crate::filter::{self, Channel, Filtered, Report};
use crate::memory::{Arena, Buffer};
use crate::{NONE, Result};

/// How to filter a complex. The default changes neither its shape nor its look.
#[derive(Clone, Copy, Debug, Default)]
pub struct FilterOptions {
    /// What counts as the same shape.
    pub geometry: filter::Options,
    /// Drops the attributes of vertices and triangles, so that the shape alone decides.
    pub ignore_attributes: bool,
}

/// What a vertex is needed for.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// Nothing: it is a point on its own.
    Loose,
    /// Triangles alone, so it may go.
    Surface,
    /// An edge, a tetrahedron or a point element, which must stay attached.
    Pinned,
}

impl<'s> Complex<'s> {
    /// The complex without the vertices that [`filter::filter`] finds redundant, in the same time.
    ///
    /// A vertex stays unless every real attribute is linear across it, and every integer, text
    /// and triangle attribute is constant around it. Edges, tetrahedra and points all stay.
    pub fn filtered(
        &self,
        options: &FilterOptions,
        arena: &mut Arena<'_>,
    ) -> Result<(Self, Report)> {
        self.check_indices(self.size(Vertices))?;
        let source = if options.ignore_attributes { self.bare()? } else { self.clone() };
        arena.scope().run(|| self.filter_scratch(), |arena| source.filter(&options.geometry, arena))
    }

    /// An arena size that is enough for [`filtered`](Self::filtered).
    pub fn filter_scratch(&self) -> usize {
        let (vertices, triangles) = (self.size(Vertices), self.size(Triangles));
        Arena::measure(|arena| {
            arena.list::<Use>(vertices)?;
            arena.list::<Channel<'_>>(self.most_channels())?;
            arena.list::<f64>(vertices)?;
            equal::layout(vertices, arena)?;
            equal::layout(triangles, arena)?;
            arena.skip(filter::filter_scratch(vertices, triangles, self.most_channels()))?;
            arena.list::<u32>(vertices).map(drop)
        })
    }

    /// The complex without the attributes of its vertices and triangles.
    fn bare(&self) -> Result<Self> {
        let mut bare = self.clone();
        for column in self.looks().chain(self.attributes(Triangles)) {
            bare.destroy(column.collection(), column.name())?;
        }
        Ok(bare)
    }

    fn filter(&self, options: &filter::Options, arena: &mut Arena<'_>) -> Result<(Self, Report)> {
        let (mesh, arena) = (self.mesh()?, &mut arena.scope());
        let uses = self.vertex_uses(arena)?;
        let appearance = self.appearance(uses, arena)?;
        let filtered = filter::filter(&mesh, &appearance, options, arena)?;
        let places = arena.filled(uses.len(), NONE)?;
        let sources = self.with_bystanders(&filtered, uses, places)?;
        let mut result = self.clone();
        result.repoint(Edges, places)?;
        result.repoint(Tetrahedra, places)?;
        result.apply(&SourceMap {
            triangles: filtered.triangles,
            triangle_sources: filtered.triangle_sources,
            vertex_sources: &sources,
            blends: filtered.blends,
            positions: None,
        })?;
        result.unmark_points(|vertex| places[sources[vertex] as usize] != vertex as u32)?;
        Ok((result, filtered.report))
    }

    fn vertex_uses<'a>(&self, arena: &mut Arena<'a>) -> Result<&'a [Use]> {
        let uses = arena.filled(self.size(Vertices), Use::Loose)?;
        self.topology::<3>().as_flattened().iter().for_each(|&at| uses[at as usize] = Use::Surface);
        let others = self.simplices(Edges).chain(self.simplices(Tetrahedra));
        others.flatten().for_each(|&vertex| uses[vertex as usize] = Use::Pinned);
        if let Ok(flags) = self.find(Vertices, builtin::POINT) {
            let points = (0..uses.len()).filter(|&vertex| flags.number(vertex, 0) != 0.0);
            points.for_each(|vertex| uses[vertex] = Use::Pinned);
        }
        Ok(uses)
    }

    /// The sources of the filter's vertices, and then of those that it left out but that must stay.
    /// `places` gets the new vertex that stands for each old one.
    fn with_bystanders(
        &self,
        filtered: &Filtered<'_>,
        uses: &[Use],
        places: &mut [u32],
    ) -> Result<Buffer<'s, u32>> {
        let kept = &*filtered.vertex_sources;
        kept.iter().enumerate().rev().for_each(|(new, &old)| places[old as usize] = new as u32);
        for blend in filtered.blends.iter() {
            let place = &mut places[kept[blend.vertex as usize] as usize];
            if *place == blend.vertex {
                *place = NONE;
            }
        }
        let mut sources = Buffer::from_slice(self.pool(), kept)?;
        for (vertex, (place, &usage)) in places.iter_mut().zip(uses).enumerate() {
            if *place == NONE && usage != Use::Surface {
                *place = sources.len() as u32;
                sources.push(vertex as u32)?;
            }
        }
        Ok(sources)
    }
}
