//! Dropping the triangles that have no area.

use super::check_tolerance;
use crate::Result;
use crate::math::predicates::collinear;
use crate::memory::Arena;
use crate::view::TriangleMesh;
use glam::DVec3;

/// Whether a triangle is no thicker than `tolerance`, measured from its longest side. With a
/// tolerance of 0 the test is exact.
#[inline]
pub fn is_degenerate([a, b, c]: [DVec3; 3], tolerance: f64) -> bool {
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    let thin =
        tolerance > 0.0 && (b - a).cross(c - a).length_squared() <= tolerance * tolerance * longest;
    thin || collinear(a, b, c)
}

/// The triangles that are thicker than `tolerance`, in order. It takes linear time.
///
/// Dropping the others can leave a T-junction. The filter drops them and keeps the surface closed.
pub fn remove_degenerate<'a>(
    mesh: &TriangleMesh<'_>,
    tolerance: f64,
    arena: &mut Arena<'a>,
) -> Result<&'a mut [u32]> {
    check_tolerance(tolerance)?;
    let count = mesh.simplices().len();
    let mut kept = arena.run(|| remove_degenerate_scratch(count), |arena| arena.list(count))?;
    kept.extend((0..count as u32).filter(|&t| !is_degenerate(mesh.corners(t as usize), tolerance)));
    Ok(kept.into_slice())
}

/// An arena size that is enough for [`remove_degenerate`].
pub fn remove_degenerate_scratch(triangles: usize) -> usize {
    Arena::measure(|arena| arena.list::<u32>(triangles).map(drop))
}
