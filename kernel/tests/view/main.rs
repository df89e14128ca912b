//! The arena, views of every layout, and the batches over them.

mod arena;
mod batches;
mod checks;

use glam::DVec3;
use hewn_kernel::math::{Bounds, Normal, Point, Transform, Vector};
use hewn_kernel::view::*;
use hewn_kernel::{Element, ErrorKind};
use hewn_testkit::{Rng, Seed, check, random_vec3};
