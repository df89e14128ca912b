//! A sphere that moves along a segment.

use crate::math::{Normal, Point, Ray, Vector, sqrt};
use crate::query::element::{Element, Nearest};
use crate::query::{Instance, checked_distance, checked_point};
use crate::shape::Contact;
use crate::{NONE, Result};
use glam::DVec3;

/// Even a grazing approach quarters its gap at each step, so this many use up every bit.
const MAX_STEPS: usize = 64;

/// Where a moving sphere first touches an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// How much of the way it has gone, from 0 to 1.
    pub fraction: f64,
    /// The contact, with the sphere first. It has a depth only if they overlapped at the start.
    /// For a tetrahedron, the weight of the fourth corner is what the other three leave of 1.
    pub contact: Contact,
}

impl Instance<'_> {
    /// Where a sphere whose centre moves from `from` to `to` first touches an element.
    ///
    /// It cannot pass through one, however fast or small it is, and one that it only grazes does
    /// not stop it. An element that it overlaps at the start stops it at once, unless it moves away
    /// from that element. Of several such, the deepest is reported.
    pub fn sweep_sphere(&self, from: Point, to: Point, radius: f64) -> Result<Option<Sweep>> {
        self.check()?;
        let (from, to) = (checked_point("from", from)?, checked_point("to", to)?);
        checked_point("radius", Point(DVec3::splat(checked_distance("radius", radius)?)))?;
        let rounding = self.rounding(from.abs() + radius);
        let path = Path { from, step: to - from, radius, rounding };

        let rank =
            |sweep: &Sweep| (sweep.fraction, -sweep.contact.depth, sweep.contact.elements[1]);
        let (mut first, mut limit) = (None::<Sweep>, 1.0);
        let thickness = (path.skin() + 4.0 * rounding) * self.stretch();
        self.along(&self.own_path(&path), thickness, &mut |member| {
            if let Some(sweep) = path.touch(&self.element(member), limit)
                && first.is_none_or(|first| rank(&sweep) < rank(&first))
            {
                (first, limit) = (Some(sweep), sweep.fraction);
            }
            Ok(limit)
        })?;
        Ok(first)
    }

    /// The path as a ray in the tree's own space. One that stays put still needs a direction.
    fn own_path(&self, path: &Path) -> Ray {
        let ray = Ray { t_max: 1.0, ..Ray::new(Point(path.from), Vector(path.step)) };
        let ray = self.with_own_ray(&ray, |ray| *ray);
        let moves = ray.direction.0.abs().max_element() >= f64::MIN_POSITIVE;
        if moves { ray } else { Ray { direction: Vector::X * f64::MIN_POSITIVE, ..ray } }
    }
}

struct Path {
    from: DVec3,
    step: DVec3,
    radius: f64,
    rounding: f64,
}

/// A moment at which the sphere is against an element.
#[derive(Clone, Copy)]
struct Arrival {
    fraction: f64,
    nearest: Nearest,
    normal: DVec3,
}

impl Path {
    /// The radius that is swept. Even a point stops far enough out to know its side next time.
    fn skin(&self) -> f64 {
        self.radius.max(8.0 * self.rounding)
    }

    /// The first touch up to `limit`, if going on would sink the sphere into the element. So one
    /// that slides on a flat surface does not catch on the edges within it.
    fn touch(&self, element: &Element<'_>, limit: f64) -> Option<Sweep> {
        let Arrival { fraction, nearest, normal } =
            self.advance(element, self.skin(), 0.0, limit)?;
        let (distance, sunk) = (sqrt(nearest.square), self.skin() - 3.0 * self.rounding);
        if distance > sunk {
            self.advance(element, sunk, fraction, 1.0)?;
        }
        let overlap = if fraction == 0.0 { self.radius - distance } else { 0.0 };
        let [u, v, w, _] = nearest.weights;
        let contact = Contact {
            point: Point(self.from + self.step * fraction - normal * self.radius),
            normal: Normal(normal),
            depth: if overlap > 0.0 { overlap } else { 0.0 },
            weights: [[0.0; 3], [u, v, w]],
            elements: [NONE, element.index()],
        };
        Some(Sweep { fraction, contact })
    }

    /// Advances to the plane that separates a sphere from the element, until they touch.
    ///
    /// This is Newton's method on a convex distance, so it never overshoots, and once the distance
    /// has stopped falling it never will again.
    fn advance(
        &self,
        element: &Element<'_>,
        radius: f64,
        mut fraction: f64,
        limit: f64,
    ) -> Option<Arrival> {
        for steps in 1.. {
            let centre = self.from + self.step * fraction;
            let nearest = element.nearest(centre);
            let normal = element.direction(&nearest, centre, self.rounding);
            let (gap, approach) = (sqrt(nearest.square) - radius, -normal.dot(self.step));
            if approach <= 0.0 && self.step != DVec3::ZERO {
                break;
            }
            if gap <= self.rounding || steps == MAX_STEPS {
                return Some(Arrival { fraction, nearest, normal });
            }
            if gap - self.rounding > approach * (limit - fraction) {
                break;
            }
            fraction = (fraction + gap / approach).min(1.0);
        }
        None
    }
}
