//! Transforms, boxes, frames and predicates, against closed forms and integer arithmetic.

mod bounds;
mod directions;
mod predicates;
mod transform;

use glam::DVec3;
use hewn_kernel::ErrorKind;
use hewn_kernel::math::*;
use hewn_testkit::{Rng, Seed, check, random_vec3};

#[track_caller]
fn assert_close(found: DVec3, right: DVec3) {
    assert!(found.abs_diff_eq(right, 1e-11 * right.length().max(1.0)), "{found} is not {right}");
}

/// The box with these opposite corners.
fn between(a: impl Into<DVec3>, b: impl Into<DVec3>) -> Bounds {
    Bounds::around([Point(a.into()), Point(b.into())])
}

fn corners(bounds: &Bounds) -> [Point; 8] {
    let ends = [bounds.min.0, bounds.max.0];
    std::array::from_fn(|bits| [0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]).into())
}
