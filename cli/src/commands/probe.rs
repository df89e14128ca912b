//! `hewn probe`.
