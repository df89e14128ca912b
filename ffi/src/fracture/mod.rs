//! Voronoi cells in space, and breaking solids into pieces.

mod after;
mod cells;
mod cut;
mod pieces;
mod solid;

pub use {after::*, cells::*, cut::*, pieces::*, solid::*};

use core::ops::Range;
use hewn_kernel::fracture::Plane;
use hewn_kernel::math::Normal;
use hewn_kernel::{Error, Result};

fn plane_of([a, b, c, d]: [f64; 4]) -> Result<Plane> {
    Plane::new(Normal::new(a, b, c), d)
}

/// At most `count` cells from `first`, among `sites`.
fn cell_range(first: usize, count: usize, sites: usize) -> Result<Range<usize>> {
    let range = first..first.saturating_add(count).min(sites);
    (first <= sites).then_some(range).ok_or(Error::invalid("first_cell", "is past the last site"))
}
