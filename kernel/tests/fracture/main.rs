//! Voronoi cells, sites, and the pieces of solids and plates.

mod attributes;
mod cells;
mod judge;
mod plates;
mod sites;
mod solids;
