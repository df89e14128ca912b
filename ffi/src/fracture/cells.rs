//! Voronoi cells in space.

use super::{cell_range, plane_of};
use crate::call::call;
use crate::{HewnArena, HewnBounds, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnStatus};
use hewn_kernel::Element;
use hewn_kernel::fracture::{Cell, CellFace, Voronoi, check_wall_count, voronoi_size};

/// A convex polyhedron, as ranges of lists. An empty cell has no vertices and no faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnCell {
    /// Where its vertices start. Its corners count vertices from here.
    pub first_vertex: u64,
    /// Where its faces start.
    pub first_face: u64,
    /// Where its corners start. Its faces count corners from here.
    pub first_corner: u64,
    /// The number of its vertices.
    pub vertex_count: u32,
    /// The number of its faces.
    pub face_count: u32,
}

/// A face of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnCellFace {
    /// The site on the other side, or `HEWN_NONE` for the container.
    pub neighbour: u32,
    /// Where the face starts among its cell's corners.
    pub first: u32,
    /// How many corners it has. They run anticlockwise from outside.
    pub count: u32,
}

/// The Voronoi cells of at most `cell_count` sites from `first_cell`. Pass 0 and `SIZE_MAX` for all.
///
/// They are clipped to `bounds`, and to `a x + b y + c z <= d` for each of `wall_count` rows
/// `{a, b, c, d}` of `walls`. A site that repeats an earlier one, or owns no part of that, gets an
/// empty cell.
///
/// `cells` gets a `HewnCell` for each, `faces` a `HewnCellFace` for each face, and `corners` a
/// `uint32_t` for each corner of a face. An average cell has 27 vertices, 16 faces and 81 corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_voronoi(
    cells: *mut HewnBuffer,
    vertices: *mut HewnCoordsOut,
    faces: *mut HewnBuffer,
    corners: *mut HewnBuffer,
    sites: *const HewnCoords,
    bounds: *const HewnBounds,
    walls: *const f64,
    wall_count: usize,
    first_cell: usize,
    cell_count: usize,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (cells, vertices) =
            (call.buffer("cells", cells)?, call.coords_out::<3>("vertices", vertices)?);
        let (faces, corners) =
            (call.buffer("faces", faces)?, call.buffer::<u32>("corners", corners)?);
        let (sites, bounds) = (call.coords("sites", sites)?, call.bounds("bounds", bounds)?);
        check_wall_count(wall_count)?;
        let rows = call.slice::<[f64; 4]>("walls", walls.cast(), wall_count)?;
        let range = cell_range(first_cell, cell_count, sites.len())?;
        call.with_arena(arena, |arena| {
            let (cells, mut walls) = (cells.reserve(range.len())?, arena.list(rows.len())?);
            for (index, &row) in rows.iter().enumerate() {
                walls.push(
                    plane_of(row).map_err(|error| error.about("walls").at(Element::Row, index))?,
                );
            }
            let (voronoi, mut all) =
                (Voronoi::new(sites, &bounds, &walls, arena)?, arena.list(range.len())?);
            for site in range {
                all.push(voronoi.cell(site, arena)?);
            }
            let total = |count: fn(&Cell<'_>) -> usize| all.iter().map(count).sum::<usize>();
            let vertices = vertices.holding(&bounds)?.reserve(total(|cell| cell.vertices.len()))?;
            let faces = faces.reserve(total(|cell| cell.faces.len()))?;
            let corners = corners.reserve(total(|cell| cell.corners.len()))?;
            cells.write(all.iter().scan([0; 3], |next, cell| Some(record(cell, next))));
            vertices.write(all.iter().flat_map(|cell| cell.vertices).map(|&vertex| vertex.into()));
            let face =
                |&CellFace { neighbour, first, count }| HewnCellFace { neighbour, first, count };
            faces.write(all.iter().flat_map(|cell| cell.faces).map(face));
            corners.write(all.iter().flat_map(|cell| cell.corners).copied());
            Ok(())
        })
    })
}

/// An estimate of the arena size for `cells` cells of `hewn_points_voronoi`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_points_voronoi_scratch(sites: usize, walls: usize, cells: usize) -> usize {
    let one_cell = walls.saturating_mul(1024).saturating_add(64 << 10);
    let results = cells.min(sites).saturating_mul(1536);
    voronoi_size(sites, walls).saturating_add(one_cell).saturating_add(results)
}

/// The record of a cell whose lists start at `next`, which it moves past them.
fn record(cell: &Cell<'_>, next: &mut [u64; 3]) -> HewnCell {
    let [first_vertex, first_face, first_corner] = *next;
    let counts = [cell.vertices.len(), cell.faces.len(), cell.corners.len()];
    *next = [0, 1, 2].map(|list| next[list] + counts[list] as u64);
    let (vertex_count, face_count) = (counts[0] as u32, counts[1] as u32);
    HewnCell { first_vertex, first_face, first_corner, vertex_count, face_count }
}
