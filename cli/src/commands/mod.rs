//! A file for each command, with its arguments and a `run`.

pub mod convert;
pub mod demo;
pub mod filter;
pub mod fracture;
pub mod info;
pub mod probe;
pub mod sheet;
pub mod triangulate;
pub mod view;
