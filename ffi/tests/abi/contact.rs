//! The contact calls.
