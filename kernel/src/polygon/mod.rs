//! Sorting, fanning, triangulating and extruding polygons, and Voronoi cells in the plane.
//!
//! The triangulator has two entries, [`triangulate`] and [`fill_boundary`], and one `net` of
//! triangles. Both entries try the `simple` way for one small ring, then the `sweep` for any plain
//! rings, and turn to `insertion` for whatever that cannot do in linear time.

mod batch;
mod boundary;
mod convex;
mod corners;
mod extrude;
mod insertion;
mod net;
mod outline;
mod plane;
mod simple;
mod sweep;
mod voronoi;

pub use batch::{Triangulations, triangulate_batch, triangulate_batch_scratch};
pub use boundary::{Filled, fill_boundary, fill_boundary_scratch};
pub use convex::{convex_scratch, fan_convex, fan_convex_batch, sort_convex, sort_convex_batch};
pub use extrude::{Prism, extrude, extrude_scratch};
pub use insertion::Crossing;
pub use outline::{MAX_CROSSINGS, Outline, Triangulation, triangulate, triangulate_scratch};
pub use plane::{Facing, Points, Projection};
pub use voronoi::{Cells, circumcentre, voronoi_cells, voronoi_scratch};

use crate::{Error, ErrorKind, Result};
use glam::DVec2;

/// The most points, or edges, in one call: few enough to count the triangles' sides in 29 bits.
pub const MAX_POINTS: usize = 1 << 24;
/// Smaller coordinates count as 0, because the exact predicates would underflow on them.
pub const MIN_COORDINATE: f64 = 1e-59;

#[inline]
fn check_count(points: usize) -> Result<()> {
    if points > MAX_POINTS {
        return Err(Error::new(ErrorKind::TooLarge, "there are more than 2^24 points or edges"));
    }
    Ok(())
}

/// Checks that the argument `name` shares out exactly `total` elements.
#[inline]
fn check_total(name: &'static str, sizes: &[u32], total: usize) -> Result<()> {
    if sizes.iter().map(|&size| u64::from(size)).sum::<u64>() != total as u64 {
        return Err(Error::invalid(name, "they do not add up to the number of elements"));
    }
    Ok(())
}

/// The order by x, then by y.
#[inline(always)]
fn precedes(a: DVec2, b: DVec2) -> bool {
    (a.x < b.x) | (a.x == b.x) & (a.y < b.y)
}

#[inline(always)]
fn flushed(point: DVec2) -> DVec2 {
    let flush = |coordinate: f64| if coordinate.abs() < MIN_COORDINATE { 0.0 } else { coordinate };
    DVec2::new(flush(point.x), flush(point.y))
}

/// The lowest and the highest corner of the box around `points`.
#[inline(always)]
fn extent(points: impl Iterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.fold((DVec2::MAX, DVec2::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

/// Stands in for a random number, so that every run gives the same result.
#[inline(always)]
fn scramble(count: u32) -> u32 {
    let mixed = count.wrapping_mul(0x9e37_79b9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
}
