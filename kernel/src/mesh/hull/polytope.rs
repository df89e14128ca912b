//! A convex surface that grows by one outside point at a time.

use super::seed::{self, Seed};
use crate::math::predicates::orient3d;
use crate::memory::{Arena, List, prefetch};
use crate::{NONE, Result};
use glam::{DVec3, Vec3Swizzles};
use heapless::Deque;

/// Under a limit, a sweep adds only points that stand out this much of what the farthest does.
const NEARLY_FARTHEST: f64 = 0.8;
/// A part of a large surface with fewer outside points is finished at once, while it is cached.
const FEW_POINTS: usize = 256;
const CACHED_FACES: usize = 512;

#[derive(Clone, Copy)]
struct Face {
    /// The first is [`NONE`] once the face is removed.
    corners: [u32; 3],
    /// The face across the side that starts at each corner.
    neighbours: [u32; 3],
    /// The farthest of the outside points that wait on this face, and the head of their chain.
    farthest: u32,
    distance: f64,
}

/// A side of a removed face, and the face beyond it that stays.
#[derive(Clone, Copy)]
struct Rim {
    from: u32,
    to: u32,
    beyond: u32,
}

pub struct Polytope<'a> {
    faces: List<'a, Face>,
    /// Faces whose slots are free. The newest also serve as the queue of a search.
    removed: List<'a, u32>,
    horizon: List<'a, Rim>,
    /// Points that wait on no face, and may yet be outside.
    orphans: List<'a, u32>,
    /// For a waiting point, the next in its chain. For a vertex, whatever the current step needs.
    pub links: &'a mut [u32],
    /// Whether a new vertex was in the plane of a face, so that an old one may be no corner.
    met_flat_edge: bool,
}

