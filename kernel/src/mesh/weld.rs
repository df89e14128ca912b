//! The weld.
