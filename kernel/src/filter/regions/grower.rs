//! Growing one region from a seed, breadth first.

use super::ramps::Ramps;
use super::slab::Slab;
use super::{Region, UNCLAIMED};
use crate::Result;
use crate::filter::Precision;
use crate::filter::appearance::Looks;
use crate::filter::surface::{Surface, area_normal};
use crate::math::predicates::{orient2d, orient3d};
use crate::memory::{Arena, List};
use crate::mesh::{next_side, previous_side};
use crate::polygon::Projection;
use glam::DVec3;

pub(super) struct Grower<'s, 'a> {
    surface: &'s Surface<'s>,
    looks: &'s Looks<'s>,
    precision: Precision,
    labels: &'a mut [u32],
    borders: List<'a, u32>,
    /// The triangles of the region that is growing.
    members: List<'a, u32>,
    ramps: Ramps<'a>,
    fade: f64,
}

/// The region that is growing.
struct Patch {
    label: u32,
    seed: [DVec3; 3],
    slab: Slab,
    /// The sum of its triangles' area normals.
    area: DVec3,
}

impl<'s, 'a> Grower<'s, 'a> {
    pub fn new(
        surface: &'s Surface<'s>,
        looks: &'s Looks<'s>,
        precision: Precision,
        labels: &'a mut [u32],
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let (borders, members) = Self::lists(labels.len(), arena)?;
        let ramps = Ramps::new(looks.width(), looks.tolerances(), arena)?;
        Ok(Self { surface, looks, precision, labels, borders, members, ramps, fade: 0.0 })
    }

    pub fn layout(triangles: usize, values: usize, arena: &mut Arena<'a>) -> Result<()> {
        Self::lists(triangles, arena)?;
        Ramps::new(values, core::iter::empty(), arena).map(drop)
    }

    fn lists(triangles: usize, arena: &mut Arena<'a>) -> Result<(List<'a, u32>, List<'a, u32>)> {
        // A region of n triangles has at most n + 2 sides, and n is at least 2.
        Ok((arena.list(triangles.saturating_mul(2).saturating_add(3))?, arena.list(triangles)?))
    }

    /// The labels, the borders and the fade.
    pub fn finish(self) -> (&'a [u32], &'a [u32], f64) {
        (self.labels, self.borders.into_slice(), self.fade)
    }

    /// The first triangle from `start` on that has `label`.
    #[inline]
    pub fn next_labelled(&self, start: u32, label: u32) -> Option<u32> {
        let passed = self.labels[start as usize..].iter().position(|&other| other == label)?;
        Some(start + passed as u32)
    }

    /// The region around `seed`. If that is only the seed, a later region may still claim it.
    #[inline]
    pub fn grow(&mut self, seed: u32, label: u32) -> Option<Region> {
        let mut patch = self.sprout(seed, label)?;
        let (start, unclaimed) = (self.borders.len(), self.labels[seed as usize]);
        self.members.clear();
        self.claim(seed, label);
        self.spread(&mut patch, 0);
        let mut fitted = 1;
        // Refitting only after each quarter of growth keeps the time linear.
        while 4 * self.members.len() >= 5 * fitted && self.refit(&mut patch, start) {
            fitted = self.members.len();
            self.retry_border(&mut patch, start);
            self.spread(&mut patch, fitted);
        }
        if self.members.len() == 1 {
            self.labels[seed as usize] = unclaimed;
            self.borders.truncate(start);
            return None;
        }
        self.keep_border(start, |grower, side| grower.label_across(side) != Some(label));
        self.fade = self.fade.max(self.ramps.fade());
        Some(self.describe(&patch))
    }

    /// A patch of the seed alone, unless it is plain that no neighbour can join it.
    #[inline(always)]
    fn sprout(&mut self, seed: u32, label: u32) -> Option<Patch> {
        let surface = self.surface;
        let vertices =
            surface.faces.triangles[seed as usize].map(|v| &surface.vertices[v as usize]);
        let corners = vertices.map(|vertex| vertex.position);
        let area = area_normal(corners);
        let mut slab = Slab::new(*vertices[0], area, surface.scale);
        if self.precision == Precision::WithinSlack {
            slab = slab.with(vertices[1])?.with(vertices[2])?;
        }
        let patch = Patch { label, seed: corners, slab, area };
        let may_grow = (3 * seed..3 * seed + 3)
            .filter_map(|side| self.unclaimed_twin(side))
            .any(|twin| self.reach_apex(&patch, twin).is_some());
        let is_usable = || match self.precision {
            Precision::Exact => turns_left(&patch, corners),
            Precision::WithinSlack => true,
        };
        (may_grow && is_usable() && self.fit_ramps(&[seed], area)).then_some(patch)
    }

    /// Crosses every side of the members from `next` on, and of those that join them.
    fn spread(&mut self, patch: &mut Patch, mut next: usize) {
        while let Some(&triangle) = self.members.get(next) {
            next += 1;
            for side in 3 * triangle..3 * triangle + 3 {
                if !self.cross(patch, side) {
                    self.borders.push(side);
                }
            }
        }
    }

    fn retry_border(&mut self, patch: &mut Patch, start: usize) {
        self.keep_border(start, |grower, side| !grower.cross(patch, side));
    }

    #[inline]
    fn keep_border(&mut self, start: usize, mut keep: impl FnMut(&mut Self, u32) -> bool) {
        let mut kept = start;
        for at in start..self.borders.len() {
            self.borders[kept] = self.borders[at];
            kept += usize::from(keep(self, self.borders[at]));
        }
        self.borders.truncate(kept);
    }

