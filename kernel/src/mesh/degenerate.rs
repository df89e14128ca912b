//! The degenerate.
