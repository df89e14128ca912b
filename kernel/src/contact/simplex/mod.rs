//! A point, segment or triangle against a shape. All the work is done in the shape's own frame.

mod axes;
mod nearest;

use crate::NONE;
use crate::math::Point;
use crate::shape::closest::edge;
use crate::shape::{Contact, Shape, ShapeKind};
use axes::{Axis, widest_gap};
use glam::DVec3;
use nearest::nearest;

/// The contact of a point, segment or triangle with `shape`, if they are within `margin`.
///
/// ```
/// use hewn_kernel::{contact::simplex_shape, math::Point, shape::Shape};
///
/// let ball = Shape::sphere(Point::ORIGIN, 1.0)?;
/// let thread = [Point::new(-2.0, 0.0, 0.75), Point::new(2.0, 0.0, 0.75)];
/// let contact = simplex_shape(thread, &ball, 0.0).expect("the thread cuts the ball");
/// assert_eq!((contact.depth, contact.normal.0.z), (0.25, 1.0));
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
#[inline(always)]
pub fn simplex_shape<const N: usize>(
    corners: [Point; N],
    shape: &Shape,
    margin: f64,
) -> Option<Contact> {
    const { assert!(N >= 1 && N <= 3) };
    let local = corners.map(|corner| shape.local(corner.0));
    let (weights, axis) = match shape.kind() {
        ShapeKind::Sphere | ShapeKind::Capsule if N > 1 => against_round(&local, shape),
        _ => at_corner(&local, shape).or_else(|| against_edged(&local, shape, margin))?,
    };
    (axis.gap <= margin).then(|| Contact {
        point: Point::weighted_sum(weights.into_iter().zip(corners)),
        normal: shape.world_normal(axis.normal),
        depth: 0.0 - axis.gap,
        weights: [weights, [0.0; 3]],
        elements: [NONE; 2],
    })
}

/// The weights of the simplex's corners at the contact, and the axis that parts the two.
type Touch = ([f64; 3], Axis);

/// The contact at the deepest corner, if the way out for that corner frees the others too.
#[inline(always)]
fn at_corner<const N: usize>(corners: &[DVec3; N], shape: &Shape) -> Option<Touch> {
    let axes = corners.map(|corner| Axis::at(corner, shape));
    let deepest = (1..N).fold(0, |best, k| if axes[k].gap < axes[best].gap { k } else { best });
    let is_freed = |&corner: &DVec3| (corner - corners[deepest]).dot(axes[deepest].normal) >= 0.0;
    (N == 1 || corners.iter().all(is_freed)).then(|| (DVec3::AXES[deepest].into(), axes[deepest]))
}

/// Against a sphere or capsule, only a simplex that meets the centre or axis needs a search.
#[inline(always)]
fn against_round<const N: usize>(corners: &[DVec3; N], shape: &Shape) -> Touch {
    across_gap(corners, shape, shape.half_size().0.x)
        .unwrap_or_else(|| along_axis(corners, shape, widest_gap(corners, shape, f64::INFINITY)))
}

/// Against a box or cylinder. It is `None` if an axis shows a gap wider than `margin`.
fn against_edged<const N: usize>(
    corners: &[DVec3; N],
    shape: &Shape,
    margin: f64,
) -> Option<Touch> {
    let axis = widest_gap(corners, shape, margin);
    (axis.gap <= margin).then(|| {
        let apart = (axis.gap > 0.0).then(|| across_gap(corners, shape, 0.0)).flatten();
        apart.unwrap_or_else(|| along_axis(corners, shape, axis))
    })
}

/// The contact at the nearest point, if that is clear enough of the shape's core, which lies
/// `rounding` within its surface, to give a direction.
#[inline(always)]
fn across_gap<const N: usize>(corners: &[DVec3; N], shape: &Shape, rounding: f64) -> Option<Touch> {
    let spot = nearest(corners, shape);
    let axis = Axis::at(spot.point, shape);
    (axis.gap + rounding > 1e-10 * magnitude(corners)).then_some((spot.weights, axis))
}

/// The contact along the best axis. Once the simplex is moved clear along it, the point that was
/// deepest is nearest.
fn along_axis<const N: usize>(corners: &[DVec3; N], shape: &Shape, axis: Axis) -> Touch {
    let clear = corners.map(|corner| corner - axis.normal * (2.0 * axis.gap.min(0.0)));
    (nearest(&clear, shape).weights, axis)
}

/// The size of the numbers that rounding errors are relative to.
#[inline(always)]
fn magnitude(corners: &[DVec3]) -> f64 {
    corners.iter().map(|corner| corner.abs().element_sum()).sum()
}

/// A triangle's three edges, a segment's one, or a point's none.
#[inline(always)]
fn edges<const N: usize>(corners: &[DVec3; N]) -> impl Iterator<Item = [DVec3; 2]> {
    (0..N * (N - 1) / 2).map(|index| edge(corners, index))
}
