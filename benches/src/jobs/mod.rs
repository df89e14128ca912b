//! The races, in a file for each job.

mod batches;
mod cells;
mod complex;
mod files;
mod filter;
mod fracture;
mod hosts;
mod mesh;
mod model;
mod polygons;
mod queries;
mod scene;
mod shapes;
mod trees;
mod weld;

use crate::Bench;

type Job = (&'static str, fn(&mut Bench));

/// Every job, with its name.
pub const JOBS: &[Job] = &[
    ("filter", filter::generated),
    ("filter-files", filter::real),
    ("filter-scale", filter::scale),
    ("fracture", fracture::run),
    ("cells", cells::run),
    ("triangulate", polygons::triangulate),
    ("fan", polygons::fan),
    ("weld", weld::run),
    ("batches", batches::run),
    ("trees", trees::run),
    ("rays", queries::rays),
    ("proximity", queries::proximity),
    ("shapes", shapes::run),
    ("mesh", mesh::run),
    ("files", files::run),
    ("complex", complex::run),
    ("scene", scene::run),
    ("hosts", hosts::run),
];
