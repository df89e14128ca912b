//! The store, and the complexes and columns in it.

mod columns;
mod names;
mod operations;
mod store;
mod topology;
mod values;
mod whole;

pub use {columns::*, names::*, operations::*, store::*, topology::*, values::*, whole::*};
