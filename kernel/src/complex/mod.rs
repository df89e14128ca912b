//! The store: owned geometry with attributes.
