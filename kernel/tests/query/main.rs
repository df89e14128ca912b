//! The tree and its queries, against brute force.

mod brute;
mod fixtures;
mod pairs;
mod proximity;
mod rays;
mod surface;
mod tree;
