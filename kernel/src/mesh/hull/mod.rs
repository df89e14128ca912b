//! The convex hull, by Quickhull on exact signs.

mod extract;
mod polytope;
mod seed;

use crate::memory::{Arena, List};
use crate::view::Coords;
use crate::{Error, Result};
use extract::Output;
use glam::DVec3;
use polytope::Polytope;
use seed::Seed;

/// A convex hull.
#[derive(Debug)]
pub struct Hull<'a> {
    /// The points that are its corners, in ascending order.
    pub vertices: &'a mut [u32],
    /// A closed, outward surface, as indices into `vertices`.
    pub triangles: &'a mut [[u32; 3]],
}

/// The convex hull of `points`. A point within a face or an edge of it is not a vertex.
///
/// Points in one plane give a polygon with two sides. Points on one line give its ends and no
/// triangles. If the hull needs more than `max_triangles`, which is at least 4, the result is the
/// hull of the points that stand out most, and lies within the full one.
///
/// It takes O(n log n) time on clouds, spheres, cylinders and lattices. Quickhull's worst case,
/// O(n²), needs points placed against it.
pub fn convex_hull<'a>(
    points: Coords<'_>,
    max_triangles: Option<usize>,
    arena: &mut Arena<'a>,
) -> Result<Hull<'a>> {
    if max_triangles.is_some_and(|limit| limit < 4) {
        return Err(Error::invalid("max_triangles", "a hull needs at least 4"));
    }
    let extent = points.checked_bounds()?.size().0;
    let corners = most_corners(points.len(), max_triangles);
    let size_query = || convex_hull_scratch(points.len(), max_triangles);
    arena.run(size_query, |arena| {
        let mut output = Output::new(corners, arena)?;
        let mut scratch = arena.scope();
        let (mut copies, polytope) = layout(points.len(), corners, &mut scratch)?;
        copies.extend(points.iter().map(DVec3::from));
        wrap(&mut output, copies, polytope, extent, corners);
        Ok(output.into_hull())
    })
}

/// The arena size that is enough for [`convex_hull`].
pub fn convex_hull_scratch(points: usize, max_triangles: Option<usize>) -> usize {
    let corners = most_corners(points, max_triangles);
    Arena::measure(|arena| {
        Output::new(corners, arena).and(layout(points, corners, arena)).map(drop)
    })
}

/// A closed surface on `n` vertices has `2n - 4` triangles.
fn most_corners(points: usize, max_triangles: Option<usize>) -> usize {
    max_triangles.map_or(points, |limit| points.min(limit / 2 + 2))
}

/// Each buffer has room for one more point: the apex over a flat input.
fn layout<'a>(
    points: usize,
    corners: usize,
    arena: &mut Arena<'a>,
) -> Result<(List<'a, DVec3>, Polytope<'a>)> {
    let (points, corners) = (points.saturating_add(1), corners.saturating_add(1));
    Ok((arena.list(points)?, Polytope::new(points, corners, arena)?))
}

fn wrap(
    output: &mut Output<'_>,
    mut points: List<'_, DVec3>,
    mut polytope: Polytope<'_>,
    extent: DVec3,
    corners: usize,
) {
    let count = points.len() as u32;
    match seed::find(&points, 0..count) {
        Seed::Empty => {}
        Seed::Line(a, b) => output.line(a, b),
        Seed::Plane([a, b, c], apex) => {
            // The base of a pyramid over the points is their flat hull.
            let extent = extent + (apex - points[a as usize]).abs();
            points.push(apex);
            polytope.build(&points, [a, b, c, count], extent, corners + 1);
            output.base(&mut polytope, count);
        }
        Seed::Solid(tetrahedron) => {
            polytope.build(&points, tetrahedron, extent, corners);
            output.solid(&mut polytope);
        }
    }
}
