//! Parting a segment and a fixed edge that cross.
//!
//! The point where they meet has to be rounded, so both bend a little, and their halves go back to
//! be inserted. Where an end of one is within rounding of the other, the other bends through that
//! end and no point is added. Every half is shorter than its whole, so the work comes to an end.

use super::{Constrained, Segment};
use crate::math::predicates::is_acute;
use crate::memory::Arena;
use crate::polygon::flushed;
use crate::polygon::net::{FIXED, ODD, SIDE};
use crate::{Error, ErrorKind, Result};
use glam::DVec2;

/// How far rounding can move a crossing, for each unit of its edge's largest coordinate.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// A point that was added where two edges cross.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// Where it is.
    pub position: [f64; 3],
    /// How far it is from the first of `between` to the second, from 0 to 1.
    pub along: f64,
    /// The points, or earlier crossings, from which to interpolate its attributes.
    pub between: [u32; 2],
}

impl<'a> Constrained<'a> {
    pub(super) fn cross(
        &mut self,
        segment: Segment,
        obstacle: u32,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        if self.crossings.len() == self.max_crossings {
            return Err(Error::new(ErrorKind::TooLarge, "the edges cross more than 2^21 times"));
        }
        arena.grow(&mut self.pending, 6)?;
        let pair = [segment.ends, self.mesh.net.ends(obstacle)];
        let lines = pair.map(|ends| ends.map(|end| self.mesh.position(end)));
        let length = |line: usize| lines[line][0].distance_squared(lines[line][1]);
        let shorter = usize::from(length(1) < length(0));
        let along = fraction(lines[shorter], lines[1 - shorter]);
        let point = meeting(lines, shorter, along);
        let (gap, line, end) = nearest_end(lines);
        if gap > ROUNDING && lines.iter().all(|&line| is_between(point, line)) {
            let released = self.release(obstacle);
            let between = pair[shorter].map(|vertex| self.public(vertex));
            let crossing = Crossing { position: point.extend(0.0).into(), along, between };
            let vertex = self.add(crossing, obstacle / 4, arena)?;
            self.bend(segment, vertex);
            self.bend(released, vertex);
        } else if line == 0 {
            self.bend(segment, pair[1][end]);
        } else {
            let released = self.release(obstacle);
            self.pending.push(segment);
            self.bend(released, pair[0][end]);
        }
        Ok(())
    }

    /// The vertex at a crossing near the triangle in `slot`. It is new unless one is there.
    fn add(&mut self, crossing: Crossing, slot: u32, arena: &mut Arena<'a>) -> Result<u32> {
        let point = DVec2::from_slice(&crossing.position);
        let slot = self.mesh.locate(point, slot);
        let mut corners = self.mesh.net.corners(slot).into_iter();
        if let Some(vertex) = corners.find(|&vertex| self.mesh.position(vertex) == point) {
            return Ok(vertex);
        }
        self.mesh.net.grow(2, arena)?;
        arena.grow(&mut self.mesh.points, 1)?;
        arena.grow(&mut self.mesh.spokes, 1)?;
        arena.grow(&mut self.crossings, 1)?;
        let vertex = self.mesh.points.len() as u32;
        for side in 4 * slot..4 * slot + 3 {
            if self.mesh.net.twin(side) & FIXED != 0 && self.mesh.height(side, point) == 0.0 {
                let released = self.release(side);
                self.bend(released, vertex);
            }
        }
        self.crossings.push(crossing);
        self.mesh.points.push(point);
        self.mesh.spokes.push(4 * slot);
        self.mesh.split(slot, vertex);
        let mut spoke = 4 * slot;
        loop {
            self.mesh.note_spokes(spoke / 4);
            spoke = self.mesh.net.turn(spoke);
            if spoke == 4 * slot {
                return Ok(vertex);
            }
        }
    }

    /// Lets a fixed edge flip, and returns it as a segment.
    fn release(&mut self, side: u32) -> Segment {
        let twin = self.mesh.net.twin(side);
        self.mesh.net.link(side, twin & SIDE);
        self.has_released = true;
        Segment { ends: self.mesh.net.ends(side), flags: twin & (FIXED | ODD) }
    }

    fn bend(&mut self, Segment { ends: [from, to], flags }: Segment, vertex: u32) {
        self.pending.extend([[vertex, to], [from, vertex]].map(|ends| Segment { ends, flags }));
    }
}

/// How far along `line` it meets the `other`.
fn fraction(line: [DVec2; 2], [from, to]: [DVec2; 2]) -> f64 {
    let [near, far] = line.map(|end| (to - from).perp_dot(end - from).abs());
    near / (near + far)
}

/// The point `along` one of the lines. It stays exactly on a line that is parallel to an axis.
fn meeting(lines: [[DVec2; 2]; 2], line: usize, along: f64) -> DVec2 {
    let point = lines[line][0] + (lines[line][1] - lines[line][0]) * along;
    let [from, to] = lines[1 - line];
    flushed(DVec2::select(from.cmpeq(to), from, point))
}

/// Whether bending `line` through `point` makes both halves shorter than the whole. It must be
/// exact, or two bends at a right angle can undo each other for ever.
fn is_between(point: DVec2, [from, to]: [DVec2; 2]) -> bool {
    point != from && point != to && !is_acute(from, point, to)
}

/// The end of one line that the other can bend through with the least change: that change as a
/// share of its coordinates, the line that bends, and the other's end. The four ends make a convex
/// quadrilateral, which has a corner that is not acute, so there is such an end.
fn nearest_end(lines: [[DVec2; 2]; 2]) -> (f64, usize, usize) {
    let choices = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(line, end)| {
        let ([from, to], point) = (lines[line], lines[1 - line][end]);
        let distance = (to - from).perp_dot(point - from).abs() / from.distance(to);
        let gap = distance / from.abs().max(to.abs()).max_element();
        (if is_between(point, lines[line]) { gap } else { f64::INFINITY }, line, end)
    });
    choices.into_iter().fold(choices[0], |best, next| if next.0 < best.0 { next } else { best })
}
