//! The sets.
