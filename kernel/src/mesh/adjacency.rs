//! The adjacency.
