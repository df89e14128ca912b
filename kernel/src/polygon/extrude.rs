//! Sweeping a triangulated polygon along a vector into a solid.

use super::Points;
use crate::math::Vector;
use crate::memory::Arena;
use crate::view::{Indices, MAX_COORDINATE};
use crate::{Error, ErrorKind, NONE, Result};
use glam::DVec3;

/// A closed solid whose faces point outward.
#[derive(Debug)]
pub struct Prism<'a> {
    /// Each point that the cap uses, and then each of them again at the far end.
    pub positions: &'a mut [[f64; 3]],
    /// The point that each position came from.
    pub sources: &'a mut [u32],
    /// The near cap, the far cap in the same order, and then two for each edge of the border.
    pub triangles: &'a mut [[u32; 3]],
}

/// Extrudes the `cap`, whose triangles all wind the same way, along `offset`.
///
/// The offset may point to either side of the cap, and may slant. Where the border touches itself
/// at a point, the solid touches itself along an edge. Takes O(n log n) time.
pub fn extrude<'a>(
    points: Points<'_>,
    cap: Indices<'_>,
    offset: Vector,
    arena: &mut Arena<'a>,
) -> Result<Prism<'a>> {
    super::check_count(points.len().max(cap.len() / 2))?;
    points.check()?;
    cap.check_range(points.len())?;
    let faces_offset = faces(points, cap, offset.0)?;
    let forward = cap.iter().map(|[a, b, c]| if faces_offset { [a, b, c] } else { [a, c, b] });
    let query = || extrude_scratch(points.len(), cap.len());
    arena.run(query, |arena| {
        let (renamed, sides) = tables(points.len(), cap.len(), arena)?;
        let border = border(forward.clone(), sides)?;
        forward.clone().flatten().for_each(|point| renamed[point as usize] = 0);
        let used = renamed.iter().filter(|&&name| name != NONE).count();
        let prism = prism(used, cap.len(), border.len(), arena)?;
        let kept = (0..).zip(&mut *renamed).filter(|(_, name)| **name != NONE);
        for (vertex, (source, name)) in kept.enumerate() {
            let point = points.get(source as usize);
            *name = vertex as u32;
            [prism.sources[vertex], prism.sources[used + vertex]] = [source; 2];
            prism.positions[vertex] = point.into();
            prism.positions[used + vertex] = (point + offset.0).into();
        }
        let near = |point: u32| renamed[point as usize];
        let far = |point: u32| near(point) + used as u32;
        let walls = border.iter().flat_map(|&side| {
            let [a, b] = unpack(side);
            [[near(a), near(b), far(b)], [near(a), far(b), far(a)]]
        });
        let near_cap = forward.clone().map(|[a, b, c]| [a, c, b].map(near));
        let all = near_cap.chain(forward.map(|triangle| triangle.map(far))).chain(walls);
        all.enumerate().for_each(|(index, triangle)| prism.triangles[index] = triangle);
        Ok(prism)
    })
}

/// The bytes that are always enough for [`extrude`], its result included.
pub fn extrude_scratch(points: usize, triangles: usize) -> usize {
    Arena::measure(|arena| {
        tables(points, triangles, arena)?;
        prism(points, triangles, triangles.saturating_mul(3), arena).map(drop)
    })
}

/// Room for each point's new index, and for each side of a triangle.
fn tables<'a>(
    points: usize,
    triangles: usize,
    arena: &mut Arena<'a>,
) -> Result<(&'a mut [u32], &'a mut [u64])> {
    Ok((arena.filled(points, NONE)?, arena.zeroed(triangles.saturating_mul(3))?))
}

fn prism<'a>(points: usize, cap: usize, border: usize, arena: &mut Arena<'a>) -> Result<Prism<'a>> {
    Ok(Prism {
        positions: arena.zeroed(points.saturating_mul(2))?,
        sources: arena.zeroed(points.saturating_mul(2))?,
        triangles: arena.zeroed(cap.saturating_add(border).saturating_mul(2))?,
    })
}

/// Whether the cap's front is the side that `offset` points to.
fn faces(points: Points<'_>, cap: Indices<'_>, offset: DVec3) -> Result<bool> {
    if !offset.is_finite() {
        return Err(Error::not_finite("offset"));
    }
    if offset.abs().max_element() > MAX_COORDINATE {
        return Err(Error::new(ErrorKind::TooLarge, "a coordinate is beyond 1e60").about("offset"));
    }
    let corners = cap.iter().map(|triangle| triangle.map(|point| points.get(point as usize)));
    let volume = corners.map(|[a, b, c]| (b - a).cross(c - a)).sum::<DVec3>().dot(offset);
    if volume == 0.0 && !cap.is_empty() {
        return Err(Error::new(ErrorKind::Degenerate, "the extrusion has no volume"));
    }
    Ok(volume > 0.0)
}

/// The sides that no other side cancels.
fn border(cap: impl Iterator<Item = [u32; 3]>, sides: &mut [u64]) -> Result<&[u64]> {
    for (sides, [a, b, c]) in sides.as_chunks_mut().0.iter_mut().zip(cap) {
        *sides = [[a, b], [b, c], [c, a]].map(pack);
    }
    sides.sort_unstable();
    let (mut count, mut balance) = (0, 0i32);
    for index in 0..sides.len() {
        let (edge, [from, to]) = (sides[index] & !1, unpack(sides[index]));
        balance += to.cmp(&from) as i32;
        if sides.get(index + 1).is_some_and(|next| next & !1 == edge) {
            continue;
        }
        if balance.abs() > 1 {
            let error = Error::new(ErrorKind::NotClosed, "its triangles wind in opposite ways");
            return Err(error.between(from, to));
        }
        sides[count] = edge | u64::from(balance < 0);
        count += usize::from(core::mem::take(&mut balance) != 0);
    }
    Ok(&sides[..count])
}

/// A side as a number that sorts next to its reverse.
fn pack([from, to]: [u32; 2]) -> u64 {
    u64::from(from.min(to)) << 32 | u64::from(from.max(to)) << 1 | u64::from(from > to)
}

fn unpack(side: u64) -> [u32; 2] {
    let (low, high) = ((side >> 32) as u32, side as u32 >> 1);
    if side & 1 == 0 { [low, high] } else { [high, low] }
}
