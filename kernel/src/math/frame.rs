//! Orthonormal frames.

use super::Vector;
use crate::{Error, Result};

/// Three unit vectors at right angles, with `x.cross(y) == z`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The first tangent.
    pub x: Vector,
    /// The second tangent.
    pub y: Vector,
    /// The direction that the frame was made from.
    pub z: Vector,
}

impl Frame {
    /// A frame whose `z` points along `direction`, which may have any length but zero.
    pub fn from_z(direction: Vector) -> Result<Self> {
        let z = unit(direction, "direction")?;
        let (x, y) = z.0.any_orthonormal_pair();
        Ok(Self { x: Vector(x), y: Vector(y), z })
    }

    /// The components of `vector` along the frame's axes.
    #[inline]
    pub fn to_local(&self, vector: Vector) -> Vector {
        Vector::new(self.x.dot(vector), self.y.dot(vector), self.z.dot(vector))
    }

    /// The vector that has the components `local` along the frame's axes.
    #[inline]
    pub fn to_world(&self, local: Vector) -> Vector {
        self.x * local.0.x + self.y * local.0.y + self.z * local.0.z
    }
}

/// The argument `name` with length 1.
pub(crate) fn unit(direction: Vector, name: &'static str) -> Result<Vector> {
    if !direction.0.is_finite() {
        return Err(Error::not_finite(name));
    }
    direction.try_normalize().ok_or(Error::invalid(name, "has no length"))
}
