//! Bounding volumes that are fitted to points. None needs scratch memory.

mod oriented;
mod slabs;
mod sphere;

pub use slabs::Slabs;

use crate::math::Bounds;
use crate::view::Coords;
use crate::view::simd::vectorised;
use crate::{Error, ErrorKind, Result};
use glam::DVec3;

/// The box around points that are within the limits, and of which there is at least one.
fn check_points(points: Coords) -> Result<Bounds> {
    if points.is_empty() {
        return Err(Error::new(ErrorKind::TooFewPoints, "there are none").about("points"));
    }
    points.checked_bounds()
}

/// The lowest and highest of `N` measures over some points, and the first point to reach each.
struct Extremes<const N: usize> {
    low: [f64; N],
    high: [f64; N],
    /// As wide as the measures, so that one comparison selects both.
    lowest: [u64; N],
    highest: [u64; N],
}

impl<const N: usize> Extremes<N> {
    #[inline(always)]
    fn of(points: Coords, measure: impl Fn(DVec3) -> [f64; N]) -> Self {
        vectorised!(_simd => {
            let (mut low, mut high) = ([f64::INFINITY; N], [f64::NEG_INFINITY; N]);
            let (mut lowest, mut highest) = ([0; N], [0; N]);
            for index in 0..points.len() {
                for (k, value) in measure(points.vec3(index)).into_iter().enumerate() {
                    lowest[k] = if value < low[k] { index as u64 } else { lowest[k] };
                    low[k] = if value < low[k] { value } else { low[k] };
                    highest[k] = if value > high[k] { index as u64 } else { highest[k] };
                    high[k] = if value > high[k] { value } else { high[k] };
                }
            }
            Self { low, high, lowest, highest }
        })
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        self.lowest.iter().chain(&self.highest).map(|&index| index as usize)
    }
}

/// More than the rounding error in a sum of the coordinates of `point`.
fn rounding(point: DVec3) -> f64 {
    4.0 * f64::EPSILON * point.abs().element_sum()
}
