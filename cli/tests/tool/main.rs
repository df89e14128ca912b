//! Runs the built tool as a user would, with a module for each command.

mod convert;
mod demo;
mod desk;
mod filter;
mod fracture;
mod info;
mod probe;
mod promises;
mod sheet;
mod triangulate;
mod view;
