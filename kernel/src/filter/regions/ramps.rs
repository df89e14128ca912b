//! For each number of the appearance, the linear function that it follows across a region.
//!
//! As with the slab, the spread of the vertices about that function bounds the difference between
//! any two triangulations.

use crate::Result;
use crate::filter::appearance::Looks;
use crate::filter::surface::Surface;
use crate::memory::Arena;
use bytemuck::Zeroable;
use glam::DVec3;

#[derive(Clone, Copy, Zeroable)]
struct Ramp {
    gradient: DVec3,
    low: f64,
    high: f64,
}

pub(super) struct Ramps<'a> {
    origin: DVec3,
    current: &'a mut [Ramp],
    /// Where a change is tried, so that a failure leaves the current ones alone.
    trial: &'a mut [Ramp],
    tolerances: &'a mut [f64],
    /// The numbers of three corners.
    values: &'a mut [f64],
}

impl<'a> Ramps<'a> {
    pub fn new(
        width: usize,
        tolerances: impl Iterator<Item = f64>,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let ramps = Self {
            origin: DVec3::ZERO,
            current: arena.zeroed(width)?,
            trial: arena.zeroed(width)?,
            tolerances: arena.zeroed(width)?,
            values: arena.zeroed(width.saturating_mul(3))?,
        };
        ramps.tolerances.iter_mut().zip(tolerances).for_each(|(slot, value)| *slot = value);
        Ok(ramps)
    }

    /// Fits the ramps to the triangles of `sides`, if they stay in tolerance. `area` is the sum of
    /// their area normals.
    pub fn fit(
        &mut self,
        surface: &Surface<'_>,
        looks: &Looks<'_>,
        sides: &[u32],
        area: DVec3,
    ) -> bool {
        let width = self.current.len();
        self.origin = surface.position(surface.start(sides[0]));
        let triangles = sides.iter().map(|side| side / 3);
        self.trial.fill(Ramp { gradient: DVec3::ZERO, low: f64::MAX, high: f64::MIN });
        for triangle in triangles.clone() {
            let [a, b, c] = surface.corners(triangle);
            for (values, side) in self.values.chunks_mut(width).zip(3 * triangle..) {
                looks.read(surface.look(side), surface.position(surface.start(side)), values);
            }
            for (k, ramp) in self.trial.iter_mut().enumerate() {
                let [at_a, at_b, at_c] = [0, 1, 2].map(|corner| self.values[corner * width + k]);
                ramp.gradient += (a - c) * (at_b - at_a) + (b - a) * (at_c - at_a);
            }
        }
        for ramp in &mut *self.trial {
            ramp.gradient = (area / area.length_squared()).cross(ramp.gradient);
        }
        self.try_corners(surface, looks, triangles.flat_map(|t| 3 * t..3 * t + 3))
    }

    /// Takes in the corners at which `sides` start, if they stay in tolerance.
    pub fn admit(
        &mut self,
        surface: &Surface<'_>,
        looks: &Looks<'_>,
        sides: impl Iterator<Item = u32>,
    ) -> bool {
        self.trial.copy_from_slice(self.current);
        self.try_corners(surface, looks, sides)
    }

    /// The largest share of its tolerance that a ramp uses.
    pub fn fade(&self) -> f64 {
        let shares =
            self.current.iter().zip(&*self.tolerances).map(|(r, all)| (r.high - r.low) / all);
        shares.fold(0.0, f64::max)
    }

    fn try_corners(
        &mut self,
        surface: &Surface<'_>,
        looks: &Looks<'_>,
        mut sides: impl Iterator<Item = u32>,
    ) -> bool {
        let values = &mut self.values[..self.trial.len()];
        let fits = sides.all(|side| {
            let position = surface.position(surface.start(side));
            looks.read(surface.look(side), position, values);
            self.trial.iter_mut().zip(&*values).zip(&*self.tolerances).all(
                |((ramp, value), &most)| {
                    let rest = value - ramp.gradient.dot(position - self.origin);
                    (ramp.low, ramp.high) = (ramp.low.min(rest), ramp.high.max(rest));
                    rest.is_finite() && ramp.high - ramp.low <= most
                },
            )
        });
        if fits {
            core::mem::swap(&mut self.current, &mut self.trial);
        }
        fits
    }
}
