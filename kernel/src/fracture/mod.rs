//! Breaking solids into closed pieces, along a plane or along the cells of a Voronoi diagram.
//!
//! A [`Solid`] is prepared once. A [`Fracture`] divides space into cells, and gives the
//! [`Piece`]s in any one of them or in all.
//!
//! ```
//! use hewn_kernel::fracture::{Fracture, Pattern, Solid};
//! use hewn_kernel::{memory::Arena, view::Coords};
//!
//! let mut block = vec![core::mem::MaybeUninit::uninit(); 100_000];
//! let arena = &mut Arena::new(&mut block);
//! let outline = [[0f32, 0.], [2., 0.], [2., 1.], [0., 1.]];
//! let pane = Solid::plate(Coords::new(&outline), &[4], 0.5, arena)?;
//! let sites = pane.sites(10, &Pattern::Uniform, 7, arena)?;
//! let pieces = Fracture::voronoi(&pane, Coords::new(sites), arena)?.pieces(arena)?;
//!
//! let volume: f64 = pieces.iter().map(|piece| piece.mass.volume).sum();
//! assert!(pieces.len() == 10 && (volume - 1.0).abs() < 1e-12);
//! # Ok::<(), hewn_kernel::Error>(())
//! ```

mod cut;
mod link;
mod piece;
mod plane;
mod sites;
mod solid;
mod voronoi;

pub use link::{link, link_neighbours, link_scratch};
pub use piece::{Neighbour, Piece};
pub use plane::Plane;
pub use sites::Pattern;
pub use solid::{Options, Solid, Source, plate_size, solid_size};
pub use voronoi::{Cell, CellFace, MAX_WALLS, Voronoi, check_wall_count, voronoi_size};

use crate::memory::{Arena, List};
use crate::view::Coords;
use crate::{Element, Error, NONE, Result};
use core::ops::Range;
use cut::Cut;
use voronoi::{NO_SUCH_CELL, coords};

/// A solid and the cells that it is to be broken into. Threads may share it.
pub struct Fracture<'a> {
    solid: &'a Solid<'a>,
    cells: Cells<'a>,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Cells<'a> {
    Halves(Plane),
    Voronoi(Voronoi<'a>),
}

impl<'a> Fracture<'a> {
    /// Two cells: 0 behind `plane`, and 1 in front of it.
    pub fn slice(solid: &'a Solid<'a>, plane: &Plane) -> Self {
        Self { solid, cells: Cells::Halves(*plane) }
    }

    /// A cell for each of `sites`, which may lie anywhere. It takes linear time.
    pub fn voronoi<'b: 'a>(
        solid: &'a Solid<'a>,
        sites: Coords<'_>,
        arena: &mut Arena<'b>,
    ) -> Result<Self> {
        if sites.is_empty() {
            return Err(Error::invalid("sites", "there are none"));
        }
        let bounds = solid.bounds();
        let bounds =
            bounds.expanded(bounds.size().length() / 1024.0 + 4.0 * solid.surface.tolerance);
        let cells = arena.run(
            || fracture_size(sites.len()),
            |arena| match solid.is_plate {
                true => {
                    let level = |site| sites.vec3(site).with_z(bounds.centre().0.z);
                    Voronoi::new(coords(arena.mapped(sites.len(), level)?), &bounds, &[], arena)
                }
                false => Voronoi::new(sites, &bounds, &[], arena),
            },
        )?;
        Ok(Self { solid, cells: Cells::Voronoi(cells) })
    }

    /// The number of cells. Each may hold any number of pieces, or none.
    pub fn cell_count(&self) -> usize {
        match &self.cells {
            Cells::Halves(_) => 2,
            Cells::Voronoi(cells) => cells.cell_count(),
        }
    }

    /// All the pieces, cell after cell, [linked](link) to their neighbours.
    pub fn pieces<'b>(&self, arena: &mut Arena<'b>) -> Result<&'b mut [Piece<'b>]> {
        let pieces = self.pieces_in(0..self.cell_count(), arena)?;
        link(pieces, arena)?;
        Ok(pieces)
    }

    /// The pieces in some of the cells. A cell gives the same bits whenever and on whichever thread
    /// it is asked for, so a host can stop at its frame budget and resume.
    ///
    /// A cell's time goes with the triangles in it or on its first planes, times its number of
    /// planes. If it has several bodies, each cavity may also be tested against all their triangles.
    pub fn pieces_in<'b>(
        &self,
        cells: Range<usize>,
        arena: &mut Arena<'b>,
    ) -> Result<&'b mut [Piece<'b>]> {
        if cells.end > self.cell_count() {
            return Err(NO_SUCH_CELL.at(Element::Site, cells.start.max(self.cell_count())));
        }
        let estimate = || pieces_scratch(self.solid.triangle_count(), cells.len());
        arena.run(estimate, |arena| {
            let mut pieces: List<'_, Piece<'_>> = arena.list(cells.len() + cells.len() / 4)?;
            for cell in cells.clone() {
                let part = (self.solid, cell as u32);
                cut::add_pieces(&mut pieces, part, |arena| self.cuts(cell, arena), arena)?;
            }
            Ok(pieces.into_slice())
        })
    }

    /// The planes around `cell`, with those that remove the most first, unless it is empty.
    fn cuts<'b>(&self, cell: usize, arena: &mut Arena<'b>) -> Result<Option<&'b [Cut]>> {
        let cells = match &self.cells {
            Cells::Halves(plane) => {
                let plane = if cell == 0 { *plane } else { plane.flipped() };
                return Ok(Some(arena.filled(1, Cut { plane, cell: 1 - cell as u32 })?));
            }
            Cells::Voronoi(cells) => cells,
        };
        let faces = cells.cell(cell, arena)?.faces;
        let mut others = arena.list(faces.len())?;
        for other in faces.iter().map(|face| face.neighbour).filter(|&other| other != NONE) {
            others.push((cells.separation(cell, other as usize).to_bits(), other));
        }
        others.sort_unstable();
        let cut = |index: usize| Cut {
            plane: cells.plane(cell, others[index].1 as usize),
            cell: others[index].1,
        };
        Ok((!faces.is_empty()).then_some(&*arena.mapped(others.len(), cut)?))
    }
}

/// An arena size that is enough for [`Fracture::voronoi`].
pub fn fracture_size(sites: usize) -> usize {
    voronoi_size(sites, 0).saturating_add(sites.saturating_mul(size_of::<[f64; 3]>()))
}

/// An estimate of the arena size for the pieces in `cells` cells of a solid with `triangles`, the
/// result included. The output decides the real size, which a solid full of holes can exceed.
pub fn pieces_scratch(triangles: usize, cells: usize) -> usize {
    let crossed = triangles.saturating_mul(cells).isqrt();
    let terms = [(1, 32_000), (triangles, 600), (crossed, 600), (cells, 7_000)];
    terms.iter().fold(0, |sum, &(count, bytes)| count.saturating_mul(bytes).saturating_add(sum))
}
