//! The triangulator's entry for any outline.

use super::insertion::{self, Constrained, Crossing};
use super::sweep::{self, Inside, Loops, Quality};
use super::{Facing, Points, Projection, simple};
use crate::math::predicates::orient2d;
use crate::memory::{Arena, List};
use crate::view::{Indices, MAX_COORDINATE};
use crate::{Error, ErrorKind, Result};
use glam::{DVec2, DVec3};

/// The most crossings in one outline. Their number can grow with the square of the edges'.
pub const MAX_CROSSINGS: usize = 1 << 21;

/// Rings that bound a region by the even-odd rule, and what else its triangles must include.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'a> {
    /// The points of each ring in turn, and then any inner points.
    pub points: Points<'a>,
    /// The number of points in each ring. A ring may wind either way, and closes by itself.
    pub rings: &'a [u32],
    /// Pairs of points that are to be joined by edges, as far as they run inside.
    pub constraints: Indices<'a, 2>,
}

impl<'a> Outline<'a> {
    /// An outline without constraints.
    #[inline]
    pub fn new(points: Points<'a>, rings: &'a [u32]) -> Self {
        Self { points, rings, constraints: Indices::new(&[]) }
    }

    #[inline]
    fn check(&self) -> Result<()> {
        super::check_count(self.points.len().max(self.constraints.len()))?;
        if self.rings.iter().map(|&size| u64::from(size)).sum::<u64>() > self.points.len() as u64 {
            return Err(Error::invalid("rings", "they add up to more than the number of points"));
        }
        if self.constraints.is_empty() {
            return Ok(());
        }
        self.constraints.check_range(self.points.len()).map_err(|error| error.about("constraints"))
    }

    /// The plane's normal: in space, the one about which the first ring winds anticlockwise.
    #[inline]
    fn normal(&self) -> Result<DVec3> {
        let normal = self.points.normal()?;
        let (Points::InSpace(points), Some(&size)) = (self.points, self.rings.first()) else {
            return Ok(normal);
        };
        let spoke = |k: usize| points.vec3(k) - points.vec3(0);
        let area: DVec3 = (2..size as usize).map(|k| spoke(k - 1).cross(spoke(k))).sum();
        Ok(if area.dot(normal) < 0.0 { -normal } else { normal })
    }

    /// The points in a projection, once they are checked.
    #[inline(always)]
    fn projected<'b>(&self, projection: Projection, arena: &mut Arena<'b>) -> Result<&'b [DVec2]> {
        let (flat, mut is_in_range) = (self.points.flat(projection), true);
        let mut points = arena.list(flat.len())?;
        for point in (0..flat.len()).map(|index| flat.get(index)) {
            is_in_range &= point.abs().element_sum() <= MAX_COORDINATE;
            points.push(super::flushed(point));
        }
        if !is_in_range {
            self.points.check()?;
        }
        Ok(points.into_slice())
    }
}

/// The triangles within an outline.
#[derive(Debug)]
pub struct Triangulation<'a> {
    /// Indices of the outline's points, and past those, of the crossings.
    pub triangles: &'a mut [[u32; 3]],
    /// The points that were added where edges cross.
    pub crossings: &'a mut [Crossing],
}

/// The constrained Delaunay triangulation of the region that an outline bounds.
///
/// Rings may touch, share edges, nest and cross. Every triangle has area, every point in the region
/// is a corner, and none lies within an edge. Of equal points, only the first is used. In space,
/// the default normal is the one about which the first ring winds anticlockwise.
///
/// Takes expected O(n log² n + k) time for n points and edges, which meet k times between their
/// ends.
pub fn triangulate<'a>(
    outline: &Outline<'_>,
    facing: Facing,
    arena: &mut Arena<'a>,
) -> Result<Triangulation<'a>> {
    outline.check()?;
    let query = || triangulate_scratch(outline.points.len(), outline.constraints.len());
    arena.run(query, |arena| {
        let mut triangles = arena.list(2 * outline.points.len())?;
        let normal = facing.normal(outline.normal()?);
        let projection = Projection::along(normal);
        let points = outline.projected(projection, arena)?;
        let job = Job::new(outline, points, arena)?;
        let is_tilted = normal.cmpne(DVec3::ZERO).bitmask().count_ones() > 1;
        if is_tilted && job.fill_in_plane(&mut triangles, normal, &mut arena.scope())? {
            return Ok(Triangulation { triangles: triangles.into_slice(), crossings: &mut [] });
        }
        let crossings = job.fill(&mut triangles, points, MAX_CROSSINGS, arena)?;
        place_in_space(crossings, outline.points, projection);
        Ok(Triangulation { triangles: triangles.into_slice(), crossings })
    })
}

/// The bytes that are enough for [`triangulate`], its result included, if no edges cross.
///
/// As an estimate, count four more points for each crossing.
pub fn triangulate_scratch(points: usize, constraints: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<[u32; 3]>(points.saturating_mul(2))?;
        arena.list::<DVec2>(points)?;
        loop_lists(points, arena)?;
        // A tilted outline has its points and its triangles twice.
        arena.list::<DVec2>(points)?;
        arena.list::<[u32; 3]>(points.saturating_mul(2))?;
        sweep::layout(points, arena)?;
        insertion::layout(points, points, points.saturating_add(constraints), arena)
    })
}

