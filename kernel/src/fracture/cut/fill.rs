//! Turning each face of a chunk into triangles.

use super::chunk::{Chunk, Edge};
use crate::math::predicates::orient2d;
use crate::memory::{Arena, List};
use crate::polygon::{Projection, fill_boundary};
use crate::{NONE, Result};
use core::mem::replace;
use glam::{DVec2, DVec3};

/// A point, as one face has it.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: u32,
    pub face: u32,
    /// A side of the solid, in this face, that the point lies on. [`NONE`] if there is none.
    pub side: u32,
}

/// The triangles of a chunk. Those of the solid's own faces come before those of the caps.
pub(super) struct Skin<'a> {
    pub corners: List<'a, Corner>,
    /// Indices of corners.
    pub triangles: List<'a, [u32; 3]>,
}

/// An edge, as one face has it.
#[derive(Clone, Copy)]
struct Half {
    from: u32,
    to: u32,
    side: u32,
    /// The next in a list: first of its face, and then of the point that it starts at.
    next: u32,
}

pub(super) fn fill<'a>(chunk: &mut Chunk<'_, '_>, arena: &mut Arena<'a>) -> Result<Skin<'a>> {
    let count = 2 * chunk.edges.len();
    // A face with holes has up to two more triangles for each three corners, and a tie is one more.
    let mut skin = Skin {
        corners: arena.list(count)?,
        triangles: arena.list((2 + usize::from(chunk.is_grazed)) * count)?,
    };
    let scratch = &mut arena.scope();
    let (halves, faces) = halves_by_face(chunk, scratch)?;
    let leaving = scratch.filled(chunk.points.len(), NONE)?;
    let mut tracer =
        Tracer { halves, leaving, order: scratch.list(count)?, loops: scratch.list(count)? };
    let caps = chunk.solid.faces.count() as u32..chunk.heads.len() as u32;
    for face in faces.iter().copied().chain(caps) {
        let first = skin.corners.len();
        let is_pinched = tracer.trace(chunk, face, &mut skin.corners);
        let is_plain = chunk.solid.is_convex && !chunk.is_grazed
            || chunk.cut_of(face).is_none() && chunk.solid.faces.triangles(face).len() == 1;
        match *tracer.loops {
            [] => {}
            [count] if count <= 3 || is_plain => skin.fan(first as u32, count),
            _ => skin.fill_loops(chunk, first, &tracer.loops, is_pinched, &mut scratch.scope())?,
        }
    }
    Ok(skin)
}

/// Links the halves of each face from its head, and lists the solid's faces that have any.
fn halves_by_face<'a>(
    chunk: &mut Chunk<'_, '_>,
    arena: &mut Arena<'a>,
) -> Result<(&'a mut [Half], &'a [u32])> {
    let (mut halves, mut faces) =
        (arena.list(2 * chunk.edges.len())?, arena.list(2 * chunk.edges.len())?);
    let (twins, own_faces) = (chunk.solid.surface.twins, chunk.solid.faces.count() as u32);
    for &Edge { ends: [a, b], faces: [left, right], side } in chunk.edges.iter() {
        let twin = twins.get(side as usize).copied().unwrap_or(NONE);
        for (face, from, to, side) in [(left, a, b, side), (right, b, a, twin)] {
            let Some(head) = chunk.heads.get_mut(face as usize) else { continue };
            if *head == NONE && face < own_faces {
                faces.push(face);
            }
            let next = replace(head, halves.len() as u32);
            halves.push(Half { from, to, side, next });
        }
    }
    Ok((halves.into_slice(), faces.into_slice()))
}

/// Chains the halves of one face after another into loops.
struct Tracer<'a> {
    halves: &'a mut [Half],
    /// For each point, the head of the list of unused halves that start there.
    leaving: &'a mut [u32],
    order: List<'a, u32>,
    /// The number of corners in each loop of the latest face.
    loops: List<'a, u32>,
}

