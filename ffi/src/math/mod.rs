//! Single points, rays, boxes and transforms.

pub mod bounds;
pub mod point;
pub mod transform;
