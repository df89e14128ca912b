//! A sphere that moves along a segment.

use crate::math::{Normal, Point, Ray, Vector};
use crate::query::element::Element;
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
    /// It cannot pass through one, however fast or small it is. An element that it touches at the
    /// start stops it at once, unless it moves along that element or away from it. Of several
    /// such, the deepest is reported.
    pub fn sweep_sphere(&self, from: Point, to: Point, radius: f64) -> Result<Option<Sweep>> {
        self.check()?;
        let (from, to) = (checked_point("from", from)?, checked_point("to", to)?);
        checked_point("radius", Point(DVec3::splat(checked_distance("radius", radius)?)))?;
        let rounding = self.rounding(from.abs().max(to.abs()) + radius);
        let path = Path { from, step: to - from, radius, rounding };

        let rank =
            |sweep: &Sweep| (sweep.fraction, -sweep.contact.depth, sweep.contact.elements[1]);
        let (mut first, mut limit) = (None::<Sweep>, 1.0);
        let thickness = (radius + 4.0 * rounding) * self.stretch();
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
        let ray = self.transform.map_or(ray, |transform| transform.inverse() * ray);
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

impl Path {
    /// Advances to the plane that separates the sphere from the element, until they touch.
    ///
    /// This is Newton's method on a convex distance, so it never overshoots, and once the distance
    /// has stopped falling it never will again.
    fn touch(&self, element: &Element<'_>, limit: f64) -> Option<Sweep> {
        let mut fraction = 0.0;
        for steps in 1.. {
            let centre = self.from + self.step * fraction;
            let nearest = element.nearest(centre);
            let distance = libm::sqrt(nearest.square);
            let mut normal = element.direction(&nearest, centre, self.rounding);
            if distance <= self.rounding && normal.dot(self.step) > 0.0 {
                normal = -normal;
            }
            let (gap, approach) = (distance - self.radius, -normal.dot(self.step));
            let is_leaving =
                approach <= 0.0 && self.step != DVec3::ZERO && distance > self.rounding;
            if is_leaving {
                break;
            }
            if gap <= self.rounding || steps == MAX_STEPS {
                let [u, v, w, _] = nearest.weights;
                let contact = Contact {
                    point: Point(centre - normal * self.radius),
                    normal: Normal(normal),
                    depth: if gap < 0.0 && fraction == 0.0 { -gap } else { 0.0 },
                    weights: [[0.0; 3], [u, v, w]],
                    elements: [NONE, element.index()],
                };
                return Some(Sweep { fraction, contact });
            }
            if approach <= 0.0 || gap - self.rounding > approach * (limit - fraction) {
                break;
            }
            fraction = (fraction + gap / approach).min(1.0);
        }
        None
    }
}
