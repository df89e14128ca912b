//! Where two things touch.

use crate::math::{Normal, Point};

/// Where two things touch or nearly touch.
///
/// Moving the first by `depth` along `normal` leaves the two just touching.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Contact {
    /// The point of the first that reaches farthest towards the second, or into it.
    pub point: Point,
    /// The unit direction in which the second pushes the first.
    pub normal: Normal,
    /// How far the two overlap. It is negative across a gap.
    pub depth: f64,
    /// For each of the two, the weights of its element's corners at its own point. Corners that
    /// the element lacks, and implicit shapes, have zeros.
    pub weights: [[f64; 3]; 2],
    /// For each of the two, the index of its element, or [`NONE`](crate::NONE) if it is not part
    /// of a mesh.
    pub elements: [u32; 2],
}

impl Contact {
    /// The matching point of the second.
    #[inline]
    pub fn other_point(&self) -> Point {
        Point(self.point.0 + self.normal.0 * self.depth)
    }

    /// The same contact, seen from the second.
    #[inline]
    #[must_use]
    pub fn swapped(&self) -> Self {
        Self {
            point: self.other_point(),
            normal: -self.normal,
            depth: self.depth,
            weights: [self.weights[1], self.weights[0]],
            elements: [self.elements[1], self.elements[0]],
        }
    }
}
