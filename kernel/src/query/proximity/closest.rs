//! The closest point.

use crate::math::{Normal, Point, sqrt};
use crate::query::element::Nearest;
use crate::query::{Instance, checked_distance, checked_point};
use crate::{NONE, Result};

/// The point of an instance that is closest to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closest {
    /// The point.
    pub point: Point,
    /// The unit direction in which the distance grows. At no distance, it is the face's normal.
    pub normal: Normal,
    /// The distance.
    pub distance: f64,
    /// The weight of each corner of the element. Those that it lacks, and those of a box, are 0.
    pub weights: [f64; 4],
    /// The element.
    pub element: u32,
}

impl Closest {
    /// A bit for each corner of the smallest part of the element that holds the point: one for a
    /// vertex, two for an edge, three for a face, and four inside a tetrahedron.
    pub fn feature(&self) -> u32 {
        (0..4).map(|corner| u32::from(self.weights[corner] > 0.0) << corner).sum()
    }
}

impl Instance<'_> {
    /// The closest point to `point`, unless it is farther than `max_distance`, which may be
    /// infinite. A point inside a tetrahedron or a box is its own closest point.
    pub fn closest_point(&self, point: Point, max_distance: f64) -> Result<Option<Closest>> {
        self.check()?;
        let point = checked_point("point", point)?;
        let mut distance = checked_distance("max_distance", max_distance)?;
        let (mut rank, mut best) = ((f64::INFINITY, NONE), None::<(Nearest, _)>);
        self.around(point, distance, |element| {
            let nearest = element.nearest(point);
            if (nearest.square, element.index()) < rank && sqrt(nearest.square) <= distance {
                (rank, distance) = ((nearest.square, element.index()), sqrt(nearest.square));
                best = Some((nearest, element));
            }
            Ok(distance)
        })?;
        Ok(best.map(|(nearest, element)| {
            let normal = Normal(element.direction(&nearest, point, self.rounding(point)));
            let (point, weights) = (Point(nearest.point), nearest.weights);
            Closest { point, normal, distance, weights, element: element.index() }
        }))
    }
}
