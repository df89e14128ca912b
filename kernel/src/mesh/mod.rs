//! The topology and measures of meshes in views.

mod adjacency;
mod degenerate;
mod groups;
mod sets;
mod weld;

pub use adjacency::*;
pub use degenerate::*;
pub use groups::*;
pub(crate) use sets::*;
pub use weld::*;
