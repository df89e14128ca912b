//! Welding, degenerate triangles and adjacency, against brute force.

mod adjacency;
mod degenerate;
mod points;

use glam::DVec3;
use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::*;
use hewn_kernel::view::{Coords, Indices, Mesh, Scalar};
use hewn_kernel::{ErrorKind, NONE};
use hewn_testkit::{Seed, block, check, random_vec3, shapes};
