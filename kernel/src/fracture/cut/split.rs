//! One cut: dropping what is in front of a plane, and closing each face along it.
//!
//! A point on the plane counts as in front, so that nothing without thickness is kept.

use super::chunk::{Chunk, Edge};
use crate::fracture::Plane;
use crate::math::{Bounds, Point};
use crate::memory::{Arena, List};
use crate::{NONE, Result};
use core::mem::replace;
use glam::DVec3;

/// Bits of a point's state. With neither, it is behind the plane.
const DROPPED: u8 = 1;
const ON_PLANE: u8 = 2;
/// A new edge ends at the point.
const JOINED: u8 = 4;

/// Where the border of a face meets the plane.
#[derive(Clone, Copy)]
struct Meeting {
    point: u32,
    face: u32,
    /// The face's meeting before this one, or [`NONE`].
    earlier: u32,
    way: Way,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Returns,
    Leaves,
    /// The face has a point on the plane, whether or not its border goes through there.
    Touches,
}

impl<'a> Chunk<'_, 'a> {
    /// Keeps what is behind the cut with this number.
    pub fn split(&mut self, cut: usize, arena: &mut Arena<'a>) -> Result<()> {
        let plane = &self.cuts[cut].plane;
        let cap = (self.solid.faces.count() + cut) as u32;
        let cap = if self.solid.options.uncapped { NONE } else { cap };
        let touches = match self.classify(plane, arena)? {
            true => self.graze(plane, arena)?,
            false => &[],
        };
        let crossed = self.drop_edges_in_front(&mut arena.scope())?;
        arena.grow(&mut self.points, crossed)?;
        arena.grow(&mut self.edges, crossed + 2 * touches.len())?;
        let scratch = &mut arena.scope();
        let mut meetings = scratch.list(2 * crossed + touches.len())?;
        let first_new = [self.points.len(), self.edges.len()];
        let mut outer_ends = scratch.list(crossed)?;
        self.shorten_last_edges(plane, &mut outer_ends, &mut meetings);
        for &[point, face] in touches {
            if self.heads[face as usize] != NONE {
                let earlier = replace(&mut self.heads[face as usize], meetings.len() as u32);
                meetings.push(Meeting { point, face, earlier, way: Way::Touches });
            }
        }
        for meeting in meetings.iter() {
            let latest = replace(&mut self.heads[meeting.face as usize], NONE);
            if latest != NONE {
                self.close_face(&meetings, latest, cap, scratch)?;
            }
        }
        if !touches.is_empty() {
            self.tie_copies(first_new, &outer_ends);
        }
        Ok(())
    }

    /// A dropped point that a new edge stops at is in use again, so the copies of it that the
    /// shortened edges got are tied to it by edges without length.
    #[cold]
    fn tie_copies(&mut self, [first_point, first_edge]: [usize; 2], outer_ends: &[u32]) {
        for end in self.edges[first_edge..].iter().flat_map(|edge| edge.ends) {
            self.states.get_mut(end as usize).into_iter().for_each(|state| *state |= JOINED);
        }
        for (&end, copy) in outer_ends.iter().zip(first_point as u32..) {
            if self.states[end as usize] & JOINED != 0
                && self.points[end as usize] == self.points[copy as usize]
            {
                self.edges.push(Edge { ends: [end, copy], faces: [NONE; 2], side: NONE });
            }
        }
    }

    /// Sets the state of every point, and says whether any is on the plane.
    fn classify(&mut self, plane: &Plane, arena: &mut Arena<'a>) -> Result<bool> {
        let tolerance = self.solid.surface.tolerance;
        self.states.clear();
        arena.grow(&mut self.states, self.points.capacity())?;
        self.states.extend(self.points.iter().map(|&point| {
            let height = plane.height(point);
            DROPPED * u8::from(height >= -tolerance)
                + ON_PLANE * u8::from(height.abs() <= tolerance)
        }));
        Ok(self.states.iter().fold(0, |seen, state| seen | state) & ON_PLANE != 0)
    }

    /// Lists each point on the plane with each of its faces. A face that lies in the plane, with
    /// the solid behind it, is kept rather than replaced by the cap.
    #[cold]
    fn graze(&mut self, plane: &Plane, arena: &mut Arena<'a>) -> Result<&'a [[u32; 2]]> {
        const TILTED: u32 = 0;
        self.is_grazed = true;
        let halves =
            self.edges.iter().flat_map(|edge| [0, 1].map(|k| [edge.ends[k], edge.faces[k]]));
        let halves = halves.filter(|&[_, face]| face != NONE);
        let touches = arena.gather(|touches| {
            halves.clone().try_for_each(|[point, face]| {
                if self.states[point as usize] & ON_PLANE != 0 {
                    return touches.try_push([point, face]);
                }
                self.heads[face as usize] = TILTED;
                Ok(())
            })
        })?;
        for &[point, face] in &*touches {
            if self.heads[face as usize] != TILTED && self.normal(face).dot(plane.normal) > 0.0 {
                self.states[point as usize] = ON_PLANE;
            }
        }
        halves.for_each(|[_, face]| self.heads[face as usize] = NONE);
        Ok(touches)
    }

    /// Also moves the edges that cross the plane to the end, and returns their number.
    fn drop_edges_in_front(&mut self, arena: &mut Arena<'_>) -> Result<usize> {
        let (mut crossed, mut kept) = (arena.list(self.edges.len())?, 0);
        let (edges, states) = (&mut *self.edges, &*self.states);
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
        Ok(crossed.len())
    }

    /// Gives each of the last edges a new point on the plane, and lists those by face. There is
    /// room in `outer_ends` for the point that each loses.
    fn shorten_last_edges(
        &mut self,
        plane: &Plane,
        outer_ends: &mut List<'_, u32>,
        meetings: &mut List<'_, Meeting>,
    ) {
        let first = self.edges.len() - outer_ends.capacity();
        for edge in &mut self.edges[first..] {
            let outer = usize::from(self.states[edge.ends[1] as usize] & DROPPED);
            let ends = edge.ends.map(|end| self.points[end as usize]);
            let point = self.points.len() as u32;
            self.points.push(crossing(ends, outer, plane, self.solid.surface.tolerance));
            outer_ends.push(replace(&mut edge.ends[outer], point));
            for (half, face) in edge.faces.into_iter().enumerate() {
                if let Some(head) = self.heads.get_mut(face as usize) {
                    let way = if half == outer { Way::Returns } else { Way::Leaves };
                    let earlier = replace(head, meetings.len() as u32);
                    meetings.push(Meeting { point, face, earlier, way });
                }
            }
        }
    }

    /// Joins each place where a face's border leaves to one where it returns. Any pairing closes
    /// the face; pairing them in order along the plane keeps the new edges inside it.
    #[inline]
    fn close_face(
        &mut self,
        meetings: &[Meeting],
        latest: u32,
        cap: u32,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let last = &meetings[latest as usize];
        let other = &meetings[last.earlier as usize];
        let mut join = |ends| self.edges.push(Edge { ends, faces: [last.face, cap], side: NONE });
        if other.earlier == NONE {
            let (from, to) = if last.way == Way::Leaves { (last, other) } else { (other, last) };
            join([from.point, to.point]);
            return Ok(());
        }
        let all = core::iter::successors(Some(last), |at| meetings.get(at.earlier as usize));
        let position = |meeting: &Meeting| self.points[meeting.point as usize];
        let axis = Bounds::around(all.clone().map(position).map(Point)).longest_axis();
        let scratch = &mut arena.scope();
        let mut stops = scratch.list(all.clone().count())?;
        stops.extend(all.map(|at| Stop {
            way: at.way,
            along: position(at)[axis],
            point: at.point,
        }));
        join_in_order(&mut stops, self.solid.surface.tolerance, join);
        Ok(())
    }
}

