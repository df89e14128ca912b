//! The default tolerance, which needs no knowledge of units.

use super::surface::Surface;
use crate::Result;
use crate::math::{Bounds, Point};
use crate::memory::Arena;
use crate::mesh::DisjointSets;
use crate::view::Scalar;

/// Gives each vertex the default tolerance of its part, and returns the largest.
pub(super) fn by_parts(
    surface: &mut Surface<'_>,
    scalar: Scalar,
    arena: &mut Arena<'_>,
) -> Result<f64> {
    let mut parts = DisjointSets::new(surface.vertices.len(), arena)?;
    surface.faces.triangles.iter().for_each(|&corners| parts.join_three(corners));
    let (parts, count) = parts.into_labels();
    let bounds = arena.filled(count, Bounds::EMPTY)?;
    let mut vertices = surface.vertices.iter();
    for run in parts.chunk_by(|a, b| a == b) {
        let points = vertices.by_ref().take(run.len()).map(|vertex| Point(vertex.position));
        bounds[run[0] as usize] =
            points.fold(bounds[run[0] as usize], |all, point| all.including(point));
    }
    let tolerances = arena.mapped(count, |part| tolerance(&bounds[part], scalar, surface))?;
    for (vertex, &part) in surface.vertices.iter_mut().zip(&*parts) {
        vertex.slack = tolerances[part as usize];
    }
    Ok(tolerances.iter().copied().fold(0.0, f64::max))
}

pub(super) fn layout(vertices: usize, arena: &mut Arena<'_>) -> Result<()> {
    DisjointSets::new(vertices, arena)?;
    arena.list::<(Bounds, f64)>(vertices).map(drop)
}

fn tolerance(part: &Bounds, scalar: Scalar, surface: &Surface<'_>) -> f64 {
    if part.min == part.max {
        return 0.0;
    }
    let binade = |size: f64| f64::from_bits(size.to_bits() & f64::INFINITY.to_bits());
    let ulps = part.max.0.max(-part.min.0).map(binade) * scalar.epsilon() * surface.scale;
    (1e-6 * (part.size().0 * surface.scale).length()).max(2.0 * ulps.max_element())
}
