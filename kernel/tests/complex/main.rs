//! Complexes, their store and the operations on them.

#[macro_use]
mod fixtures;

mod capacity;
mod columns;
mod filter;
mod model;
mod operations;
mod remesh;
mod store;
mod topology;
mod tutorial;
