//! The one bounding-volume hierarchy.
