//! The weld calls.