/// An outline as edges between flat points.
struct Job<'a> {
    outline: &'a Outline<'a>,
    projected: &'a [DVec2],
    loops: Loops<'a>,
    /// Whether there is nothing but rings, which the sweep may be able to fill.
    is_plain: bool,
}

impl<'a> Job<'a> {
    /// Joins each ring's points, without those that repeat the one before.
    #[inline]
    fn new<'b: 'a>(
        outline: &'a Outline<'a>,
        projected: &'a [DVec2],
        arena: &mut Arena<'b>,
    ) -> Result<Self> {
        let (mut edges, mut previous) = loop_lists(projected.len(), arena)?;
        let (mut start, mut is_plain) = (0, outline.constraints.is_empty());
        for &size in outline.rings.iter().filter(|&&size| size > 0) {
            let (first, mut from) = (edges.len() as u32, start);
            let point = |index: u32| projected[index as usize];
            for to in (start + 1..start + size).filter(|&to| point(to) != point(to - 1)) {
                edges.push([core::mem::replace(&mut from, to), to]);
            }
            if point(from) != point(start) {
                edges.push([from, start]);
            }
            let end = edges.len() as u32;
            if end > first {
                edges[end as usize - 1][1] = start;
                previous.push(end - 1);
                previous.extend(first..end - 1);
            }
            is_plain &= end > first;
            start += size;
        }
        let loops = Loops { edges: edges.into_slice(), previous: previous.into_slice() };
        let is_plain = is_plain && start as usize == projected.len();
        Ok(Self { outline, projected, loops, is_plain })
    }

    /// Sweeps if that gives the answer, and otherwise inserts.
    fn fill<'b>(
        &self,
        triangles: &mut List<'b, [u32; 3]>,
        points: &[DVec2],
        max_crossings: usize,
        arena: &mut Arena<'b>,
    ) -> Result<&'b mut [Crossing]> {
        let sweeps = self.is_plain
            && (simple::fill(triangles, points, self.loops.edges, Inside::EvenOdd)
                || sweep::fill(triangles, points, self.loops, Inside::EvenOdd, arena)?
                    == Quality::Delaunay);
        if sweeps || are_collinear(points) {
            return Ok(&mut []);
        }
        let (used, constraints) = (&mut (0..points.len() as u32), self.outline.constraints);
        let filled =
            Constrained::new(points, used, self.loops.edges, constraints, max_crossings, arena)?;
        arena.grow(triangles, filled.triangles().count())?;
        triangles.extend(filled.triangles());
        Ok(filled.into_crossings())
    }

    /// A projection distorts circles, so a tilted outline is filled in its own plane. Turning it
    /// rounds its points, so the triangles count only if they are valid in the projection too.
    fn fill_in_plane(
        &self,
        triangles: &mut List<'_, [u32; 3]>,
        normal: DVec3,
        arena: &mut Arena<'_>,
    ) -> Result<bool> {
        let (u, v) = (normal / normal.abs().max_element()).normalize().any_orthonormal_pair();
        let turned = arena.mapped(self.projected.len(), |index| {
            let offset = self.outline.points.get(index) - self.outline.points.get(0);
            DVec2::new(offset.dot(u), offset.dot(v))
        })?;
        let mut found = arena.list(triangles.capacity())?;
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|point| self.projected[point as usize]);
            orient2d(a, b, c) > 0.0
        };
        let is_valid = match self.fill(&mut found, turned, 0, arena) {
            Err(error) if error.kind == ErrorKind::TooLarge => false,
            outcome => outcome.map(|_| found.iter().all(has_area))?,
        };
        if is_valid {
            triangles.extend(found.iter().copied());
        }
        Ok(is_valid)
    }
}

#[inline(always)]
fn loop_lists<'a>(
    edges: usize,
    arena: &mut Arena<'a>,
) -> Result<(List<'a, [u32; 2]>, List<'a, u32>)> {
    Ok((arena.list(edges)?, arena.list(edges)?))
}

/// Edges on one line can overlap a quadratic number of times, and bound nothing.
fn are_collinear(points: &[DVec2]) -> bool {
    let other = points.iter().find(|&&point| point != points[0]);
    other.is_none_or(|&other| points.iter().all(|&point| orient2d(points[0], other, point) == 0.0))
}

/// Gives each crossing back the coordinate that the projection dropped.
fn place_in_space(crossings: &mut [Crossing], points: Points<'_>, projection: Projection) {
    for index in 0..crossings.len() {
        let Crossing { position, along, between } = crossings[index];
        let [from, to] = between.map(|end| match (end as usize).checked_sub(points.len()) {
            Some(earlier) => crossings[earlier].position.into(),
            None => points.get(end as usize),
        });
        let point = projection.lift(DVec2::from_slice(&position), from + (to - from) * along);
        crossings[index].position = point.into();
    }
}
