//! Which triangles may start a region, and in what order.

use crate::filter::surface::Surface;
use crate::math::area_normal;
use crate::math::predicates::collinear;
use crate::memory::Arena;
use crate::mesh::previous_side;
use crate::{NONE, Result};

/// How many orders of size the seeds are sorted into.
pub(in crate::filter) const RANKS: u32 = 31;
/// The labels from here up mean "in no region", plus a seed's rank.
pub(super) const UNCLAIMED: u32 = NO_SEED - RANKS;
const NO_SEED: u32 = u32::MAX;

/// Labels every triangle as a seed, and returns a bit for each rank in use. A large triangle gives
/// a better plane than a small one, so it goes first.
pub(super) fn by_size(surface: &Surface<'_>, labels: &mut [u32]) -> u32 {
    let mut ranks = 0;
    for (label, &rank) in labels.iter_mut().zip(surface.faces.ranks.iter()) {
        *label = UNCLAIMED + u32::from(rank);
        ranks |= 1 << rank;
    }
    ranks
}

/// Labels as seeds only the triangles at a vertex that may be exactly redundant, which after the
/// first pass are few. It returns a bit for each rank in use.
pub(super) fn near_redundancy(
    surface: &Surface<'_>,
    labels: &mut [u32],
    arena: &mut Arena<'_>,
) -> Result<u32> {
    let creases = arena.filled(surface.vertices.len(), Creases::NONE)?;
    for (&[a, b, c], triangle) in surface.faces.triangles.iter().zip(0..) {
        let corners = surface.corners(triangle);
        let area = area_normal(corners);
        let size = |to: usize| (corners[to] - corners[0]).abs().element_sum();
        let rounding = 16.0 * f64::EPSILON * size(1) * size(2);
        for ([from, to], side) in [[a, b], [b, c], [c, a]].into_iter().zip(3 * triangle..) {
            let is_bent = |twin: u32| {
                let apex = surface.position(surface.start(previous_side(twin))) - corners[0];
                area.dot(apex).abs() > rounding * apex.abs().element_sum()
            };
            match surface.adjacency.twin(side) {
                Some(twin) if is_bent(twin) => creases[from as usize].add(to),
                Some(_) => creases[from as usize].note_flat(),
                None => {
                    [[from, to], [to, from]].iter().for_each(|&[a, b]| creases[a as usize].add(b))
                }
            }
        }
    }
    let is_suspect = arena.mapped(creases.len(), |at| creases[at].may_go(surface, at as u32))?;
    let mut ranks = 0;
    for (label, corners) in labels.iter_mut().zip(surface.faces.triangles.iter()) {
        let is_seed = corners.iter().any(|&corner| is_suspect[corner as usize]);
        *label = if is_seed { UNCLAIMED } else { NO_SEED };
        ranks |= u32::from(is_seed);
    }
    Ok(ranks)
}

pub(super) fn layout(vertices: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<(Creases, bool)>(vertices).map(drop)
}

/// The far ends of the edges at a vertex that are open or surely bent.
#[derive(Clone, Copy)]
struct Creases {
    ends: [u32; 2],
    /// How many different ends there are, counted up to 3.
    count: u8,
    has_flat_edge: bool,
}

impl Creases {
    const NONE: Self = Self { ends: [NONE; 2], count: 0, has_flat_edge: false };

    #[inline(always)]
    fn add(&mut self, end: u32) {
        let is_new = (end != self.ends[0]) & (end != self.ends[1]);
        self.count = (self.count + u8::from(is_new)).min(3);
        self.ends = if is_new { [end, self.ends[0]] } else { self.ends };
    }

    #[inline(always)]
    fn note_flat(&mut self) {
        self.has_flat_edge = true;
    }

    fn may_go(&self, surface: &Surface<'_>, vertex: u32) -> bool {
        let at = |vertex: u32| surface.position(vertex);
        let is_straight = || collinear(at(self.ends[0]), at(vertex), at(self.ends[1]));
        self.has_flat_edge && (self.count < 2 || self.count == 2 && is_straight())
    }
}
