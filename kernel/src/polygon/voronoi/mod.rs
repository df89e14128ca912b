//! Voronoi cells in the plane, as the dual of an exact Delaunay triangulation.

mod centres;
mod clip;

pub use centres::circumcentre;

use super::insertion::Delaunay;
use super::{Points, convex, extent};
use crate::memory::{Arena, List};
use crate::view::Coords;
use crate::{Element, Error, ErrorKind, NONE, Result};
use clip::{BORDER, Clipper, Corner};
use core::ops::Range;
use glam::DVec2;

const MAX_BORDER: usize = 4096;

/// A convex cell for each site.
#[derive(Debug)]
pub struct Cells<'a> {
    /// Where each cell's corners start, and then where the last one's end.
    pub starts: &'a [u32],
    /// The corners of each cell in turn, anticlockwise. Cells that share one agree on its bits.
    pub corners: &'a [[f64; 2]],
    /// The site across the edge from each corner to the next, or [`NONE`] along the border.
    pub neighbours: &'a [u32],
}

impl Cells<'_> {
    /// The corners of the cell of `site`.
    #[inline]
    pub fn range(&self, site: usize) -> Range<usize> {
        self.starts[site] as usize..self.starts[site + 1] as usize
    }
}

/// Parts a convex polygon into the cells that are nearest to each site.
///
/// The points of `border` may come in any order. A site that repeats an earlier one, or is nearest
/// to no part of the polygon, has a cell without corners. Cells that meet only in a point are not
/// neighbours. Takes expected O(n log n + n m + m²) time for n sites and m points of the
/// border, which may have up to 4,096.
pub fn voronoi_cells<'a>(
    sites: Coords<'_, 2>,
    border: Coords<'_, 2>,
    arena: &mut Arena<'a>,
) -> Result<Cells<'a>> {
    super::check_count(sites.len())?;
    if border.len() > MAX_BORDER {
        return Err(
            Error::new(ErrorKind::TooLarge, "it has more than 4,096 points").about("border")
        );
    }
    let query = || voronoi_scratch(sites.len(), border.len());
    arena.run(query, |arena| {
        let mut cells = Builder::new(sites.len(), border.len(), arena)?;
        let arena = &mut arena.scope();
        let border = corners_of(border, arena).map_err(|error| error.about("border"))?;
        let (points, used) = points_of(sites, border, arena)?;
        let delaunay = Delaunay::new(points, &mut used.iter().copied(), 0, arena)?;
        let (centres, are_some_equal) = centres::of_triangles(&delaunay, arena)?;
        let mut clipper = Clipper::new(border, largest_cell(sites.len(), border.len()), arena)?;
        let passed = arena.zeroed::<u32>(centres.len())?;
        for slot in 1..centres.len() {
            passed[slot] = clipper.sides_passed(centres[slot]);
        }
        for site in 0..sites.len() as u32 {
            let mut any_passed = 0u32;
            let corners = delaunay.around(site).map(|spoke| {
                any_passed |= passed[spoke as usize / 4];
                Corner { position: centres[spoke as usize / 4], across: delaunay.net.apex(spoke) }
            });
            clipper.cell.clear();
            clipper.cell.extend(corners);
            if any_passed == 0 && !are_some_equal {
                cells.push_whole(&clipper.cell)?;
                continue;
            }
            if any_passed != 0 {
                clipper.clip(delaunay.position(site), &delaunay.points, any_passed)?;
            }
            cells.push(&clipper.cell)?;
        }
        Ok(cells.finish())
    })
}

/// The bytes that are enough for [`voronoi_cells`], its result included.
pub fn voronoi_scratch(sites: usize, border: usize) -> usize {
    Arena::measure(|arena| {
        let (points, slots) =
            (sites.saturating_add(2), Delaunay::triangles(sites.saturating_add(1)));
        Builder::new(sites, border, arena)?;
        arena.list::<DVec2>(border.saturating_add(1))?;
        arena.scope().list::<u32>(border)?;
        arena.list::<DVec2>(points)?;
        arena.list::<u32>(sites)?;
        Delaunay::layout(points, sites, 0, arena)?;
        centres::layout(slots, arena)?;
        Clipper::new(&[], largest_cell(sites, border.saturating_add(1)), arena)?;
        arena.list::<u32>(slots).map(drop)
    })
}

