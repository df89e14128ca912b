//! The query calls.
