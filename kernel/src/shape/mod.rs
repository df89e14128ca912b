//! Implicit shapes and bounding volumes.
