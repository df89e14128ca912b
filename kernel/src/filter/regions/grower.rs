//! Growing one region from a seed, breadth first.

use super::Region;
use super::flood::flood;
use super::fold::with_fold;
use super::ramps::Ramps;
use super::seeds::{RANKS, UNCLAIMED};
use super::slab::Slab;
use crate::Result;
use crate::filter::Precision;
use crate::filter::appearance::Looks;
use crate::filter::surface::{Surface, Vertex};
use crate::math::area_normal;
use crate::math::predicates::{orient2d, orient3d};
use crate::memory::{Arena, List};
use crate::mesh::{next_side, previous_side};
use crate::polygon::Projection;
use glam::DVec3;

/// From this many triangles on, a region has an inside that is worth flooding.
const LARGE: usize = 32;

pub(super) struct Grower<'s, 'a> {
    surface: &'s Surface<'s>,
    looks: &'s Looks<'s>,
    precision: Precision,
    labels: &'s mut [u32],
    borders: List<'a, u32>,
    /// For each triangle of the region that is growing, the side by which it was reached.
    members: List<'a, u32>,
    ramps: Ramps<'a>,
    fade: f64,
}

/// The region that is growing.
#[derive(Clone, Copy)]
struct Patch {
    label: u32,
    seed: u32,
    slab: Slab,
}

impl<'s, 'a> Grower<'s, 'a> {
    pub fn new(
        surface: &'s Surface<'s>,
        looks: &'s Looks<'s>,
        precision: Precision,
        labels: &'s mut [u32],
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
        // It is also the room that `Arena::keep` needs in front.
        let members = arena.list(triangles.max(4))?;
        // A region of n triangles has at most n + 2 sides, and n is at least 2.
        Ok((arena.list(triangles.saturating_mul(2).saturating_add(3))?, members))
    }

    /// The borders and the fade.
    pub fn finish(self) -> (&'a [u32], f64) {
        (self.borders.into_slice(), self.fade)
    }

    /// Grows a region from each seed that is still free, with a pass for each bit of `ranks`.
    pub fn grow_all(&mut self, ranks: u32, all: &mut List<'_, Region>) -> Result<()> {
        for rank in (0..RANKS).filter(|rank| ranks >> rank & 1 == 1) {
            let mut next = 0;
            while let Some(seed) = self.next_labelled(next, UNCLAIMED + rank) {
                if let Some(region) = self.grow(seed, all.len() as u32) {
                    all.try_push(region)?;
                }
                next = seed + 1;
            }
        }
        Ok(())
    }

    /// The first triangle from `start` on that has `label`.
    #[inline]
    fn next_labelled(&self, start: u32, label: u32) -> Option<u32> {
        let passed = self.labels[start as usize..].iter().position(|&other| other == label)?;
        Some(start + passed as u32)
    }

    /// The region around `seed`. If that is only the seed, a later region may still claim it.
    #[inline]
    fn grow(&mut self, seed: u32, label: u32) -> Option<Region> {
        if self.precision == Precision::WithinSlack && !has_level_neighbour(self.surface, seed) {
            return None;
        }
        let mut patch = self.sprout(seed, label)?;
        let (start, unclaimed) = (self.borders.len(), self.labels[seed as usize]);
        self.members.clear();
        self.claim(3 * seed, label);
        self.borders.push(3 * seed);
        let (mut spread, mut fitted) = (0, 1);
        loop {
            self.keep_border(start, |grower, side| {
                !grower.cross(&mut patch, side, grower.surface.ends(side))
            });
            self.spread(&mut patch, spread);
            self.keep_border(start, |grower, side| grower.label_across(side) != Some(label));
            spread = self.members.len();
            // Refitting only after each quarter of growth keeps the time linear.
            if 4 * spread < 5 * fitted || !self.refit(&mut patch, start) {
                break;
            }
            fitted = spread;
        }
        if self.members.len() == 1 {
            self.labels[seed as usize] = unclaimed;
            self.borders.truncate(start);
            return None;
        }
        self.fade = self.fade.max(self.ramps.fade());
        Some(self.describe(&patch))
    }

