//! The scene calls.
