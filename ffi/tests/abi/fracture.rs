//! The fracture calls.
