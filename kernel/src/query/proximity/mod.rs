//! What is near a point: closest points, sides, regions and a moving sphere.

mod ball;
mod closest;
mod inside;
mod region;
mod sweep;

pub use closest::Closest;
pub use inside::{Location, Sides};
pub use sweep::Sweep;
