//! The tree and its queries, against brute force.

mod fixtures;
mod tree;
