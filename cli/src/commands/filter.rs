//! `hewn filter`.
