//! Sorting, fanning, triangulating and extruding polygons.

mod boundary;
mod convex;
mod extrude;
mod plane;
mod sweep;

pub use boundary::{Filled, fill_boundary, fill_boundary_scratch};
pub use convex::{convex_scratch, fan_convex, fan_convex_batch, sort_convex, sort_convex_batch};
pub use extrude::{Prism, extrude, extrude_scratch};
pub use plane::{Facing, Points, Projection};

use crate::{Error, ErrorKind, Result};
use glam::DVec2;

/// The most points, or edges, in one call: few enough to count their half-edges in 29 bits.
pub const MAX_POINTS: usize = 1 << 26;

#[inline]
fn check_count(points: usize) -> Result<()> {
    if points > MAX_POINTS {
        return Err(Error::new(ErrorKind::TooLarge, "there are more than 2^26 points or edges"));
    }
    Ok(())
}

/// The order by x, then by y.
#[inline(always)]
fn precedes(a: DVec2, b: DVec2) -> bool {
    (a.x < b.x) | (a.x == b.x) & (a.y < b.y)
}
