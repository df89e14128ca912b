//! The shape calls.
