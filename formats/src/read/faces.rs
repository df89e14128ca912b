//! Faces of any size, as triangles.

use hewn_kernel::Result;
use hewn_kernel::complex::Complex;
use hewn_kernel::glam::{DVec2, DVec3};
use hewn_kernel::memory::{Arena, Buffer};
use hewn_kernel::polygon::{Projection, fill_boundary, fill_boundary_scratch};
use hewn_kernel::view::Coords;

/// Faces of three or more corners, one after another.
pub struct Faces<'a> {
    pub corners: &'a [u32],
    pub sizes: &'a [u32],
}

impl Faces<'_> {
    /// An arena size that is enough for [`fill`](Self::fill), where no face has more `corners`.
    pub fn scratch(corners: usize) -> usize {
        if corners <= 3 {
            return 0;
        }
        Arena::measure(|arena| {
            arena.list::<DVec2>(corners)?;
            arena.list::<[u32; 2]>(corners)?;
            arena.skip(fill_boundary_scratch(corners, corners))
        })
    }

    /// Makes the triangles of `complex`: n - 2 for each face of n corners, in the faces' order.
    pub fn fill(&self, complex: &mut Complex<'_>, arena: &mut Arena<'_>) -> Result<()> {
        let (pool, count) = (complex.pool(), self.corners.len() - 2 * self.sizes.len());
        if count == self.sizes.len() {
            return complex
                .set_simplices(Buffer::from_slice(pool, self.corners.as_chunks::<3>().0)?);
        }
        let mut triangles = Buffer::collect(pool, core::iter::repeat_n([0; 3], count))?;
        let (mut corners, mut unfilled) = (self.corners, triangles.make_mut()?);
        let positions = complex.positions();
        for &size in self.sizes {
            let (face, own);
            (face, corners) = corners.split_at(size as usize);
            (own, unfilled) = unfilled.split_at_mut(face.len() - 2);
            match *face {
                [a, b, c] => own[0] = [a, b, c],
                [a, b, c, d] if has_inner_diagonal(positions, [a, b, c, d]) => {
                    own.copy_from_slice(&[[a, b, c], [a, c, d]]);
                }
                _ => arena.scope().run(
                    || {
                        Self::scratch(
                            self.sizes.iter().fold(0, |most, &own| most.max(own as usize)),
                        )
                    },
                    |arena| fill_face(own, face, positions, arena),
                )?,
            }
        }
        complex.set_simplices(triangles)
    }
}

/// Whether the diagonal that other programs take, from the first corner, lies inside the face.
#[inline]
fn has_inner_diagonal(positions: Coords<'_>, face: [u32; 4]) -> bool {
    let [a, b, c, d] = face.map(|vertex| positions.vec3(vertex as usize));
    (b - a).cross(c - a).dot((c - a).cross(d - a)) > 0.0
}

fn fill_face(
    triangles: &mut [[u32; 3]],
    face: &[u32],
    positions: Coords<'_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let corner = |index: usize| positions.vec3(face[index] as usize);
    let fan = (2..face.len()).map(|i| (corner(i - 1) - corner(0)).cross(corner(i) - corner(0)));
    let projection = Projection::along(fan.sum::<DVec3>());
    let points = arena.mapped(face.len(), |index| projection.project(corner(index)))?;
    let edges =
        arena.mapped(face.len(), |from| [from, (from + 1) % face.len()].map(|i| i as u32))?;
    let filled = fill_boundary(points, edges, arena)?.triangles;
    // A face that overlaps itself can fill with more triangles. A fan has the same border.
    let fits = filled.len() == triangles.len();
    for (triangle, at) in triangles.iter_mut().zip(0..) {
        let corners = if fits { filled[at as usize] } else { [0, at + 1, at + 2] };
        *triangle = corners.map(|index| face[index as usize]);
    }
    Ok(())
}
