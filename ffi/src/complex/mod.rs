//! The complex calls.
