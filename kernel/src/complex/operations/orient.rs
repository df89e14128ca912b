//! Rewinding triangles and tetrahedra.

use super::{equal, surface};
use crate::complex::Collection::{Tetrahedra, Triangles, Vertices};
use crate::complex::{Complex, builtin};
use crate::memory::Arena;
use crate::mesh::{self, Flips};
use crate::view::IndicesMut;
use crate::{NONE, Result};
use bytemuck::CheckedBitPattern;

/// What decides the side that a triangle faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum Orientation {
    /// The solid: that of the tetrahedra if there are any, or else as [`mesh::orient_outward`] finds
    /// it. A vertex normal that is left behind its triangles is turned round too.
    #[default]
    Outward = 0,
    /// The column [`builtin::NORMAL`] of the vertices.
    ByNormals = 1,
}

impl Complex<'_> {
    /// The complex with its triangles rewound to face as `orientation` says, and its tetrahedra to
    /// have a positive volume. The time is that of [`mesh::orient_outward`].
    pub fn oriented(&self, orientation: Orientation, arena: &mut Arena<'_>) -> Result<Self> {
        arena.scope().run(|| self.orient_scratch(), |arena| self.orient(orientation, arena))
    }

    /// An arena size that is enough for [`oriented`](Self::oriented).
    pub fn orient_scratch(&self) -> usize {
        let (vertices, triangles) = (self.size(Vertices), self.size(Triangles));
        Arena::measure(|arena| {
            arena.scope().skip(mesh::orient_each_scratch(self.most_simplices()))?;
            arena.list::<u32>(triangles)?;
            arena.skip(match self.size(Tetrahedra) {
                0 => mesh::orient_outward_scratch(vertices, triangles),
                _ => self.surface_scratch(),
            })?;
            arena.list::<f64>(vertices).map(drop)
        })
    }

    fn orient(&self, orientation: Orientation, arena: &mut Arena<'_>) -> Result<Self> {
        let mut oriented = self.clone();
        if self.size(Tetrahedra) > 0 {
            oriented.flip::<4>(&mesh::orient_tetrahedra(&self.mesh()?, &mut arena.scope())?)?;
        }
        let triangles = self.mesh()?;
        let flips = match orientation {
            Orientation::ByNormals => {
                let normals = self.find(Vertices, builtin::NORMAL).and_then(|own| own.coords());
                let normals = normals.map_err(|error| error.about(builtin::NORMAL))?;
                mesh::orient_by_normals(&triangles, normals, arena)?
            }
            _ if self.size(Triangles) == 0 => return Ok(oriented),
            _ if self.size(Tetrahedra) == 0 => mesh::orient_outward(&triangles, arena)?,
            _ => self.against_the_boundary(arena)?,
        };
        oriented.flip::<3>(&flips)?;
        if orientation == Orientation::Outward && !flips.simplices.is_empty() {
            oriented.turn_normals(flips.simplices, arena)?;
        }
        Ok(oriented)
    }

    fn flip<const N: usize>(&mut self, flips: &Flips<'_>) -> Result<()> {
        if !flips.simplices.is_empty() {
            flips.apply(IndicesMut::new(self.topology_mut::<N>()?));
        }
        Ok(())
    }

    /// The triangles that lie on the boundary of the tetrahedra and face into it.
    fn against_the_boundary<'a>(&self, arena: &mut Arena<'a>) -> Result<Flips<'a>> {
        let (triangles, mut wrong) = (self.topology::<3>(), arena.list(self.size(Triangles))?);
        let arena = &mut arena.scope();
        let faces = surface::faces(&mesh::tet_surface(&self.mesh()?, arena)?, arena)?;
        let found = equal::find_simplices(triangles, faces, arena)?;
        wrong.extend((0..triangles.len() as u32).filter(|&row| {
            let ([a, b, c], face) = (triangles[row as usize], found[row as usize]);
            face != NONE && ![[a, b, c], [b, c, a], [c, a, b]].contains(&faces[face as usize])
        }));
        Ok(Flips { simplices: wrong.into_slice() })
    }

    /// Negates the normals at the corners of `flipped` that point behind most of the area there.
    fn turn_normals(&mut self, flipped: &[u32], arena: &mut Arena<'_>) -> Result<()> {
        let before = self.clone();
        let Ok(normals) = before.find(Vertices, builtin::NORMAL).and_then(|own| own.coords::<3>())
        else {
            return Ok(());
        };
        let (triangles, agreement) = (before.mesh::<3>()?, arena.zeroed::<f64>(normals.len())?);
        for (row, corners) in before.topology::<3>().iter().enumerate() {
            let [a, b, c] = triangles.corners(row);
            for vertex in corners.map(|vertex| vertex as usize) {
                agreement[vertex] += normals.vec3(vertex).dot((b - a).cross(c - a));
            }
        }
        let [turned] = self.open([(Vertices, builtin::NORMAL)])?;
        let mut turned = turned.into_coords::<3>()?;
        let corners = flipped.iter().flat_map(|&row| before.topology::<3>()[row as usize]);
        for vertex in corners.map(|vertex| vertex as usize).filter(|&at| agreement[at] < 0.0) {
            turned.set(vertex, normals.get(vertex).map(|component| 0.0 - component));
        }
        Ok(())
    }
}
