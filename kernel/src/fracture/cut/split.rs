//! One cut: dropping what is in front of a plane, and closing each face along it.
//!
//! A point on the plane counts as in front, so that nothing without thickness is kept.

use super::chunk::{Chunk, Edge};
use crate::fracture::Plane;
use crate::math::{Bounds, Point};
use crate::memory::{Arena, List};
use crate::{NONE, Result};
use glam::DVec3;

/// Bits of a point's state. With neither, it is behind the plane.
const DROPPED: u8 = 1;
const ON_PLANE: u8 = 2;
/// Flags the dropped end of an edge until the edge is shortened.
const OUTER: u32 = 1 << 31;

/// Where the border of a face meets the plane.
#[derive(Clone, Copy)]
struct Crossing {
    point: u32,
    face: u32,
    /// The face's crossing before this one, or [`NONE`].
    earlier: u32,
    /// Whether the border goes out through the plane here, rather than coming back.
    leaves: bool,
}

impl<'a> Chunk<'_, 'a> {
    /// Keeps what is behind the cut with this number.
    pub fn split(&mut self, cut: usize, arena: &mut Arena<'a>) -> Result<()> {
        let plane = &self.cuts[cut].plane;
        let cap = (self.solid.faces.count() + cut) as u32;
        let cap = if self.solid.options.uncapped { NONE } else { cap };
        let crossed = self.drop_edges_in_front(plane, &mut arena.scope())?;
        let whole = self.edges.len() - crossed;
        let touches = self.touches(whole, plane).count();
        arena.grow(&mut self.points, crossed)?;
        arena.grow(&mut self.edges, crossed + touches)?;
        let scratch = &mut arena.scope();
        let mut crossings = scratch.list(2 * (crossed + touches))?;
        self.shorten_edges(whole, plane, &mut crossings);
        if touches > 0 {
            self.add_touches(whole, plane, &mut crossings);
        }
        let crossings = &*crossings;
        for crossing in crossings {
            let latest = core::mem::replace(&mut self.heads[crossing.face as usize], NONE);
            if latest != NONE {
                self.close_face(crossings, latest, cap, scratch)?;
            }
        }
        Ok(())
    }

    /// Also moves the edges that cross the plane to the end, and returns their number.
    fn drop_edges_in_front(&mut self, plane: &Plane, arena: &mut Arena<'_>) -> Result<usize> {
        let (tolerance, points, mut seen) = (self.solid.surface.tolerance, &*self.points, 0);
        let states = arena.mapped(points.len(), |point| {
            let height = plane.height(points[point]);
            let state = DROPPED * u8::from(height >= -tolerance)
                + ON_PLANE * u8::from(height.abs() <= tolerance);
            seen |= state;
            state
        })?;
        if seen & ON_PLANE != 0 {
            self.is_grazed = true;
            self.keep_faces_in_plane(plane, states);
        }
        let (mut crossed, mut kept) = (arena.list(self.edges.len())?, 0);
        let edges = &mut *self.edges;
        for index in 0..edges.len() {
            let edge = edges[index];
            let [from, to] = edge.ends.map(|end| states[end as usize] & DROPPED);
            edges[kept] = edge;
            kept += usize::from(from | to == 0);
            if from != to {
                crossed.push(edge);
            }
        }
        self.edges.truncate(kept);
        self.edges.extend(crossed.iter().copied());
        for edge in &mut self.edges[kept..] {
            edge.ends[usize::from(states[edge.ends[0] as usize] & DROPPED == 0)] |= OUTER;
        }
        Ok(crossed.len())
    }

    /// A face that lies in the plane, with the solid behind it, stays rather than become a cap.
    #[cold]
    fn keep_faces_in_plane(&mut self, plane: &Plane, states: &mut [u8]) {
        const TILTED: u32 = 0;
        let is_in_plane = |edge: &Edge, states: &[u8]| {
            edge.ends.iter().all(|&end| states[end as usize] & ON_PLANE != 0)
        };
        let faces = |edge: &Edge| edge.faces.into_iter().filter(|&face| face != NONE);
        for edge in self.edges.iter().filter(|edge| !is_in_plane(edge, states)) {
            faces(edge).for_each(|face| self.heads[face as usize] = TILTED);
        }
        for edge in self.edges.iter() {
            let stays = |face: u32| {
                self.heads[face as usize] != TILTED && self.normal(face).dot(plane.normal) > 0.0
            };
            if faces(edge).any(stays) {
                edge.ends.iter().for_each(|&end| states[end as usize] = ON_PLANE);
            }
        }
        self.edges.iter().flat_map(faces).for_each(|face| self.heads[face as usize] = NONE);
    }

    /// Gives each edge from `first` a new point on the plane, and lists those by face.
    fn shorten_edges(&mut self, first: usize, plane: &Plane, crossings: &mut List<'_, Crossing>) {
        for edge in &mut self.edges[first..] {
            let outer = usize::from(edge.ends[1] & OUTER != 0);
            let ends = edge.ends.map(|end| self.points[(end & !OUTER) as usize]);
            let point = self.points.len() as u32;
            self.points.push(meeting(ends, outer, plane, self.solid.surface.tolerance));
            edge.ends[outer] = point;
            for (half, face) in edge.faces.into_iter().enumerate() {
                if let Some(head) = self.heads.get_mut(face as usize) {
                    let earlier = core::mem::replace(head, crossings.len() as u32);
                    crossings.push(Crossing { point, face, earlier, leaves: half != outer });
                }
            }
        }
    }

    /// Each point on the plane that one of the first `count` edges keeps, with a face that has it.
    fn touches(&self, count: usize, plane: &Plane) -> impl Iterator<Item = (u32, u32)> {
        let edges = &self.edges[..if self.is_grazed { count } else { 0 }];
        let halves = edges.iter().flat_map(|edge| edge.ends.into_iter().zip(edge.faces));
        halves.filter(|&(point, face)| {
            face != NONE
                && plane.height(self.points[point as usize]) >= -self.solid.surface.tolerance
        })
    }

    /// A face that is cut leaves and comes back at each such point, so that no new edge skips it.
    #[cold]
    fn add_touches(&mut self, count: usize, plane: &Plane, crossings: &mut List<'_, Crossing>) {
        let heads = core::mem::take(&mut self.heads);
        for (point, face) in self.touches(count, plane) {
            let head = &mut heads[face as usize];
            for leaves in [false, true] {
                if *head != NONE {
                    let earlier = core::mem::replace(head, crossings.len() as u32);
                    crossings.push(Crossing { point, face, earlier, leaves });
                }
            }
        }
        self.heads = heads;
    }

    /// Joins each place where a face's border leaves to one where it comes back. Any pairing
    /// closes the face; pairing them in order along the plane keeps the new edges inside it.
    #[inline]
    fn close_face(
        &mut self,
        crossings: &[Crossing],
        latest: u32,
        cap: u32,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let last = &crossings[latest as usize];
        let other = &crossings[last.earlier as usize];
        let chord = |ends| Edge { ends, faces: [last.face, cap], side: NONE };
        if other.earlier == NONE {
            let (from, to) = if last.leaves { (last, other) } else { (other, last) };
            self.edges.push(chord([from.point, to.point]));
            return Ok(());
        }
        let all = core::iter::successors(Some(last), |at| crossings.get(at.earlier as usize));
        let position = |crossing: &Crossing| self.points[crossing.point as usize];
        let axis = Bounds::around(all.clone().map(position).map(Point)).longest_axis();
        let mut sorted = arena.list(all.clone().count())?;
        sorted.extend(all.map(|at| (at.leaves, position(at)[axis], at.point)));
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        let (returns, exits) = sorted.split_at(sorted.len() / 2);
        self.edges.extend(exits.iter().zip(returns).map(|(from, to)| chord([from.2, to.2])));
        Ok(())
    }
}

/// Where an edge meets the plane. The cells on its two sides get the same bits.
#[inline(always)]
fn meeting(ends: [DVec3; 2], outer: usize, plane: &Plane, tolerance: f64) -> DVec3 {
    let heights = [plane.height(ends[0]), plane.height(ends[1])];
    if heights[1 - outer] >= -tolerance {
        ends[1 - outer]
    } else if heights[outer] <= tolerance {
        ends[outer]
    } else {
        ends[0] + (ends[1] - ends[0]) * (heights[0] / (heights[0] - heights[1]))
    }
}