impl<'a> Polytope<'a> {
    pub fn new(points: usize, corners: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self {
            faces: arena.list(corners.saturating_mul(2))?,
            removed: arena.list(corners.saturating_mul(2))?,
            horizon: arena.list(corners)?,
            orphans: arena.list(points)?,
            links: arena.filled(points, NONE)?,
            met_flat_edge: false,
        })
    }

    /// The triangles, and `links` to use freely.
    pub fn surface(&mut self) -> (impl Iterator<Item = [u32; 3]> + Clone, &mut [u32]) {
        let triangles = self.faces.iter().map(|face| face.corners);
        (triangles.filter(|corners| corners[0] != NONE), self.links)
    }

    /// Wraps `points`, which span at most `extent`, with no more than `corners` vertices.
    pub fn build(&mut self, points: &[DVec3], seed: [u32; 4], extent: DVec3, corners: usize) {
        self.orphans.extend(0..points.len() as u32);
        self.grow(points, seed, extent, corners);
        if self.met_flat_edge
            && self.orphan_true_corners(points)
            && let Seed::Solid(seed) = seed::find(points, self.orphans.iter().copied())
        {
            self.grow(points, seed, extent, corners);
        }
    }

    /// Wraps the orphans. Each sweep over the faces refines them all, so that work stays balanced.
    fn grow(&mut self, points: &[DVec3], seed: [u32; 4], extent: DVec3, corners: usize) {
        let is_limited = corners < self.orphans.len();
        self.start(points, seed, extent);
        let mut nearby = Deque::<u32, FEW_POINTS>::new();
        loop {
            let waiting = self.faces.iter().filter(|face| face.farthest != NONE);
            let Some(most) = waiting.map(|face| face.distance).reduce(f64::max) else { return };
            let bar = if is_limited { NEARLY_FARTHEST * most } else { 0.0 };
            let mut sweep = 0..self.faces.len() as u32;
            while let Some(face) = nearby.pop_front().or_else(|| sweep.next()) {
                if self.faces.len() - self.removed.len() + 4 >= 2 * corners {
                    return;
                }
                let Face { farthest: eye, distance, .. } = self.faces[face as usize];
                if eye != NONE && distance >= bar {
                    self.remove_visible(points, face, eye);
                    self.follow_chains(points);
                    let is_local =
                        self.orphans.len() < FEW_POINTS && self.faces.len() > CACHED_FACES;
                    self.raise_cone(points, eye, extent);
                    if is_local && !is_limited {
                        // A face that does not fit waits for the next sweep.
                        self.waiting_in_cone().for_each(|face| _ = nearby.push_back(face));
                    }
                }
            }
        }
    }

    /// The faces of the latest cone that have outside points.
    fn waiting_in_cone(&self) -> impl Iterator<Item = u32> {
        let cone = self.horizon.iter().map(|rim| self.links[rim.from as usize]);
        cone.filter(|&face| self.faces[face as usize].farthest != NONE)
    }

    fn start(&mut self, points: &[DVec3], seed: [u32; 4], extent: DVec3) {
        let [a, b, c, d] = seed;
        let [p, q, r, s] = seed.map(|point| points[point as usize]);
        let (b, c) = if orient3d(p, q, r, s) > 0.0 { (c, b) } else { (b, c) };
        self.faces.clear();
        self.removed.clear();
        self.horizon.clear();
        let others = partition(&mut self.orphans, |point| !seed.contains(&point));
        self.orphans.truncate(others);
        let base = self.add_face(points, [a, b, c], NONE, extent);
        self.horizon.extend([(b, a), (c, b), (a, c)].map(|(from, to)| Rim {
            from,
            to,
            beyond: base,
        }));
        self.raise_cone(points, d, extent);
    }

    /// Removes `first` and the other faces that `eye` sees, and finds the horizon around them.
    fn remove_visible(&mut self, points: &[DVec3], first: u32, eye: u32) {
        /// In `farthest`, the mark of a face that is queued for removal.
        const SEEN: u32 = NONE - 1;
        self.horizon.clear();
        let mut next = self.removed.len();
        self.faces[first as usize].farthest = self.links[eye as usize];
        self.condemn(first, SEEN);
        while let Some(&face) = self.removed.get(next) {
            next += 1;
            let Face { corners: [a, b, c], neighbours, .. } = self.faces[face as usize];
            for ((from, to), beyond) in [(a, b), (b, c), (c, a)].into_iter().zip(neighbours) {
                let Face { corners, farthest, .. } = self.faces[beyond as usize];
                if farthest == SEEN || corners[0] == NONE {
                    continue;
                }
                let height = height(points, corners, eye);
                self.met_flat_edge |= height == 0.0;
                if height > 0.0 {
                    self.condemn(beyond, SEEN);
                } else {
                    self.horizon.push(Rim { from, to, beyond });
                }
            }
            let face = &mut self.faces[face as usize];
            (face.corners[0], face.farthest) = (NONE, NONE);
        }
    }

    /// Queues a face for removal and orphans the first of its points.
    #[inline]
    fn condemn(&mut self, face: u32, mark: u32) {
        let first = core::mem::replace(&mut self.faces[face as usize].farthest, mark);
        if first != NONE {
            self.orphans.push(first);
        }
        self.removed.push(face);
    }

    /// Orphans the rest of each chain. Taking them in turns lets their cache misses overlap.
    fn follow_chains(&mut self, points: &[DVec3]) {
        let mut next = 0;
        while let Some(&point) = self.orphans.get(next) {
            next += 1;
            prefetch(&points[point as usize]);
            if self.links[point as usize] != NONE {
                self.orphans.push(self.links[point as usize]);
            }
        }
    }

    /// Joins the horizon to `eye`. An orphan that is outside no new face is inside for good.
    fn raise_cone(&mut self, points: &[DVec3], eye: u32, extent: DVec3) {
        for index in 0..self.horizon.len() {
            let Rim { from, to, beyond } = self.horizon[index];
            let face = self.add_face(points, [from, to, eye], beyond, extent);
            let beyond = &mut self.faces[beyond as usize];
            let side =
                usize::from(beyond.corners[1] == to) + 2 * usize::from(beyond.corners[2] == to);
            beyond.neighbours[side] = face;
            self.links[from as usize] = face;
        }
        for rim in self.horizon.iter() {
            let (face, next) = (self.links[rim.from as usize], self.links[rim.to as usize]);
            self.faces[face as usize].neighbours[1] = next;
            self.faces[next as usize].neighbours[2] = face;
        }
        self.orphans.clear();
    }

    #[inline]
    fn add_face(&mut self, points: &[DVec3], corners: [u32; 3], beyond: u32, extent: DVec3) -> u32 {
        let mut face = Face { corners, neighbours: [beyond; 3], farthest: NONE, distance: 0.0 };
        if !self.orphans.is_empty() {
            self.adopt(points, &mut face, extent);
        }
        let Some(slot) = self.removed.pop() else {
            self.faces.push(face);
            return self.faces.len() as u32 - 1;
        };
        self.faces[slot as usize] = face;
        slot
    }

    /// Moves the orphans that are outside `face` to its chain.
    #[inline]
    fn adopt(&mut self, points: &[DVec3], face: &mut Face, extent: DVec3) {
        let [a, b, c] = face.corners.map(|corner| points[corner as usize]);
        let (left, right) = ((b - a).yzx() * (c - a).zxy(), (b - a).zxy() * (c - a).yzx());
        // The error bound of `orient3d`, for the farthest that any point can be.
        let doubt = 4.0 * f64::EPSILON * (left.abs() + right.abs()).dot(extent);
        let (normal, mut highest) = (left - right, 0.0);
        let estimate = |point: u32| normal.dot(points[point as usize] - a);
        // This settles most points with no branch to mispredict, and the rest are nearly all outside.
        let inside = partition(&mut self.orphans, |point| estimate(point) < -doubt);
        let doubtful = partition(&mut self.orphans[inside..], |point| {
            let (position, estimate) = (points[point as usize], estimate(point));
            let height = if estimate > doubt { estimate } else { orient3d(a, b, c, position) };
            if height > highest {
                self.links[point as usize] = face.farthest;
                (face.farthest, highest) = (point, height);
            } else if height > 0.0 {
                let second = core::mem::replace(&mut self.links[face.farthest as usize], point);
                self.links[point as usize] = second;
            }
            height <= 0.0
        });
        self.orphans.truncate(inside + doubtful);
        if face.farthest != NONE {
            face.distance = highest / normal.length();
        }
    }

    /// Makes orphans of the vertices at which three or more sharp edges meet, and tells whether
    /// there are others.
    fn orphan_true_corners(&mut self, points: &[DVec3]) -> bool {
        self.links.fill(0);
        for face in self.faces.iter().filter(|face| face.corners[0] != NONE) {
            let [a, b, c] = face.corners;
            for ((from, to), beyond) in [(a, b), (b, c), (c, a)].into_iter().zip(face.neighbours) {
                let ends = [from as usize, to as usize];
                if from > to || ends.iter().all(|&end| self.links[end] >= 3) {
                    continue;
                }
                let [p, q, r] = self.faces[beyond as usize].corners;
                if height(points, face.corners, p ^ q ^ r ^ from ^ to) != 0.0 {
                    ends.iter().for_each(|&end| self.links[end] += 1);
                }
            }
        }
        self.orphans.extend((0..points.len() as u32).filter(|&v| self.links[v as usize] >= 3));
        2 * self.orphans.len() < self.faces.len() - self.removed.len() + 4
    }
}

/// Positive if `point` is outside the plane of the face, and zero if in it.
#[inline(always)]
fn height(points: &[DVec3], [a, b, c]: [u32; 3], point: u32) -> f64 {
    orient3d(points[a as usize], points[b as usize], points[c as usize], points[point as usize])
}

/// Moves the points that pass to the front, in order, and counts them.
#[inline(always)]
fn partition(points: &mut [u32], mut passes: impl FnMut(u32) -> bool) -> usize {
    let mut front = 0;
    for index in 0..points.len() {
        let point = points[index];
        points.swap(front, index);
        front += usize::from(passes(point));
    }
    front
}
