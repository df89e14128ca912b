//! The mesh calls.
