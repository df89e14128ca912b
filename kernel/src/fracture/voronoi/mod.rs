//! Voronoi cells in space, each cut out of its container without regard to the others.

mod cell;
mod grid;
mod polytope;
mod rivals;

pub use cell::{Cell, CellFace};

use super::Plane;
use crate::bvh::{Elements, Kind, Quality, Tree, tree_scratch};
use crate::math::{Bounds, Point};
use crate::memory::Arena;
use crate::mesh::{weld, weld_scratch};
use crate::query::Instance;
use crate::view::simd::vectorised;
use crate::view::{Coords, Scalar};
use crate::{Element, Error, ErrorKind, Result};
use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::Simd;
use glam::DVec3;
use grid::{Block, Crowded, FEW_SITES, Grid, Site};
use polytope::{Corner, Polytope, cuboid};
use rivals::{MAX_RIVALS, Rivals};

/// The most planes that bound a container.
pub const MAX_WALLS: usize = 4096;
/// How far rounding can move a corner, for each unit of the container's largest coordinate.
const ROUNDING: f64 = 64.0 * f64::EPSILON;
/// So many sites around a cell's own settle most of its corners.
const USUAL_RIVALS: usize = 128;

/// Sites in a convex container, ready to give any one's cell. Threads may share it.
pub struct Voronoi<'a> {
    /// From the middle of the container, as every position here is.
    sites: &'a [DVec3],
    /// Whether each site is the first at its place.
    is_first: &'a [bool],
    grid: Grid<'a>,
    /// For the corners that the grid cannot settle. A few sites need none.
    tree: Option<Tree<'a>>,
    container: &'a [Corner],
    origin: DVec3,
    half: DVec3,
    tolerance: f64,
}

impl<'a> Voronoi<'a> {
    /// Sorts `sites` for cells that are clipped to `bounds` and to the back of each of `walls`.
    ///
    /// Sites may lie anywhere. Of equal sites, the first gets the cell. It takes linear time in
    /// the sites, and quadratic time in the walls.
    pub fn new(
        sites: Coords<'_>,
        bounds: &Bounds,
        walls: &[Plane],
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        sites.checked_bounds().map_err(about_sites)?;
        check_container(bounds, walls)?;
        let (origin, half) = (bounds.centre().0, bounds.size().0 / 2.0);
        let tolerance = ROUNDING * (origin.abs() + half).max_element();
        arena.run(
            || voronoi_size(sites.len(), walls.len()),
            |arena| {
                let sites = &*arena.mapped(sites.len(), |site| sites.vec3(site) - origin)?;
                let is_first = firsts(sites, arena)?;
                let distinct = (sites.iter().zip(0..))
                    .filter(|&(_, index)| is_first[index as usize])
                    .map(|(&position, index)| Site { position, index });
                let around = Bounds::around(sites.iter().copied().map(Point));
                let grid = Grid::new(distinct, sites.len(), &around, arena)?;
                let tree = (sites.len() > FEW_SITES)
                    .then(|| Tree::build(&Elements::points(coords(sites))?, Quality::Fast, arena))
                    .transpose()?;
                let container = &[];
                let all = Self { sites, is_first, grid, tree, container, origin, half, tolerance };
                Ok(Self { container: all.walled_box(walls, arena)?, ..all })
            },
        )
    }

    /// The number of sites, and so of cells.
    pub fn cell_count(&self) -> usize {
        self.sites.len()
    }

