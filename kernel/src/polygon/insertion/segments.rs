//! Following a segment through the triangles, and making edges of it.

use super::{Constrained, Segment};
use crate::Result;
use crate::math::predicates::orient2d;
use crate::memory::Arena;
use crate::polygon::net::{FIXED, ODD, SIDE, next, previous};
use crate::polygon::precedes;

/// How a segment leaves one of its ends.
enum Heading {
    /// Along this side.
    Along(u32),
    /// Through a triangle, towards this side of it.
    Across(u32),
}

impl<'a> Constrained<'a> {
    /// Fixes an edge between given points if it is there already, as most are.
    pub(super) fn fix_or_defer(&mut self, edge: [u32; 2], flags: u32) {
        let ends = edge.map(|point| self.mesh.names[point as usize]);
        if ends[0] != ends[1] {
            match self.side_along(ends) {
                Some(side) => self.fix(side, flags),
                None => self.pending.push(Segment { ends, flags }),
            }
        }
    }

    /// Searches from both ends at once, so that a vertex with many edges costs nothing.
    pub(super) fn side_along(&self, [from, to]: [u32; 2]) -> Option<u32> {
        let net = &self.mesh.net;
        self.mesh.around(from).zip(self.mesh.around(to)).find_map(|(out, back)| {
            if net.origin(next(out)) == to {
                return Some(out);
            }
            (net.origin(next(back)) == from).then(|| net.twin(back) & SIDE)
        })
    }

    /// Makes an edge from each vertex on the segment to the next, until it meets a fixed edge.
    pub(super) fn insert(&mut self, mut segment: Segment, arena: &mut Arena<'a>) -> Result<()> {
        while segment.ends[0] != segment.ends[1] {
            let heading;
            (segment.ends, heading) = self.heading(segment.ends);
            segment.ends[0] = match heading {
                Heading::Along(side) => {
                    self.fix(side, segment.flags);
                    self.mesh.net.origin(next(side))
                }
                Heading::Across(side) => match self.trace(side, segment.ends, arena)? {
                    Ok(vertex) => self.cut_through(segment.flags, arena).map(|()| vertex)?,
                    Err(obstacle) => return self.cross(segment, obstacle, arena),
                },
            };
        }
        Ok(())
    }

    fn fix(&mut self, side: u32, flags: u32) {
        let twin = self.mesh.net.twin(side);
        self.mesh.net.link(side, (twin ^ (flags & ODD)) | FIXED);
    }

    /// How the segment leaves the end at which that is found first. That end comes first.
    fn heading(&self, [from, to]: [u32; 2]) -> ([u32; 2], Heading) {
        let mut spokes = self.mesh.around(from).zip(self.mesh.around(to));
        let found = spokes.find_map(|(out, back)| {
            let forward = self.heading_within(out, to).map(|heading| ([from, to], heading));
            forward.or_else(|| self.heading_within(back, from).map(|heading| ([to, from], heading)))
        });
        found.expect("the triangles around a vertex cover every direction")
    }

    /// The way to `vertex`, if it is along `spoke` or through its triangle.
    fn heading_within(&self, spoke: u32, vertex: u32) -> Option<Heading> {
        let goal = self.mesh.position(vertex);
        let [hub, tip] = self.mesh.net.ends(spoke).map(|end| self.mesh.position(end));
        let height = orient2d(hub, tip, goal);
        if height == 0.0 && precedes(hub, tip) == precedes(hub, goal) {
            return Some(Heading::Along(spoke));
        }
        let is_within = height > 0.0 && self.mesh.height(previous(spoke), goal) > 0.0;
        is_within.then_some(Heading::Across(next(spoke)))
    }

    /// Records the path from `side` to the first vertex on the segment, and returns that vertex.
    /// If a fixed side comes first, it returns that instead.
    fn trace(
        &mut self,
        mut side: u32,
        ends: [u32; 2],
        arena: &mut Arena<'a>,
    ) -> Result<Result<u32, u32>> {
        let [from, to] = ends.map(|end| self.mesh.position(end));
        self.path.clear();
        loop {
            let entry = self.mesh.net.twin(side);
            if entry & FIXED != 0 {
                return Ok(Err(side));
            }
            arena.grow(&mut self.path, 1)?;
            self.path.push(side);
            let ahead = self.mesh.net.apex(entry);
            side = match orient2d(from, to, self.mesh.position(ahead)) {
                0.0 => return Ok(Ok(ahead)),
                0.0.. => next(entry),
                _ => previous(entry),
            };
        }
    }
}