/// A cell borders on the other sites, the frame and the border.
fn largest_cell(sites: usize, border: usize) -> usize {
    sites.saturating_add(border).saturating_add(8)
}

/// The border's corners, anticlockwise, with the first again at the end.
fn corners_of<'a>(border: Coords<'_, 2>, arena: &mut Arena<'a>) -> Result<&'a [DVec2]> {
    let mut corners = arena.list(border.len() + 1)?;
    let mut scope = arena.scope();
    let order = convex::corners(Points::Flat(border), scope.zeroed(border.len())?)?;
    corners.extend(order.iter().chain(&order[..1]).map(|&index| border.vec2(index as usize)));
    Ok(corners.into_slice())
}

/// The points that the frame must be far from, and those of them that are sites with a chance of
/// a cell. Sites that have none are put aside, or a stray one would cost the others their precision.
fn points_of<'a>(
    sites: Coords<'_, 2>,
    border: &[DVec2],
    arena: &mut Arena<'a>,
) -> Result<(&'a [DVec2], &'a [u32])> {
    sites.check_coordinates().map_err(|error| error.at(Element::Site, error.index))?;
    let (low, high) = extent(border.iter().copied());
    let mut points = arena.list(sites.len() + 2)?;
    points.extend(sites.iter().map(DVec2::from));
    let distance = |site: DVec2| site.distance_squared(low.midpoint(high));
    let nearest = points.iter().map(|&site| distance(site)).fold(f64::MAX, f64::min);
    let reach = 2.0 * (nearest + low.distance_squared(high));
    let mut used = arena.list(sites.len())?;
    for (index, site) in (0..).zip(points.iter_mut()) {
        if distance(*site) <= reach { used.push(index) } else { *site = low }
    }
    points.extend([low, high]);
    Ok((points.into_slice(), used.into_slice()))
}

struct Builder<'a> {
    starts: List<'a, u32>,
    corners: List<'a, [f64; 2]>,
    neighbours: List<'a, u32>,
    has_empty_cell: bool,
}

impl<'a> Builder<'a> {
    /// By Euler's formula, the cells have fewer than 6 corners on average, and the border's.
    fn new(sites: usize, border: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let room = sites.saturating_mul(6).saturating_add(border);
        let (corners, neighbours) = (arena.list(room)?, arena.list(room)?);
        let starts = arena.list(sites.saturating_add(1))?;
        Ok(Self { starts, corners, neighbours, has_empty_cell: false })
    }

    /// Adds a cell that was not clipped, and whose corners are distinct.
    #[inline(always)]
    fn push_whole(&mut self, cell: &[Corner]) -> Result<()> {
        if cell.is_empty() || cell.len() > self.corners.capacity() - self.corners.len() {
            return self.push(cell);
        }
        self.starts.push(self.corners.len() as u32);
        self.corners.extend(cell.iter().map(|corner| corner.position.into()));
        self.neighbours.extend(cell.iter().map(|corner| corner.across));
        Ok(())
    }

    /// Adds a cell without its edges that have no length.
    #[inline(always)]
    fn push(&mut self, cell: &[Corner]) -> Result<()> {
        let start = self.corners.len();
        self.starts.push(start as u32);
        let Some(mut from) = cell.last().copied() else {
            self.has_empty_cell = true;
            return Ok(());
        };
        for &to in cell {
            if to.position != from.position {
                self.corners.try_push(from.position.into())?;
                self.neighbours.push(if from.across & BORDER == 0 { from.across } else { NONE });
            }
            from = to;
        }
        if self.corners.len() < start + 3 {
            self.corners.truncate(start);
            self.neighbours.truncate(start);
            self.has_empty_cell = true;
        }
        Ok(())
    }

    fn finish(mut self) -> Cells<'a> {
        self.starts.push(self.corners.len() as u32);
        if self.has_empty_cell {
            // An edge that runs along the border can face a site whose cell is all outside.
            for site in self.neighbours.iter_mut() {
                let cell = self.starts.get(*site as usize..).and_then(<[u32]>::first_chunk);
                *site = if cell.is_some_and(|[start, end]| start < end) { *site } else { NONE };
            }
        }
        let (starts, corners) = (self.starts.into_slice(), self.corners.into_slice());
        Cells { starts, corners, neighbours: self.neighbours.into_slice() }
    }
}