    /// The cell of `site`. It is empty if the site repeats an earlier one or owns no part of the
    /// container.
    ///
    /// Its time goes with its number of faces. At worst, as among sites on one sphere, a corner
    /// is compared with every site.
    pub fn cell<'b>(&self, site: usize, arena: &mut Arena<'b>) -> Result<Cell<'b>> {
        if !*self.is_first.get(site).ok_or(NO_SUCH_CELL.at(Element::Site, site))? {
            return Ok(Cell::default());
        }
        let [vertices, faces, corners] = arena.keep(|arena| {
            let block = self.block_around(self.sites[site], arena)?;
            let mut cell = vectorised!(simd => self.carve(simd, site as u32, &block, arena))?;
            let cell = Cell::of(&mut cell.corners, self.origin, self.sites.len() as u32, arena)?;
            Ok([cast_slice(cell.vertices), cast_slice(cell.faces), cast_slice(cell.corners)])
        })?;
        let (vertices, faces) = (cast_slice_mut(vertices), cast_slice_mut(faces));
        Ok(Cell { vertices, faces, corners: cast_slice_mut(corners) })
    }

    /// The plane between two different sites, with `own` at its back.
    pub(super) fn plane(&self, own: usize, other: usize) -> Plane {
        Plane::between(self.sites[own], self.sites[other]).moved(self.origin)
    }

    /// The square of the distance between two sites.
    pub(super) fn separation(&self, own: usize, other: usize) -> f64 {
        self.sites[own].distance_squared(self.sites[other])
    }

    fn walled_box(&self, walls: &[Plane], arena: &mut Arena<'a>) -> Result<&'a [Corner]> {
        let label = self.sites.len() as u32;
        let mut container = Polytope::new(&cuboid(self.half, label), walls.len(), arena)?;
        for (wall, label) in walls.iter().zip(label + 6..) {
            let wall = wall.moved(-self.origin);
            let alive = container.corners.iter().enumerate().filter(|(_, at)| at.is_alive());
            let heights = alive.map(|(index, corner)| (wall.height(corner.position), index));
            if let Some((_, highest)) = heights.max_by(|a, b| a.0.total_cmp(&b.0)) {
                container.cut(highest, (&wall, label), self.tolerance, arena)?;
            }
        }
        Ok(container.corners.into_slice())
    }

    /// The sites near `centre`. Where they crowd the grid, the tree gives those of a smaller box.
    fn block_around<'b, 's: 'b>(
        &'b self,
        centre: DVec3,
        arena: &mut Arena<'s>,
    ) -> Result<Block<'b>> {
        let block = self.grid.around(centre);
        let Some(tree) = self.tree.filter(|_| block.len() > MAX_RIVALS) else { return Ok(block) };
        let mut near = arena.list(MAX_RIVALS)?;
        let (mut reach, mut has_overflowed) = (self.half.max_element() / 1024.0, false);
        loop {
            let bounds = Bounds::around([Point(centre)]).expanded(reach);
            near.clear();
            let fits = tree.near(&bounds, &mut |member| {
                let ([position], index) = (member.corners(), member.element());
                let counts = self.is_first[index as usize] && bounds.contains(Point(position));
                if counts { near.try_push(Site { position, index }) } else { Ok(()) }
            });
            if fits.is_err() {
                (reach, has_overflowed) = (0.5 * reach, true);
            } else if has_overflowed || near.len() >= USUAL_RIVALS / 2 {
                return Ok(Block { runs: [&*near.into_slice()].into(), bounds });
            } else {
                reach *= libm::cbrt(USUAL_RIVALS as f64 / (near.len() + 1) as f64);
            }
        }
    }

    /// Cuts off each corner that is nearer to another site, until none is.
    #[inline(always)]
    fn carve<'b, S: Simd>(
        &self,
        simd: S,
        own: u32,
        block: &Block<'_>,
        arena: &mut Arena<'b>,
    ) -> Result<Polytope<'b>> {
        let centre = self.sites[own as usize];
        let scale = 0.5 / (centre.abs() + self.half).max_element();
        let mut rivals = Rivals::new(simd, block, (own, centre), scale, arena)?;
        let mut cell = Polytope::new(self.container, self.sites.len(), arena)?;
        let mut next = 0;
        while let Some(corner) = cell.corners.get(next) {
            let (index, position) = (next, corner.position);
            next += 1;
            if !corner.is_alive() {
                continue;
            }
            let verdict = rivals.judge(simd, position - centre);
            let mut taker = None;
            if let Some(suspect) = verdict.suspect {
                taker = rivals.site(suspect).and_then(|site| self.claim(centre, site, position));
                match taker {
                    Some(_) => rivals.retire(suspect),
                    None => taker = self.claim_within(block, centre, position),
                }
            }
            if taker.is_none() && !verdict.is_complete {
                taker = self.claim_of_nearest(block, centre, position)?;
            }
            if let Some((plane, site)) = taker {
                cell.cut(index, (&plane, site), self.tolerance, arena)?;
            }
        }
        Ok(cell)
    }

    /// The plane by which `site` takes `corner` from the site at `centre`, if it does.
    #[inline(always)]
    fn claim(&self, centre: DVec3, site: u32, corner: DVec3) -> Option<(Plane, u32)> {
        let other = self.sites[site as usize];
        let plane = Plane::between(centre, other);
        (other != centre && plane.height(corner) > self.tolerance).then_some((plane, site))
    }

    /// Settles in `f64` what the rivals left in doubt.
    #[inline(never)]
    fn claim_within(
        &self,
        block: &Block<'_>,
        centre: DVec3,
        corner: DVec3,
    ) -> Option<(Plane, u32)> {
        let sites = block.runs.iter().copied().flatten();
        let is_nearer = |site: &&Site| {
            (site.position - centre).dot(2.0 * corner - centre - site.position) > 0.0
        };
        sites.filter(is_nearer).find_map(|site| self.claim(centre, site.index, corner))
    }

    /// Looks beyond the block: in a few more bins if they will do, and else through the tree.
    #[inline(never)]
    fn claim_of_nearest(
        &self,
        block: &Block<'_>,
        centre: DVec3,
        corner: DVec3,
    ) -> Result<Option<(Plane, u32)>> {
        let Some(tree) = &self.tree else { return Ok(None) };
        let reach = centre.distance(corner);
        let nearest = match self.grid.nearest_beyond(&block.bounds, corner, reach) {
            Ok(nearest) => nearest,
            Err(Crowded) => {
                Instance::from(tree).closest_point(Point(corner), reach)?.map(|at| at.element)
            }
        };
        Ok(nearest.and_then(|site| self.claim(centre, site, corner)))
    }
}

