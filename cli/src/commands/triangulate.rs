//! `hewn triangulate`.
