//! The sites in a uniform grid, which gives most cells all their neighbours at once.

use crate::Result;
use crate::math::{Bounds, Point};
use crate::memory::Arena;
use crate::mesh::Groups;
use bytemuck::Zeroable;
use glam::DVec3;

/// Up to this many sites share one bin.
pub(super) const FEW_SITES: usize = 128;
/// With this many sites to a bin, 27 bins settle nine corners in ten.
const SITES_PER_BIN: f64 = 4.0;

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Site {
    pub position: DVec3,
    pub index: u32,
}

pub(super) struct Grid<'a> {
    bins: Bins,
    sites: Groups<'a, Site>,
}

/// The sites in the bins around a point.
pub(super) struct Block<'a> {
    pub runs: heapless::Vec<&'a [Site], 9>,
    /// No other site is in this box, which may be infinite.
    pub bounds: Bounds,
}

impl Block<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.runs.iter().map(|run| run.len()).sum()
    }
}

/// The grid would have to look at too many sites.
pub(super) struct Crowded;

#[derive(Clone, Copy)]
struct Bins {
    origin: DVec3,
    per_unit: f64,
    counts: [usize; 3],
}

impl Bins {
    fn new(bounds: &Bounds, sites: usize) -> Self {
        let wanted = sites as f64 / SITES_PER_BIN;
        let mut sizes = bounds.size().0.to_array();
        sizes.sort_unstable_by(f64::total_cmp);
        let [thin, middle, long] = sizes;
        // The sites may fill a line, a sheet or a volume.
        let line = long / wanted;
        let width = line.max(libm::sqrt(line * middle)).max(libm::cbrt(line * middle * thin));
        let per_unit = if sites > FEW_SITES && width > 1e-100 { 1.0 / width } else { 0.0 };
        let counts = bounds.size().0.to_array().map(|size| (size * per_unit + 0.5).max(1.0));
        Self { origin: bounds.min.0, per_unit, counts: counts.map(|count| count as usize) }
    }

    #[inline]
    fn place(&self, point: DVec3) -> [usize; 3] {
        let place = (point - self.origin) * self.per_unit;
        [0, 1, 2].map(|axis| (place[axis] as u32 as usize).min(self.counts[axis] - 1))
    }

    #[inline]
    fn number(&self, [x, y, z]: [usize; 3]) -> usize {
        (z * self.counts[1] + y) * self.counts[0] + x
    }
}

impl<'a> Grid<'a> {
    /// Bins at most `count` sites, which lie within `bounds`.
    pub fn new(
        sites: impl Iterator<Item = Site> + Clone,
        count: usize,
        bounds: &Bounds,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let bins = Bins::new(bounds, count);
        let entries = sites.map(|site| (bins.number(bins.place(site.position)) as u32, site));
        Ok(Self { bins, sites: Groups::new(bins.counts.iter().product(), count, entries, arena)? })
    }

    /// The buffers of [`new`](Self::new), for a size query.
    pub fn layout(count: usize, arena: &mut Arena<'_>) -> Result<()> {
        Groups::<Site>::buffers(count.saturating_add(1), count, arena).map(drop)
    }

    /// The nearest site within `reach` of `point`, passing over most of those that are in `known`.
    pub fn nearest_beyond(
        &self,
        known: &Bounds,
        point: DVec3,
        reach: f64,
    ) -> Result<Option<u32>, Crowded> {
        const BUDGET: usize = 200;
        let (bins, starts, width) = (&self.bins, self.sites.starts(), 1.0 / self.bins.per_unit);
        let (low, high) = (bins.place(point - reach), bins.place(point + reach));
        let is_known = |axis: usize, from: usize, to: usize| {
            let border = |at: usize| bins.origin[axis] + at as f64 / bins.per_unit;
            known.min.0[axis] <= border(from) && border(to + 1) <= known.max.0[axis]
        };
        let is_row_known = width.is_finite() && is_known(0, low[0], high[0]);
        let (mut best, mut budget) = ((reach * reach, None), BUDGET);
        for z in low[2]..=high[2] {
            let is_layer_known = is_row_known && is_known(2, z, z);
            for y in (low[1]..=high[1]).filter(|&y| !(is_layer_known && is_known(1, y, y))) {
                let [from, to] =
                    [low[0], high[0] + 1].map(|x| starts[bins.number([x, y, z])] as usize);
                budget = budget.checked_sub(to - from + 2).ok_or(Crowded)?;
                for site in &self.sites.items()[from..to] {
                    let square = site.position.distance_squared(point);
                    if square < best.0 {
                        best = (square, Some(site.index));
                    }
                }
            }
        }
        Ok(best.1)
    }

    #[inline]
    pub fn around(&self, point: DVec3) -> Block<'_> {
        let (bins, starts) = (&self.bins, self.sites.starts());
        let place = bins.place(point);
        let low = place.map(|at| at.saturating_sub(1));
        let high = [0, 1, 2].map(|axis| (place[axis] + 2).min(bins.counts[axis]));
        let mut runs = heapless::Vec::new();
        for z in low[2]..high[2] {
            runs.extend((low[1]..high[1]).map(|y| {
                let [from, to] = [low[0], high[0]].map(|x| starts[bins.number([x, y, z])]);
                &self.sites.items()[from as usize..to as usize]
            }));
        }
        let border = |axis: usize, at: usize| match at {
            0 => f64::NEG_INFINITY,
            _ if at == bins.counts[axis] => f64::INFINITY,
            _ => bins.origin[axis] + at as f64 / bins.per_unit,
        };
        let [min, max] = [low, high].map(|at| Point::from([0, 1, 2].map(|k| border(k, at[k]))));
        Block { runs, bounds: Bounds { min, max } }
    }
}
