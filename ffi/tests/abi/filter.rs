//! The filter calls.
