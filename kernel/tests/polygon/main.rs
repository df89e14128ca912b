//! Polygons, judged by brute force and closed forms.

mod boundary;
mod convex;
mod extrude;
mod judge;
mod outline;
mod voronoi;
