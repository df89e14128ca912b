//! Removing the vertices that add nothing to a shape.
