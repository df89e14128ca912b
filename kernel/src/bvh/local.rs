//! The space in which a tree keeps its `f32` lanes.

use crate::math::{Bounds, Point};
use crate::view::Scalar;
use crate::{Error, ErrorKind, Result};
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

/// A relative error that covers eight roundings to `f32`.
pub(crate) const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// An absolute error that covers underflow, even if the host flushes it to zero.
pub(crate) const TINY: f32 = 8.0 * f32::MIN_POSITIVE;

/// Past this, a difference of `f32` coordinates could overflow.
const MAX_SINGLE: f64 = 1e36;
/// The size to which lengths are scaled before they are multiplied. It leaves room in `f32` for
/// the fourth power of the whole tree, and of a detail 2^50 times smaller.
const WORKING_SIZE: f64 = (1 << 20) as f64;

/// The map from a tree's own space to its lanes.
///
/// It keeps order, so boxes that overlap still do after it. For `f32` input it changes nothing.
/// For `f64` it brings a mesh that is far away, huge or tiny into the range of `f32`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Local {
    pub origin: DVec3,
    /// A power of two.
    pub scale: f64,
    /// The power of two by which to scale local lengths before multiplying them.
    pub gain: f64,
    /// The largest coordinate in the tree's own space, or 0.
    pub magnitude: f64,
    /// The longest side of its box there.
    pub size: f64,
}

impl Local {
    /// The space for a tree within `bounds`.
    pub(super) fn fitting(bounds: &Bounds, scalar: Scalar) -> Result<Self> {
        let centred = Self::centred(bounds);
        if scalar == Scalar::F64 {
            return Ok(centred);
        }
        if centred.magnitude > MAX_SINGLE {
            return Err(Error::new(ErrorKind::TooLarge, "an f32 coordinate is beyond 1e36"));
        }
        let gain = centred.scale.min(power_of_two_below(MAX_SINGLE));
        Ok(Self { origin: DVec3::ZERO, scale: 1.0, gain, ..centred })
    }

    /// The space in which `bounds` has the working size. Its origin is the point nearest to zero,
    /// and not the middle, so that a far outlier costs the rest no precision.
    pub(super) fn centred(bounds: &Bounds) -> Self {
        let origin = match bounds.is_empty() {
            true => DVec3::ZERO,
            false => DVec3::ZERO.clamp(bounds.min.0, bounds.max.0),
        };
        let size = bounds.size().0.max_element();
        let scale = if size > 1e-100 { WORKING_SIZE / power_of_two_below(size) } else { 1.0 };
        let magnitude = bounds.max.0.max(-bounds.min.0).max_element().max(0.0);
        Self { origin, scale, gain: 1.0, magnitude, size }
    }

    /// `point` in local space, before rounding.
    #[inline(always)]
    pub fn place(&self, point: DVec3) -> DVec3 {
        (point - self.origin) * self.scale
    }

    /// `point` as the lanes hold it.
    #[inline(always)]
    pub fn round(&self, point: DVec3) -> [f32; 3] {
        self.place(point).as_vec3().into()
    }

    /// A box around all that rounds into the local box from `min` to `max`.
    #[inline]
    pub(super) fn restore(&self, min: [f32; 3], max: [f32; 3]) -> Bounds {
        let [min, max] = [(min, -1.0), (max, 1.0)].map(|(corner, outward)| {
            let corner = DVec3::from(corner.map(f64::from));
            let error = corner.abs() * f64::from(ROUNDING) + f64::from(TINY);
            (corner + error * outward) / self.scale + self.origin
        });
        Bounds { min: Point(min), max: Point(max) }
    }
}

/// The largest power of two that is at most `value`, which is positive and normal.
#[inline(always)]
pub(crate) fn power_of_two_below(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & f64::INFINITY.to_bits())
}
