//! The groups.
