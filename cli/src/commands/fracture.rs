//! `hewn fracture`.