/// A meeting, by its place along the line where the face meets the plane.
#[derive(Clone, Copy)]
struct Stop {
    way: Way,
    along: f64,
    point: u32,
}

/// A new edge stops at each touch on its way. Passing over one would leave a T-junction in the cap.
fn join_in_order(stops: &mut [Stop], tolerance: f64, mut join: impl FnMut([u32; 2])) {
    stops.sort_unstable_by(|a, b| {
        a.way.cmp(&b.way).then(a.along.total_cmp(&b.along)).then(a.point.cmp(&b.point))
    });
    let pairs = stops.partition_point(|stop| stop.way == Way::Returns);
    let mut touches = &stops[2 * pairs..];
    for (to, from) in stops.iter().zip(&stops[pairs..2 * pairs]) {
        let is_rising = from.along < to.along;
        let (mut low, high) = if is_rising { (from, to) } else { (to, from) };
        let mut step = |a: &Stop, b: &Stop| {
            join(if is_rising { [a.point, b.point] } else { [b.point, a.point] })
        };
        while let [touch, rest @ ..] = touches
            && touch.along < high.along - tolerance
        {
            if touch.along > low.along + tolerance {
                step(replace(&mut low, touch), touch);
            }
            touches = rest;
        }
        step(low, high);
    }
}

/// Where an edge crosses the plane. The cells on its two sides get the same bits.
#[inline(always)]
fn crossing(ends: [DVec3; 2], outer: usize, plane: &Plane, tolerance: f64) -> DVec3 {
    let heights = [plane.height(ends[0]), plane.height(ends[1])];
    if heights[1 - outer] >= -tolerance {
        ends[1 - outer]
    } else if heights[outer] <= tolerance {
        ends[outer]
    } else {
        ends[0] + (ends[1] - ends[0]) * (heights[0] / (heights[0] - heights[1]))
    }
}
