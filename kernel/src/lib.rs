//! A real-time geometry kernel that never touches the heap.
//!
//! All memory comes from a block that the caller lends through a [`memory::Arena`]. Algorithms
//! read the caller's own buffers through [`view`]s and leave their results in the arena.
//!
//! The modules stand on floors, listed here from the ground up. Each imports only from those
//! before it.

#![no_std]

pub use error::{Element, Error, ErrorKind, Result};
pub use glam;

/// The index that stands for "no element" in maps and adjacency tables.
pub const NONE: u32 = u32::MAX;

mod error;

pub mod math;
#[allow(unsafe_code, reason = "turns the caller's bytes into typed slices")]
pub mod memory;

#[allow(unsafe_code, reason = "reads strided buffers without forming a slice over their gaps")]
pub mod view;

pub mod shape;

pub mod bvh;
pub mod polygon;

pub mod mesh;

pub mod filter;
pub mod query;

pub mod contact;
pub mod fracture;

pub mod complex;

pub mod scene;
