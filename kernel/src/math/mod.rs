//! Points, rays, transforms, boxes and exact predicates, all in `f64`.

mod bounds;
mod exact;
mod frame;
mod point;
pub mod predicates;
mod ray;
mod transform;

pub use bounds::{Bounds, Sphere};
pub use frame::Frame;
pub(crate) use frame::unit;
pub use point::{Normal, Point, Vector};
pub use ray::{Ray, RayDifferential};
pub use transform::Transform;
