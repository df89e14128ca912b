//! The polygon calls.
