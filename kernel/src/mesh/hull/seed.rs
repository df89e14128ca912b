//! The largest simplex that a greedy search finds, which also tells the points' dimension.

use crate::math::predicates::{orient2d, orient3d};
use glam::{DVec3, Vec3Swizzles};

/// Points that span all the others.
pub enum Seed {
    Empty,
    /// The two ends, which are the same point if all are.
    Line(u32, u32),
    /// A triangle, and a position that is off its plane.
    Plane([u32; 3], DVec3),
    Solid([u32; 4]),
}

/// The seed of the points in `among`.
pub fn find(points: &[DVec3], among: impl Iterator<Item = u32> + Clone) -> Seed {
    let at = |point: u32| points[point as usize];
    let Some(first) = among.clone().next() else { return Seed::Empty };
    // Along a line, this order runs from one end to the other.
    let (a, b) = among.clone().fold((first, first), |(low, high), point| {
        let precedes = |p: u32, q: u32| at(p).to_array() < at(q).to_array();
        (
            if precedes(point, low) { point } else { low },
            if precedes(high, point) { point } else { high },
        )
    });
    let others = among.filter(|&point| point != a && point != b);
    let off_line = |point| normal(at(a), at(b), at(point)).abs().element_sum();
    let Some(c) = farthest(others.clone(), off_line) else { return Seed::Line(a, b) };
    let off_plane = |point| orient3d(at(a), at(b), at(c), at(point)).abs();
    match farthest(others.filter(|&point| point != c), off_plane) {
        Some(d) => Seed::Solid([a, b, c, d]),
        None => Seed::Plane([a, b, c], apex([a, b, c].map(at))),
    }
}

/// The first point with the greatest distance, unless that is zero.
fn farthest(among: impl Iterator<Item = u32>, distance: impl Fn(u32) -> f64) -> Option<u32> {
    let measured = among.map(|point| (Some(point), distance(point)));
    measured.fold((None, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
}

/// A triangle's normal, each of whose components has its exact sign.
#[inline]
fn normal(a: DVec3, b: DVec3, c: DVec3) -> DVec3 {
    DVec3::new(
        orient2d(b.yz(), c.yz(), a.yz()),
        orient2d(b.zx(), c.zx(), a.zx()),
        orient2d(b.xy(), c.xy(), a.xy()),
    )
}

/// A corner of the triangle, moved out of its plane by too much to be rounded away.
fn apex([a, b, c]: [DVec3; 3]) -> DVec3 {
    let axis = normal(a, b, c).abs().max_position();
    a + DVec3::AXES[axis] * (a[axis].abs() + (b - a).abs().max((c - a).abs()).max_element())
}
