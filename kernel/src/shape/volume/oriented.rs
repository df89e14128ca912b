//! A tight oriented box around points.
//!
//! The axes are chosen on a sample of extreme points, so they do not depend on how densely each
//! part is meshed. The points that then stick out join the sample, and the choice is made again.

use super::slabs::sums;
use super::{Extremes, check_points, rounding};
use crate::Result;
use crate::math::{Bounds, Frame, Point, Vector};
use crate::shape::closest::{face_normal, point_segment};
use crate::shape::solid::WORLD;
use crate::shape::{Shape, ShapeKind};
use crate::view::Coords;
use glam::{DVec2, DVec3};

const ROUNDS: usize = 4;
const MAX_SAMPLE: usize = 26 + 6 * ROUNDS;

type Sample = heapless::Vec<DVec3, MAX_SAMPLE>;

impl Shape {
    /// A box of small area that holds `points`, and never of more than their axis-aligned box.
    /// It takes at most six passes.
    pub fn box_around(points: Coords) -> Result<Self> {
        let aligned = check_points(points)?;
        let origin = aligned.centre();
        let mut best = Fit {
            frame: WORLD,
            extent: Bounds::tidy((aligned.min - origin).0, (aligned.max - origin).0),
        };
        let mut sample = Sample::new();
        let add = |sample: &mut Sample, index: usize| {
            let point = points.vec3(index) - origin.0;
            !sample.contains(&point) && sample.push(point).is_ok()
        };
        Extremes::of(points, sums).indices().for_each(|index| _ = add(&mut sample, index));
        for _ in 0..ROUNDS {
            let frame = choose_axes(&sample, best.frame);
            let found = Extremes::of(points, |point| frame.to_local(Point(point) - origin).into());
            best = best.or_smaller(Fit {
                frame,
                extent: Bounds { min: found.low.into(), max: found.high.into() },
            });
            if found.indices().filter(|&index| add(&mut sample, index)).count() == 0 {
                break;
            }
        }
        let centre = origin + best.frame.to_world(Vector(best.extent.centre().0));
        let half_size = best.extent.size().0 / 2.0;
        let slack = rounding(centre.0) + 2.0 * rounding(half_size);
        Self::new(ShapeKind::Box, centre, best.frame, Vector(half_size + slack))
    }
}

/// A box, as its axes and its extent along them.
#[derive(Clone, Copy)]
struct Fit {
    frame: Frame,
    extent: Bounds,
}

impl Fit {
    fn around(sample: &[DVec3], frame: Frame) -> Self {
        let local = sample.iter().map(|&point| Point(frame.to_local(Vector(point)).0));
        Self { frame, extent: Bounds::around(local) }
    }

    /// The area, and enough of the size to tell boxes around a line apart.
    fn cost(&self) -> f64 {
        self.extent.area() + 1e-9 * self.extent.size().length_squared()
    }

    fn or_smaller(self, other: Self) -> Self {
        if other.cost() < self.cost() { other } else { self }
    }

    /// The best box that shares this one's z. One of its sides lies along the sample's outline.
    fn spun(self, sample: &[DVec3]) -> Self {
        let Frame { x, y, z } = self.frame;
        let flatten = |&point: &DVec3| DVec2::new(x.0.dot(point), y.0.dot(point));
        let flat: heapless::Vec<DVec2, MAX_SAMPLE> = sample.iter().map(flatten).collect();
        outline_directions(&flat).fold(self, |best, side| {
            let frame = Frame { x: x * side.x + y * side.y, y: y * side.x - x * side.y, z };
            best.or_smaller(Self::around(sample, frame))
        })
    }

    /// Spins the box about each of its axes in turn, until that no longer helps.
    fn settled(mut self, sample: &[DVec3]) -> Self {
        let mut idle = 0;
        for _ in 0..9 {
            let spun = self.spun(sample);
            idle = if spun.cost() < 0.999 * self.cost() { 1 } else { idle + 1 };
            let Frame { x, y, z } = spun.frame;
            self = Self::around(sample, Frame { x: y, y: z, z: x });
            if idle == 3 {
                break;
            }
        }
        self
    }
}

/// The best axes that are reached from `start`, or from the sides and normal of a large triangle.
fn choose_axes(sample: &[DVec3], start: Frame) -> Frame {
    let farthest = |square: &dyn Fn(DVec3) -> f64| {
        sample.iter().fold(sample[0], |best, &p| if square(p) > square(best) { p } else { best })
    };
    let a = farthest(&DVec3::length_squared);
    let b = farthest(&|point| point.distance_squared(a));
    let c = farthest(&|point| point.distance_squared(point_segment(point, [a, b]).point));
    let seeds = [face_normal([a, b, c]), b - a, c - b, a - c];
    let frames = seeds.into_iter().filter_map(|z| Frame::from_z(Vector(z)).ok());
    let settle = |frame| Fit::around(sample, frame).settled(sample);
    frames.map(settle).fold(settle(start), Fit::or_smaller).frame
}

/// The unit directions of the sides of the convex outline of `points`, by wrapping a string round.
fn outline_directions(points: &[DVec2]) -> impl Iterator<Item = DVec2> {
    let leftmost = |a: DVec2, &b: &DVec2| if (b.x, b.y) < (a.x, a.y) { b } else { a };
    let start = points.iter().fold(points[0], leftmost);
    let mut corner = Some(start);
    let next_side = move || {
        let from = corner?;
        let to = points.iter().fold(from, |to, &point| {
            let turn = (to - from).perp_dot(point - from);
            let is_farther = || from.distance_squared(point) > from.distance_squared(to);
            if turn < 0.0 || (turn == 0.0 && is_farther()) { point } else { to }
        });
        corner = (to != start).then_some(to);
        // Dividing first keeps the square from vanishing.
        ((to - from) / (to - from).abs().max_element()).try_normalize()
    };
    core::iter::from_fn(next_side).take(points.len())
}