    /// Whether the triangle across `side` is in the patch, or now joins it.
    #[inline(always)]
    fn cross(&mut self, patch: &mut Patch, side: u32) -> bool {
        let Some(twin) = self.surface.adjacency.twin(side) else { return false };
        let label = self.labels[twin as usize / 3];
        if label < UNCLAIMED {
            return label == patch.label;
        }
        let corners = self.surface.corners(twin / 3);
        let Some(slab) = self.slab_with(patch, side, twin, corners) else { return false };
        if !self.looks_continue(side, twin) {
            return false;
        }
        (patch.slab, patch.area) = (slab, patch.area + area_normal(corners));
        self.claim(twin / 3, patch.label);
        true
    }

    /// The slab that holds the vertex across from `twin`.
    #[inline(always)]
    fn reach_apex(&self, patch: &Patch, twin: u32) -> Option<Slab> {
        let apex = &self.surface.vertices[self.surface.start(previous_side(twin)) as usize];
        let [a, b, c] = patch.seed;
        match self.precision {
            Precision::Exact => (orient3d(a, b, c, apex.position) == 0.0).then_some(patch.slab),
            Precision::WithinSlack => patch.slab.with(apex),
        }
    }

    /// The slab that holds the triangle of `twin`, if that does not fold back over the patch.
    #[inline(always)]
    fn slab_with(&self, patch: &Patch, side: u32, twin: u32, corners: [DVec3; 3]) -> Option<Slab> {
        let slab = self.reach_apex(patch, twin)?;
        match self.precision {
            Precision::Exact => turns_left(patch, corners).then_some(slab),
            Precision::WithinSlack if slab.is_upright(corners) => Some(slab),
            // One fold does not lead to another, or a fine mesh would lose its underside.
            Precision::WithinSlack => (slab.with_fold(corners, self.surface.scale))
                .filter(|slab| slab.is_upright(self.surface.corners(side / 3))),
        }
    }

    #[inline(always)]
    fn looks_continue(&mut self, side: u32, twin: u32) -> bool {
        let (surface, looks) = (self.surface, self.looks);
        let sources = || [side, twin].map(|side| surface.faces.sources[side as usize / 3]);
        looks.share_label(sources)
            && (!surface.faces.has_looks() || {
                let ends = [(twin, next_side(side)), (next_side(twin), side)].into_iter();
                let seams = ends.filter(|&(new, known)| surface.look(new) != surface.look(known));
                let corners = seams.map(|(new, _)| new).chain([previous_side(twin)]);
                self.ramps.admit(surface, looks, corners)
            })
    }

    /// Turns the slab and the ramps to suit the whole patch, if that may let it grow further.
    fn refit(&mut self, patch: &mut Patch, start: usize) -> bool {
        let surface = self.surface;
        let first = surface.vertices[surface.start(3 * self.members[0]) as usize];
        let turned = Patch { slab: Slab::new(first, patch.area, surface.scale), ..*patch };
        let mut twins = self.borders[start..].iter().filter_map(|&side| self.unclaimed_twin(side));
        if !twins.any(|twin| self.reach_apex(&turned, twin).is_some()) {
            return false;
        }
        let take_in = |slab: Slab, &triangle: &u32| {
            let mut vertices = surface.faces.triangles[triangle as usize].into_iter();
            let slab =
                vertices.try_fold(slab, |slab, v| slab.with(&surface.vertices[v as usize]))?;
            let corners = surface.corners(triangle);
            if slab.is_upright(corners) {
                Some(slab)
            } else {
                slab.with_fold(corners, surface.scale)
            }
        };
        if self.precision == Precision::WithinSlack {
            patch.slab = self.members.iter().try_fold(turned.slab, take_in).unwrap_or(patch.slab);
        }
        if surface.faces.has_looks() {
            self.ramps.fit(surface, self.looks, &self.members, patch.area);
        }
        true
    }

    #[inline]
    fn fit_ramps(&mut self, triangles: &[u32], area: DVec3) -> bool {
        !self.surface.faces.has_looks() || self.ramps.fit(self.surface, self.looks, triangles, area)
    }

    #[inline(always)]
    fn claim(&mut self, triangle: u32, label: u32) {
        self.labels[triangle as usize] = label;
        self.members.push(triangle);
    }

    #[inline(always)]
    fn label_across(&self, side: u32) -> Option<u32> {
        self.surface.adjacency.twin(side).map(|twin| self.labels[twin as usize / 3])
    }

    #[inline(always)]
    fn unclaimed_twin(&self, side: u32) -> Option<u32> {
        self.surface
            .adjacency
            .twin(side)
            .filter(|&twin| self.labels[twin as usize / 3] >= UNCLAIMED)
    }

    fn describe(&self, patch: &Patch) -> Region {
        let (slab, tolerance) = (&patch.slab, self.surface.report.tolerance);
        Region {
            normal: (slab.normal / slab.normal.abs().max_element()).as_vec3().into(),
            triangles: self.members.len() as u32,
            border_end: self.borders.len() as u32,
            slack: (slab.slack / tolerance) as f32,
            thickness: (slab.thickness() / tolerance) as f32,
        }
    }
}

/// Whether a triangle in the patch's plane faces its way, exactly.
fn turns_left(patch: &Patch, corners: [DVec3; 3]) -> bool {
    let projection = Projection::along(patch.slab.normal);
    let [a, b, c] = corners.map(|corner| projection.project(corner));
    orient2d(a, b, c) > 0.0
}
