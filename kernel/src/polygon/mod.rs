//! Sorting, fanning, triangulating and extruding polygons.

mod boundary;
mod projection;
mod sweep;

pub use boundary::{Filled, fill_boundary, fill_boundary_scratch};
pub use projection::Projection;
