//! Scenes: the graph against a plain model, frames and events, maps, and collisions.

mod collisions;
mod fixtures;
mod frames;
mod graph;
mod maps;
mod memory;
