//! Awkward inputs, and answers that share no code with the kernel.

use hewn_kernel::glam::{DQuat, DVec3};
use hewn_kernel::math::{Normal, Point, Transform, Vector};
use hewn_kernel::shape::{Shape, ShapeKind};
use hewn_testkit::{Rng, random_vec3};

pub const KINDS: [ShapeKind; 5] = [
    ShapeKind::HalfPlane,
    ShapeKind::Sphere,
    ShapeKind::Cylinder,
    ShapeKind::Capsule,
    ShapeKind::Box,
];

/// Points in general position, on a small lattice, or very nearly on one line.
pub fn awkward<const N: usize>(rng: &mut Rng) -> [DVec3; N] {
    let (style, start, step) = (rng.u8(..3), random_vec3(rng), random_vec3(rng));
    let thickness = 10f64.powi(-rng.i32(0..20));
    std::array::from_fn(|_| match style {
        0 => random_vec3(rng),
        1 => (random_vec3(rng) * 2.5).round() / 2.0,
        _ => start + step * rng.f64() + random_vec3(rng) * thickness,
    })
}

pub fn random_pose(rng: &mut Rng) -> Transform {
    let turn = DQuat::from_scaled_axis(random_vec3(rng) * 3.0);
    Transform::translate(Vector(random_vec3(rng) / 2.0)).unwrap()
        * Transform::from_quaternion(turn).unwrap()
}

/// A shape in a random pose, or one that fits the lattice of [`awkward`] and may be flat.
pub fn random_shape(kind: ShapeKind, rng: &mut Rng) -> Shape {
    let on_lattice = rng.u8(..3) == 0;
    let size = if on_lattice {
        (random_vec3(rng).abs() * 2.4).round() / 2.0
    } else {
        random_vec3(rng).abs()
    };
    let ends = [-1.0, 1.0].map(|side| Point::new(0.0, 0.0, side * size.z.max(1.0 / 64.0)));
    let shape = match kind {
        ShapeKind::HalfPlane => Shape::half_plane(Point::ORIGIN, Normal::new(0.0, 0.0, 2.0)),
        ShapeKind::Sphere => Shape::sphere(Point::ORIGIN, size.x),
        ShapeKind::Cylinder => Shape::cylinder(ends[0], ends[1], size.x),
        ShapeKind::Capsule => Shape::capsule(ends[0], ends[1], size.x),
        ShapeKind::Box => Shape::cuboid(Point::ORIGIN, Vector(size)),
    };
    let pose = if on_lattice { Transform::IDENTITY } else { random_pose(rng) };
    shape.unwrap().transformed(&pose).unwrap()
}

/// How far a bounded shape reaches from the origin along the unit `direction`.
pub fn reach(shape: &Shape, direction: DVec3) -> f64 {
    let (local, size) = (shape.frame().to_local(Vector(direction)).0.abs(), shape.half_size().0);
    shape.centre().0.dot(direction)
        + match shape.kind() {
            ShapeKind::HalfPlane => f64::INFINITY,
            ShapeKind::Sphere => size.x,
            ShapeKind::Cylinder => size.x * local.x.hypot(local.y) + size.z * local.z,
            ShapeKind::Capsule => size.x + size.z * local.z,
            ShapeKind::Box => size.dot(local),
        }
}

/// The greatest value over unit directions that a random search finds.
pub fn best_direction(rng: &mut Rng, value: impl Fn(DVec3) -> f64) -> f64 {
    let mut best = (f64::NEG_INFINITY, DVec3::ZERO);
    for trial in 0..1500 {
        let spread = 100.0 * 0.985f64.powi(trial);
        let direction = (best.1 + random_vec3(rng) * spread).normalize();
        if value(direction) > best.0 {
            best = (value(direction), direction);
        }
    }
    best.0
}

/// The least value that a convex function takes from 0 to 1.
pub fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..90 {
        let third = (high - low) / 3.0;
        match function(low + third) < function(high - third) {
            true => high -= third,
            false => low += third,
        }
    }
    function(low)
}