pub(super) const NO_SUCH_CELL: Error =
    Error::new(ErrorKind::IndexOutOfRange, "there is no such cell").about("cell");

pub(super) fn coords(points: &[DVec3]) -> Coords<'_> {
    Coords::new(cast_slice::<_, [f64; 3]>(points))
}

fn about_sites(error: Error) -> Error {
    let element = if error.element == Element::Vertex { Element::Site } else { error.element };
    error.about("sites").at(element, error.index)
}

fn check_container(bounds: &Bounds, walls: &[Plane]) -> Result<()> {
    let unnamed = |error: Error| error.about("bounds").at(Element::None, 0);
    coords(&[bounds.min.0, bounds.max.0]).check_coordinates().map_err(unnamed)?;
    if bounds.size().0.min_element() <= 0.0 {
        return Err(Error::new(ErrorKind::Degenerate, "the box has no volume").about("bounds"));
    }
    check_wall_count(walls.len())
}

/// Refuses more than [`MAX_WALLS`].
pub fn check_wall_count(walls: usize) -> Result<()> {
    if walls > MAX_WALLS {
        return Err(Error::new(ErrorKind::TooLarge, "there are more than 4096").about("walls"));
    }
    Ok(())
}

fn firsts<'a>(sites: &[DVec3], arena: &mut Arena<'a>) -> Result<&'a [bool]> {
    let is_first = arena.filled(sites.len(), false)?;
    let scratch = &mut arena.scope();
    weld(coords(sites), 0.0, scratch)?.sources().for_each(|site| is_first[site as usize] = true);
    Ok(is_first)
}

/// An arena size for [`Voronoi::new`]. It is enough without walls, and an estimate with them.
pub fn voronoi_size(sites: usize, walls: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<(DVec3, bool)>(sites)?;
        arena.scope().skip(weld_scratch(sites))?;
        Grid::layout(sites, arena)?;
        if sites > FEW_SITES {
            arena.skip(tree_scratch(Kind::Points, sites, Scalar::F64, Quality::Fast))?;
        }
        arena.list::<Corner>(walls.saturating_mul(48).saturating_add(16)).map(drop)
    })
}
