//! Which vertices stay. One on a border goes from every region that shares it, or from none.

use super::Precision;
use super::regions::{CHORD_SHARE, Regions};
use super::surface::Surface;
use crate::Result;
use crate::math::predicates::collinear;
use crate::memory::Arena;
use crate::mesh::previous_side;
use bytemuck::Zeroable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// On no border.
    Inner,
    /// Every border through it runs between the same two neighbours, and nearly straight.
    Linked,
    Kept,
    Dropped,
}

/// A vertex's place in a chain of linked vertices.
#[derive(Clone, Copy, Zeroable)]
struct Link {
    neighbours: [u32; 2],
    /// The least [`Region::slack`](super::regions::Region::slack) beside it. Once it is dropped, a
    /// bound on its distance from the chord that replaces it, as the same kind of share.
    share: f32,
}

pub(super) struct Chains<'a> {
    fates: &'a mut [Fate],
    links: &'a mut [Link],
}

impl<'a> Chains<'a> {
    pub fn straighten(
        surface: &Surface<'_>,
        regions: &Regions<'_>,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let mut chains = Self::new(surface.vertices.len(), arena)?;
        for (corners, &label) in surface.faces.triangles.iter().zip(regions.labels) {
            if label as usize >= regions.all.len() {
                corners.iter().for_each(|&corner| chains.keep(corner));
            }
        }
        for region in 0..regions.all.len() {
            regions.border(region).iter().for_each(|&side| chains.pass(surface, regions, side));
        }
        let mut scratch = arena.scope();
        let mut chain = scratch.list(surface.vertices.len() + 1)?;
        for vertex in 0..surface.vertices.len() as u32 {
            if chains.fates[vertex as usize] == Fate::Linked {
                chain.clear();
                chain.extend(chains.whole_chain(vertex));
                chains.shorten(surface, regions.precision, &chain);
            }
        }
        Ok(chains)
    }

    pub fn layout(vertices: usize, arena: &mut Arena<'a>) -> Result<()> {
        Self::new(vertices, arena)?;
        arena.scope().list::<u32>(vertices.saturating_add(1)).map(drop)
    }

