//! Rays, distances and pairs on meshes.