    /// A patch of the seed alone, if its plane and its attributes are usable.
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
        let patch = Patch { label, seed, slab };
        let is_usable =
            self.precision == Precision::WithinSlack || turns_left(slab.normal, corners);
        (is_usable && self.fit_ramps(&[3 * seed], area)).then_some(patch)
    }

    /// Crosses the other two sides of the members from `next` on, and of those that join them.
    fn spread(&mut self, patch: &mut Patch, mut next: usize) {
        let (corners, mut growing) = (self.surface.faces.triangles.as_flattened(), *patch);
        let is_plain = self.precision == Precision::WithinSlack && self.looks.are_blank();
        loop {
            if is_plain && next >= LARGE {
                let region = (&growing.slab, growing.label);
                next = flood(self.surface, region, self.labels, &mut self.members, next);
            }
            let Some(&entry) = self.members.get(next) else { break };
            next += 1;
            let (left, right) = (next_side(entry), previous_side(entry));
            let [a, b, c] =
                [corners[entry as usize], corners[left as usize], corners[right as usize]];
            if !self.cross(&mut growing, left, [b, c]) {
                self.borders.push(left);
            }
            if !self.cross(&mut growing, right, [c, a]) {
                self.borders.push(right);
            }
        }
        *patch = growing;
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
    fn cross(&mut self, patch: &mut Patch, side: u32, [from, to]: [u32; 2]) -> bool {
        let surface = self.surface;
        let Some(twin) = surface.adjacency.twin(side) else { return false };
        let label = self.labels[twin as usize / 3];
        if label < UNCLAIMED {
            return label == patch.label;
        }
        let [a, b, c] = surface.faces.triangles[twin as usize / 3];
        let apex = &surface.vertices[(a ^ b ^ c ^ from ^ to) as usize];
        let Some(mut slab) = self.reach(patch, apex) else { return false };
        let corners = [surface.position(to), surface.position(from), apex.position];
        if self.precision == Precision::Exact || !slab.is_upright(corners) {
            core::hint::cold_path();
            let Some(folded) = self.judge_winding(slab, side, twin) else { return false };
            slab = folded;
        }
        if !self.looks_continue(side, twin) {
            return false;
        }
        patch.slab = slab;
        self.claim(twin, patch.label);
        true
    }

    /// The slab that holds `apex` too.
    #[inline(always)]
    fn reach(&self, patch: &Patch, apex: &Vertex) -> Option<Slab> {
        match self.precision {
            Precision::Exact => is_in_plane(self.surface, patch.seed, apex).then_some(patch.slab),
            Precision::WithinSlack => patch.slab.with(apex),
        }
    }

    /// The slab that holds the triangle of `twin`, where a quick look at its winding is not enough.
    #[inline(never)]
    fn judge_winding(&self, slab: Slab, side: u32, twin: u32) -> Option<Slab> {
        let (surface, corners) = (self.surface, self.surface.corners(twin / 3));
        match self.precision {
            Precision::Exact => turns_left(slab.normal, corners).then_some(slab),
            // One fold does not lead to another, or a fine mesh would lose its underside.
            Precision::WithinSlack => with_fold(slab, surface, twin / 3)
                .filter(|slab| slab.is_upright(surface.corners(side / 3))),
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
        let (first, border) =
            (surface.vertices[surface.start(3 * patch.seed) as usize], &self.borders[start..]);
        let sector = |&side: &u32| {
            let [from, to] = surface.ends(side);
            area_normal([first.position, surface.position(from), surface.position(to)])
        };
        let area = border.iter().map(sector).sum();
        let turned = Patch { slab: Slab::new(first, area, surface.scale), ..*patch };
        let apex = |twin: u32| &surface.vertices[surface.start(previous_side(twin)) as usize];
        let mut twins = border.iter().filter_map(|&side| self.unclaimed_twin(side));
        if !twins.any(|twin| self.reach(&turned, apex(twin)).is_some()) {
            return false;
        }
        let take_in = |slab: Slab, &entry: &u32| {
            let triangle = entry / 3;
            let mut vertices = surface.faces.triangles[triangle as usize].into_iter();
            let slab =
                vertices.try_fold(slab, |slab, v| slab.with(&surface.vertices[v as usize]))?;
            let corners = surface.corners(triangle);
            if slab.is_upright(corners) { Some(slab) } else { with_fold(slab, surface, triangle) }
        };
        if self.precision == Precision::WithinSlack {
            patch.slab = self.members.iter().try_fold(turned.slab, take_in).unwrap_or(patch.slab);
        }
        if surface.faces.has_looks() {
            self.ramps.fit(surface, self.looks, &self.members, area);
        }
        true
    }

    #[inline]
    fn fit_ramps(&mut self, sides: &[u32], area: DVec3) -> bool {
        !self.surface.faces.has_looks() || self.ramps.fit(self.surface, self.looks, sides, area)
    }

    #[inline(always)]
    fn claim(&mut self, entry: u32, label: u32) {
        self.labels[entry as usize / 3] = label;
        self.members.push(entry);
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

/// Whether a vertex across from `triangle` is near its plane. On a curved mesh this is nearly all
/// the work, so it takes no root and no branch.
#[inline(always)]
fn has_level_neighbour(surface: &Surface<'_>, triangle: u32) -> bool {
    let corners = surface.corners(triangle);
    let area = area_normal(corners);
    let slack = surface.vertices[surface.start(3 * triangle) as usize].slack;
    let limit = (area * slack / surface.scale).length_squared();
    let is_level = |side: u32| {
        let apex = surface.start(previous_side(surface.adjacency.next_on_edge(side)));
        let height = area.dot(surface.position(apex) - corners[0]);
        height * height <= limit
    };
    is_level(3 * triangle) | is_level(3 * triangle + 1) | is_level(3 * triangle + 2)
}

#[inline(never)]
fn is_in_plane(surface: &Surface<'_>, triangle: u32, vertex: &Vertex) -> bool {
    let [a, b, c] = surface.corners(triangle);
    orient3d(a, b, c, vertex.position) == 0.0
}

/// Whether a triangle in a plane faces along its `normal`, exactly.
fn turns_left(normal: DVec3, corners: [DVec3; 3]) -> bool {
    let projection = Projection::along(normal);
    let [a, b, c] = corners.map(|corner| projection.project(corner));
    orient2d(a, b, c) > 0.0
}
