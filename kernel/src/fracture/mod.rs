//! Cells, cuts and pieces.
