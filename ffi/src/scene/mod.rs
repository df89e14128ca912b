//! Scenes: objects, steps, interactions and frames.

mod frame;
mod interactions;
mod objects;
mod steps;
mod text;
mod whole;

pub use {frame::*, interactions::*, objects::*, steps::*, text::*, whole::*};
