//! Discrete oriented polytopes.

use super::{Extremes, rounding};
use crate::math::{Point, Ray};
use crate::shape::ray::Span;
use crate::view::Coords;
use crate::{Error, Result};
use core::array::from_fn;
use glam::DVec3;

/// A k-DOP: the points whose sums of coordinates lie between limits.
///
/// The 13 sums are x, y, z; x+y, x-y, x+z, x-z, y+z, y-z; and x+y+z, x+y-z, x-y+z, x-y-z. Those
/// that a volume does not use have infinite limits, so volumes of any k can be compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slabs {
    /// The least value of each sum.
    pub low: [f64; 13],
    /// The greatest value of each sum.
    pub high: [f64; 13],
}

/// The sums of [`Slabs`], in order.
#[inline(always)]
pub(super) fn sums(DVec3 { x, y, z }: DVec3) -> [f64; 13] {
    let (sum, difference) = (x + y, x - y);
    [
        x,
        y,
        z,
        sum,
        difference,
        x + z,
        x - z,
        y + z,
        y - z,
        sum + z,
        sum - z,
        difference + z,
        difference - z,
    ]
}

impl Slabs {
    /// The volume around `points` that has 6, 14, 18 or 26 `faces`. It takes one pass.
    pub fn around(points: Coords, faces: u32) -> Result<Self> {
        let unused = match faces {
            6 => 3..13,
            14 => 3..9,
            18 => 9..13,
            26 => 0..0,
            _ => return Err(Error::invalid("faces", "is not 6, 14, 18 or 26")),
        };
        let bounds = points.checked_bounds()?;
        let Extremes { low, high, .. } = Extremes::of(points, sums);
        let reach = if points.is_empty() { DVec3::ZERO } else { bounds.max.0.max(-bounds.min.0) };
        let mut slabs = Self { low, high }.widened(reach);
        slabs.low[unused.clone()].fill(f64::NEG_INFINITY);
        slabs.high[unused].fill(f64::INFINITY);
        Ok(slabs)
    }

    /// Whether `point` is in the volume or on it.
    pub fn contains(&self, point: Point) -> bool {
        self.overlaps(&Self { low: sums(point.0), high: sums(point.0) })
    }

    /// Whether no slab separates the two. Volumes that share a point always overlap, and so may
    /// two that pass close by each other's edges.
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..13).all(|k| self.low[k].max(other.low[k]) <= self.high[k].min(other.high[k]))
    }

    /// The values of `t` at which `ray` enters and leaves the volume, within its own interval.
    pub fn ray_interval(&self, ray: &Ray) -> Option<(f64, f64)> {
        let Self { low, high } = self.widened(ray.origin.0);
        let (origin, step) = (sums(ray.origin.0), sums(ray.direction.0));
        let spans = (0..13).map(|k| Span::slab(origin[k], step[k], low[k], high[k]));
        spans.fold(Span::ALL, Span::and).within(ray)
    }

    /// The volume with room for the rounding of the sums of a point as far out as `reach`.
    fn widened(&self, reach: DVec3) -> Self {
        let slack = |k: usize| if k < 3 { 0.0 } else { rounding(reach) };
        Self {
            low: from_fn(|k| self.low[k] - slack(k)),
            high: from_fn(|k| self.high[k] + slack(k)),
        }
    }
}