    fn new(vertices: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self { fates: arena.filled(vertices, Fate::Inner)?, links: arena.zeroed(vertices)? })
    }

    #[inline(always)]
    pub fn is_kept(&self, vertex: u32) -> bool {
        self.fates[vertex as usize] == Fate::Kept
    }

    pub fn keep(&mut self, vertex: u32) {
        self.fates[vertex as usize] = Fate::Kept;
    }

    /// A kept vertex is no link of a chain, which leaves room to note any number for it.
    #[inline]
    pub fn note_of(&mut self, kept: u32) -> &mut u32 {
        &mut self.links[kept as usize].neighbours[0]
    }

    /// The first kept vertex that a border reaches from `from` by way of `to`.
    #[inline]
    pub fn next_kept(&self, [mut from, mut to]: [u32; 2]) -> u32 {
        while !self.is_kept(to) {
            (from, to) = (to, self.beyond(from, to));
        }
        to
    }

    /// For each dropped vertex, its distance from its chord as a share of the report's tolerance.
    pub fn offsets(&self) -> impl Iterator<Item = f32> {
        let all = self.fates.iter().zip(&*self.links);
        all.filter(|(fate, _)| **fate == Fate::Dropped).map(|(_, link)| link.share)
    }

    #[inline(always)]
    fn beyond(&self, from: u32, to: u32) -> u32 {
        let [a, b] = self.links[to as usize].neighbours;
        a ^ b ^ from
    }

    /// Notes how a region's border passes through the start of `side`.
    #[inline]
    fn pass(&mut self, surface: &Surface<'_>, regions: &Regions<'_>, side: u32) {
        let [vertex, after] = surface.ends(side);
        if self.is_kept(vertex) {
            return;
        }
        let label = regions.labels[side as usize / 3];
        let is_within = |twin: &u32| regions.labels[*twin as usize / 3] == label;
        let mut arriving = previous_side(side);
        while let Some(twin) = surface.adjacency.twin(arriving).filter(is_within) {
            arriving = previous_side(twin);
        }
        let before = surface.start(arriving);
        let neighbours = [before.min(after), before.max(after)];
        let (link, share) = (&mut self.links[vertex as usize], regions.all[label as usize].slack);
        let is_linked = if self.fates[vertex as usize] == Fate::Inner {
            *link = Link { neighbours, share };
            self.offset(surface, regions.precision, &[before, vertex, after]).is_some()
        } else {
            link.share = link.share.min(share);
            link.neighbours == neighbours
        };
        self.fates[vertex as usize] = if is_linked { Fate::Linked } else { Fate::Kept };
    }

    /// The chain through `vertex`, from one kept vertex to another. A closed one keeps `vertex`.
    fn whole_chain(&mut self, vertex: u32) -> impl Iterator<Item = u32> {
        let (mut inner, mut end) = (vertex, self.links[vertex as usize].neighbours[0]);
        while !self.is_kept(end) && end != vertex {
            (inner, end) = (end, self.beyond(inner, end));
        }
        self.keep(end);
        let onward =
            |&(from, to): &(u32, u32)| (!self.is_kept(to)).then(|| (to, self.beyond(from, to)));
        core::iter::once(end)
            .chain(core::iter::successors(Some((end, inner)), onward).map(|(_, to)| to))
    }

    /// Replaces a chain by chords, each as long as the slack allows.
    fn shorten(&mut self, surface: &Surface<'_>, precision: Precision, mut chain: &[u32]) {
        while chain.len() > 1 {
            let (end, offset) = match precision {
                // Each link is exactly straight, and so the whole chain is.
                Precision::Exact => (chain.len() - 1, 0.0),
                Precision::WithinSlack => self.longest_chord(surface, chain),
            };
            for &vertex in &chain[1..end] {
                self.fates[vertex as usize] = Fate::Dropped;
                self.links[vertex as usize].share = offset;
            }
            self.keep(chain[end]);
            chain = &chain[end..];
        }
    }

    /// Where a long chord from the start of `chain` ends, and its offset. It takes O(n log n) time
    /// in the chord's own length.
    fn longest_chord(&self, surface: &Surface<'_>, chain: &[u32]) -> (usize, f32) {
        let (mut best, mut too_far) = ((1, 0.0), chain.len());
        while best.0 + 1 < too_far {
            let is_galloping = too_far == chain.len();
            let end =
                if is_galloping { (8 * best.0).min(too_far - 1) } else { best.0.midpoint(too_far) };
            match self.offset(surface, Precision::WithinSlack, &chain[..=end]) {
                Some(offset) => best = (end, offset),
                None => too_far = end,
            }
        }
        best
    }

    /// How far `path` strays from the chord between its ends, if the chord can replace it.
    #[inline]
    fn offset(&self, surface: &Surface<'_>, precision: Precision, path: &[u32]) -> Option<f32> {
        let &[from, ref between @ .., to] = path else { return None };
        let tolerance = surface.report.tolerance;
        let stray = |worst: f64, &vertex: &u32| match precision {
            Precision::Exact => {
                let [a, b, c] = [from, vertex, to].map(|vertex| surface.position(vertex));
                ((a - b).dot(c - b) < 0.0 && collinear(a, b, c)).then_some(0.0)
            }
            Precision::WithinSlack => {
                let limit = CHORD_SHARE * tolerance * f64::from(self.links[vertex as usize].share);
                let square = surface.squared_offset(vertex, [from, to]);
                (square <= limit * limit).then_some(worst.max(square))
            }
        };
        let worst = between.iter().try_fold(0.0, stray).filter(|_| from != to)?;
        Some((libm::sqrt(worst) / tolerance) as f32)
    }
}
