//! Contacts with a point, a normal and a depth.
//!
//! A contact's depth and normal are the shortest move that parts the two. Each test takes a
//! `margin`: two that are no farther apart than that also make a contact, of negative depth.

mod mesh;
mod pair;
mod simplex;

pub use crate::shape::Contact;
pub use mesh::mesh_shape;
pub use pair::{shape_shape, shapes_overlap};
pub use simplex::simplex_shape;
