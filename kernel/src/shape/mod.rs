//! Implicit shapes, bounding volumes, and the closest points of simplices.

pub mod closest;
mod contact;
mod distance;
mod ray;
mod solid;
mod volume;

pub use contact::Contact;
pub use distance::SurfacePoint;
pub(crate) use distance::polar;
pub use ray::ShapeHit;
pub use solid::{Shape, ShapeKind};
pub use volume::Slabs;
