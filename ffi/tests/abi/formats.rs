//! The formats calls.
