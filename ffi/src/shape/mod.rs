//! Implicit shapes and bounding volumes.

mod queries;
mod solid;
mod volumes;

pub use {queries::*, solid::*, volumes::*};