impl Tracer<'_> {
    /// Adds the corners of `face` in order, and says whether it has any point twice.
    #[inline]
    fn trace(&mut self, chunk: &Chunk<'_, '_>, face: u32, corners: &mut List<'_, Corner>) -> bool {
        self.order.clear();
        self.loops.clear();
        let mut index = chunk.heads[face as usize];
        while let Some(half) = self.halves.get(index as usize) {
            self.order.push(replace(&mut index, half.next));
        }
        if chunk.is_grazed {
            self.cancel_opposites();
        }
        let mut is_pinched = false;
        for &index in self.order.iter() {
            let half = &mut self.halves[index as usize];
            half.next = replace(&mut self.leaving[half.from as usize], index);
            is_pinched |= half.next != NONE;
        }
        for &index in self.order.iter() {
            let (first, mut point, mut before) =
                (corners.len(), self.halves[index as usize].from, NONE);
            while let Some(half) = self.halves.get(self.leaving[point as usize] as usize) {
                self.leaving[point as usize] = half.next;
                corners.push(Corner { point, face, side: half.side.min(before) });
                (point, before) = (half.to, half.side);
            }
            if let Some(corner) = corners.get_mut(first) {
                corner.side = corner.side.min(before);
                self.loops.push((corners.len() - first) as u32);
            }
        }
        is_pinched
    }

    /// Drops each two halves that join the same points both ways, and so bound nothing.
    #[cold]
    fn cancel_opposites(&mut self) {
        let ends = |index: u32| [self.halves[index as usize].from, self.halves[index as usize].to];
        self.order.sort_unstable_by_key(|&index| {
            let [from, to] = ends(index);
            (from.min(to), from.max(to), index)
        });
        let mut kept = 0;
        for at in 0..self.order.len() {
            let [from, to] = ends(self.order[at]);
            if kept > 0 && ends(self.order[kept - 1]) == [to, from] {
                kept -= 1;
            } else {
                self.order[kept] = self.order[at];
                kept += 1;
            }
        }
        self.order.truncate(kept);
    }
}

impl Skin<'_> {
    #[inline]
    fn fan(&mut self, first: u32, count: u32) {
        self.triangles.extend((first + 2..first + count).map(|last| [first, last - 1, last]));
    }

    /// Fills the face whose corners are the latest, from `first`. Unless it has holes, each loop
    /// is filled alone, so that loops that touch or overlap stay apart.
    fn fill_loops(
        &mut self,
        chunk: &Chunk<'_, '_>,
        first: usize,
        loops: &[u32],
        is_pinched: bool,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let corners = &self.corners[first..];
        let projection = Projection::along(chunk.normal(corners[0].face));
        let flat = |corner: usize| projection.project(chunk.points[corners[corner].point as usize]);
        let points = &*arena.mapped(corners.len(), flat)?;
        let rings =
            loops.iter().scan(0, |end, &count| Some(replace(end, *end + count as usize)..*end));
        let places = Some(&*chunk.points);
        if is_pinched || loops.len() > 1 && rings.clone().any(|ring| is_clockwise(&points[ring])) {
            return self.sweep(
                first,
                points,
                loops,
                places.filter(|_| is_pinched || chunk.is_grazed),
                arena,
            );
        }
        for ring in rings {
            let (first, points, count) =
                (first + ring.start, &points[ring.clone()], ring.len() as u32);
            match is_convex(points) {
                true => self.fan(first as u32, count),
                false => {
                    self.sweep(first, points, &[count], places.filter(|_| chunk.is_grazed), arena)?
                }
            }
        }
        Ok(())
    }

    /// Fills `loops` together. The corners from `first` lie at `points`. If they may touch,
    /// `places` has the chunk's points.
    fn sweep(
        &mut self,
        first: usize,
        points: &[DVec2],
        loops: &[u32],
        places: Option<&[DVec3]>,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let arena = &mut arena.scope();
        let (mut edges, mut start) = (arena.list(points.len())?, 0);
        for &count in loops {
            edges.extend((start + 1..start + count).map(|to| [to - 1, to]));
            edges.push([start + count - 1, start]);
            start += count;
        }
        if let Some(places) = places {
            // Where loops touch, they must name the place by one corner.
            let place = |at: usize| {
                (places[self.corners[first + at].point as usize] + 0.0).to_array().map(f64::to_bits)
            };
            let names = arena.mapped(points.len(), |at| (place(at), at as u32))?;
            names.sort_unstable();
            let renamed = arena.zeroed(points.len())?;
            for same in names.chunk_by(|a, b| a.0 == b.0) {
                same.iter().for_each(|name| renamed[name.1 as usize] = same[0].1);
                // A triangle without area ties the others to it, so that they share a piece.
                let tie = |name: &(_, u32)| [same[0].1, name.1, name.1].map(|at| at + first as u32);
                self.triangles.extend(same[1..].iter().map(tie));
            }
            edges.as_flattened_mut().iter_mut().for_each(|end| *end = renamed[*end as usize]);
        }
        let filled = fill_boundary(points, &edges, arena)?.triangles;
        self.triangles.extend(filled.iter().map(|triangle| triangle.map(|at| at + first as u32)));
        Ok(())
    }
}

fn is_clockwise(ring: &[DVec2]) -> bool {
    let areas = ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0]));
    areas.sum::<f64>() < 0.0
}

/// Whether every corner turns left, and so does every triangle of the fan.
fn is_convex(ring: &[DVec2]) -> bool {
    let [.., mut before, mut at] = *ring else { return true };
    ring.iter()
        .all(|&after| orient2d(replace(&mut before, at), replace(&mut at, after), after) > 0.0)
        && ring[1..].windows(2).all(|pair| orient2d(ring[0], pair[0], pair[1]) > 0.0)
}
