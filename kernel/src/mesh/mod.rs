//! The topology and measures of meshes in views.

mod adjacency;
mod degenerate;
mod derive;
mod facets;
mod groups;
mod hull;
mod measures;
mod merge;
mod normals;
mod orient;
mod parts;
mod patches;
mod renumber;
mod sets;
mod surface;
mod validate;
mod weld;

pub use adjacency::*;
pub use degenerate::*;
pub use derive::*;
pub use groups::*;
pub use hull::*;
pub use measures::*;
pub use merge::*;
pub use normals::*;
pub use orient::*;
pub use parts::*;
pub(crate) use sets::*;
pub use surface::*;
pub use validate::*;
pub use weld::*;
