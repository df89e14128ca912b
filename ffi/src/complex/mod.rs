//! The store, and the complexes and columns in it.

mod columns;
mod names;
mod operations;
mod remesh;
mod store;
mod topology;
mod values;
mod whole;

pub use {
    columns::*, names::*, operations::*, remesh::*, store::*, topology::*, values::*, whole::*,
};
