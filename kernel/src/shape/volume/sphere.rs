//! The smallest sphere around points.
//!
//! At most four points hold that sphere. Each pass finds the point that is farthest outside the
//! sphere so far and takes it in, dropping the points that no longer matter.

use super::check_points;
use crate::Result;
use crate::math::{Point, sqrt};
use crate::shape::Shape;
use crate::view::Coords;
use glam::{DMat3, DVec3};
use heapless::Vec;

/// Points seldom need more than 15.
const MAX_PASSES: usize = 64;

impl Shape {
    /// The smallest sphere that holds `points`, to a part in ten million. It takes at most 65 passes.
    pub fn sphere_around(points: Coords) -> Result<Self> {
        check_points(points)?;
        let mut ball = Ball::at(points.vec3(0));
        let (mut outlier, mut square) = farthest(points, ball.centre);
        for _ in 0..MAX_PASSES {
            let larger = ball.including(outlier);
            if larger.square <= ball.square {
                break;
            }
            ball = larger;
            (outlier, square) = farthest(points, ball.centre);
        }
        Self::sphere(Point(ball.centre), sqrt(square))
    }
}

/// The point that is farthest from `centre`, and its squared distance.
fn farthest(points: Coords, centre: DVec3) -> (DVec3, f64) {
    // Separate maxima, so that no comparison waits for the one before.
    let mut best = [(0.0, 0); 4];
    for index in 0..points.len() {
        let square = points.vec3(index).distance_squared(centre);
        if square > best[index % 4].0 {
            best[index % 4] = (square, index);
        }
    }
    let (square, index) = best.into_iter().fold((0.0, 0), |a, b| if b.0 > a.0 { b } else { a });
    (points.vec3(index), square)
}

/// The smallest ball around a few points, all of which are on its surface.
struct Ball {
    support: Vec<DVec3, 4>,
    centre: DVec3,
    /// The squared radius.
    square: f64,
}

impl Ball {
    fn at(point: DVec3) -> Self {
        Self { support: Vec::from_iter([point]), centre: point, square: 0.0 }
    }

    /// The smallest ball around the support and `point`, which is the largest that some of them hold.
    fn including(&self, point: DVec3) -> Self {
        let subsets = (1..1u32 << self.support.len()).filter(|subset| subset.count_ones() < 4);
        let balls = subsets.filter_map(|subset| {
            let kept = self.support.iter().enumerate().filter(|(k, _)| subset >> k & 1 == 1);
            Self::held_by([point].into_iter().chain(kept.map(|(_, &kept)| kept)).collect())
        });
        balls
            .fold(Self::at(point), |best, ball| if ball.square > best.square { ball } else { best })
    }

    /// The ball through two to four points, if its centre is between them.
    fn held_by(support: Vec<DVec3, 4>) -> Option<Self> {
        let arm = |k: usize| support.get(k + 1).map(|&point| point - support[0]);
        let arms = DMat3::from_cols_array_2d(&[0, 1, 2].map(|k| arm(k).unwrap_or_default().into()));
        let products = arms.transpose() * arms;
        let squares = products.diagonal();
        // The scale keeps the determinant in range, and an absent arm gets the weight 0.
        let scale = squares.max_element().recip();
        let absent = DVec3::from([0, 1, 2].map(|k| f64::from(arm(k).is_none())));
        let system = products * scale + DMat3::from_diagonal(absent);
        let weights = system.inverse() * squares * (scale / 2.0);
        let is_between = weights.cmpge(DVec3::ZERO).all() && weights.element_sum() <= 1.0 + 1e-12;
        // This form of the squared radius is never too large, however rough the weights are.
        let offset = arms * weights;
        let square = weights.dot(squares) - offset.length_squared();
        is_between.then(|| Self { centre: support[0] + offset, square, support })
    }
}
