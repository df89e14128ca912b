//! The boundary of the tetrahedra: extracted, or labelled where it is.

use super::equal;
use crate::complex::Collection::{self, Edges, Tetrahedra, Triangles, Vertices};
use crate::complex::{Complex, builtin};
use crate::memory::{Arena, Buffer};
use crate::mesh::{self, TetSurface};
use crate::{NONE, Result};

impl Complex<'_> {
    /// The outward boundary of the tetrahedra as a mesh of triangles, or a clone if there are none.
    ///
    /// A face has the attributes of its tetrahedron, which it names in [`builtin::PARENT`]. Those
    /// of a triangle on the same vertices take precedence. The time is that of [`mesh::tet_surface`].
    pub fn surface(&self, arena: &mut Arena<'_>) -> Result<Self> {
        if self.size(Tetrahedra) == 0 {
            return Ok(self.clone());
        }
        arena.scope().run(|| self.surface_scratch(), |arena| self.extract_surface(arena))
    }

    /// The complex with [`builtin::ON_SURFACE`] on its vertices and simplices, for the boundary of
    /// its tetrahedra. The time is that of [`mesh::tet_surface`].
    pub fn with_surface_labels(&self, arena: &mut Arena<'_>) -> Result<Self> {
        arena.scope().run(|| self.surface_scratch(), |arena| self.label_surface(arena))
    }

    /// An arena size that is enough for [`surface`](Self::surface) and
    /// [`with_surface_labels`](Self::with_surface_labels).
    pub fn surface_scratch(&self) -> usize {
        let faces = 4 * self.size(Tetrahedra);
        let sides = if self.size(Edges) == 0 { 0 } else { 3 * faces };
        Arena::measure(|arena| {
            arena.skip(mesh::tet_surface_scratch(self.size(Vertices), self.size(Tetrahedra)))?;
            if self.size(Triangles) + self.size(Edges) > 0 {
                arena.list::<[u32; 3]>(faces)?;
                equal::layout(faces + self.size(Triangles), &mut arena.scope())?;
                arena.list::<[u32; 2]>(sides)?;
                equal::layout(sides + self.size(Edges), arena)?;
            }
            Ok(())
        })
    }

    fn extract_surface(&self, arena: &mut Arena<'_>) -> Result<Self> {
        let found = mesh::tet_surface(&self.mesh()?, arena)?;
        let mut surface = self.clone();
        surface.remove_collection(Edges)?;
        surface.remove_collection(Tetrahedra)?;
        surface.select(Vertices, found.vertices)?;
        let own: &[u32] = match self.attributes(Triangles).next() {
            Some(_) if self.size(Triangles) > 0 => {
                equal::find_simplices(faces(&found, arena)?, self.topology(), arena)?
            }
            _ => &[],
        };
        surface.select(Triangles, own)?;
        surface.set_simplices(Buffer::from_slice(self.pool(), found.triangles)?)?;
        surface.inherit_from_tetrahedra(self, own, found.parents)?;
        surface.put(Triangles, builtin::PARENT, NONE, found.parents.iter().copied())?;
        Ok(surface)
    }

    /// `own` has the triangle of `source` that each face is, and may be empty if none is.
    fn inherit_from_tetrahedra(
        &mut self,
        source: &Self,
        own: &[u32],
        parents: &[u32],
    ) -> Result<()> {
        for column in source.attributes(Tetrahedra) {
            let Ok(of_triangles) = source.find(Triangles, column.name()) else {
                self.attach(Triangles, column.with_values(column.selected(parents)?))?;
                continue;
            };
            let both =
                of_triangles.joined([(source, Triangles), (source, Tetrahedra)].into_iter())?;
            let rows = parents.iter().enumerate().map(|(face, &parent)| match own.get(face) {
                None | Some(&NONE) => source.size(Triangles) as u32 + parent,
                Some(&triangle) => triangle,
            });
            let values = both.selected(&Buffer::collect(self.pool(), rows)?)?;
            self.replace(Triangles, both.with_values(values))?;
        }
        Ok(())
    }

    fn label_surface(&self, arena: &mut Arena<'_>) -> Result<Self> {
        let found = mesh::tet_surface(&self.mesh()?, arena)?;
        let mut labelled = self.clone();
        let mut on_surface = found.vertices.iter().peekable();
        let vertices =
            (0..self.size(Vertices) as u32).map(|v| on_surface.next_if_eq(&&v).is_some());
        labelled.put(Vertices, builtin::ON_SURFACE, 0, vertices.map(u8::from))?;
        labelled.put(Tetrahedra, builtin::ON_SURFACE, 0, found.boundary_faces.iter().copied())?;

        let is_needed = self.size(Triangles) + self.size(Edges) > 0;
        let faces = if is_needed { faces(&found, arena)? } else { &[] };
        labelled.label_among(faces, &mut arena.scope())?;
        let side = |side: usize| mesh::side_ends(faces, side as u32);
        let sides = arena.mapped(if self.size(Edges) == 0 { 0 } else { 3 * faces.len() }, side)?;
        labelled.label_among(sides, arena)?;
        Ok(labelled)
    }

    fn label_among<const N: usize>(
        &mut self,
        among: &[[u32; N]],
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let found = equal::find_simplices(self.topology(), among, arena)?;
        let labels = found.iter().map(|&row| u8::from(row != NONE));
        self.put(Collection::simplex(N), builtin::ON_SURFACE, 0, labels)
    }
}

/// The triangles of a surface, on the vertices of its tetrahedra.
pub(super) fn faces<'a>(surface: &TetSurface<'_>, arena: &mut Arena<'a>) -> Result<&'a [[u32; 3]]> {
    let face =
        |face: usize| surface.triangles[face].map(|corner| surface.vertices[corner as usize]);
    Ok(arena.mapped(surface.triangles.len(), face)?)
}
