//! Finds the shells that lie within others, by counting crossings of rays along x.

use super::boxes::Boxes;
use super::shells::Shells;
use crate::Result;
use crate::math::predicates::{orient2d, orient3d};
use crate::math::{Bounds, Point};
use crate::memory::Arena;
use crate::view::TriangleMesh;
use glam::{DVec3, Vec3Swizzles};

/// Marks each shell's probes that are within an odd number of the shells whose boxes hold its own.
pub fn find_cavities(
    all: &mut Shells<'_>,
    mesh: &TriangleMesh<'_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let boxes = Boxes::new(all.shells.iter().map(|shell| shell.bounds), arena)?;
    for outer in 0..all.shells.len() {
        let bounds = all.shells[outer].bounds;
        if boxes.within(bounds, bounds).next().is_some() {
            count_crossings(all, outer, &boxes, mesh);
        }
    }
    Ok(())
}

fn count_crossings(all: &mut Shells<'_>, outer: usize, boxes: &Boxes<'_>, mesh: &TriangleMesh<'_>) {
    let outer = all.shells[outer];
    for &triangle in &all.members[outer.patch as usize] {
        let corners = mesh.corners(triangle as usize);
        let mut shadow = Bounds::around(corners.map(Point));
        shadow.min.0.x = outer.bounds.min.0.x;
        for inner in boxes.within(outer.bounds, shadow) {
            let inner = &mut all.shells[inner];
            let crossed = (inner.probes(mesh).iter().rev())
                .fold(0, |bits, &probe| bits << 1 | u8::from(ray_crosses(probe, corners)));
            *(if outer.is_closed { &mut inner.in_closed } else { &mut inner.in_leaky }) ^= crossed;
        }
    }
}

/// Whether the ray from `start` along x crosses the triangle. One through an edge or a vertex is
/// taken to pass just beside it, the same way for every triangle.
fn ray_crosses(start: DVec3, [a, b, c]: [DVec3; 3]) -> bool {
    let passes = |p: DVec3, q: DVec3| {
        let (low, high) = if p.z < q.z { (p, q) } else { (q, p) };
        (low.z..high.z).contains(&start.z) && orient2d(low.yz(), high.yz(), start.yz()) > 0.0
    };
    passes(a, b) ^ passes(b, c) ^ passes(c, a)
        && orient3d(a, b, c, start) * orient2d(a.yz(), b.yz(), c.yz()).signum() < 0.0
}
