//! Sites from a seed.

use super::Solid;
use super::voronoi::coords;
use crate::math::{Frame, Point, Ray, Vector, area_normal};
use crate::memory::Arena;
use crate::query::Instance;
use crate::view::{MAX_COORDINATE, MAX_VERTICES};
use crate::{Element, Error, ErrorKind, Result};
use core::f64::consts::TAU;
use glam::DVec3;
use oorandom::Rand32;

/// After this many places in a row that miss the solid, a site is put under its surface instead.
const TRIES: usize = 256;

/// How sites are spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pattern {
    /// Evenly, inside the solid.
    #[default]
    Uniform,
    /// Inside the solid, ever more densely towards an impact.
    Impact {
        /// Where the solid is hit.
        centre: Point,
        /// How far from there the sites reach. `None` is as far as the solid does.
        radius: Option<f64>,
    },
    /// In rings and spokes, as glass breaks. They lie in one plane, inside the solid or not.
    Radial {
        /// The middle of the rings.
        centre: Point,
        /// The direction in which the cracks run through the solid.
        axis: Vector,
        /// The radius of the outermost ring. `None` fits the solid.
        radius: Option<f64>,
    },
}

impl Solid<'_> {
    /// `count` sites, which are the same on every platform for one `seed`. Each takes O(log n) time
    /// in the triangles. The arena needs room only for the result.
    pub fn sites<'a>(
        &self,
        count: usize,
        pattern: &Pattern,
        seed: u64,
        arena: &mut Arena<'a>,
    ) -> Result<&'a mut [[f64; 3]]> {
        if count > MAX_VERTICES {
            return Err(Error::new(ErrorKind::TooLarge, "there are more than 2^30").about("sites"));
        }
        let mut sower = Sower { solid: self, random: Rand32::new(seed) };
        let mut sites = arena.list(count)?;
        match *pattern {
            Pattern::Uniform => {
                (0..count)
                    .try_for_each(|_| sower.anywhere().map(|site| sites.push(site.into())))?;
            }
            Pattern::Impact { centre, radius } => {
                let radius = sower.reach(centre, radius)?;
                for _ in 0..count {
                    sites.push(sower.near(centre.0, radius)?.into());
                }
            }
            Pattern::Radial { centre, axis, radius } => {
                let frame = Frame::from_z(axis).map_err(|error| error.about("axis"))?;
                let radius = sower.reach(centre, radius)? * radius.map_or(0.7, |_| 1.0);
                let places = (0..count).map(|index| sower.on_web(index, count) * radius);
                sites.extend(places.map(|place| (centre + frame.to_world(place)).0.into()));
            }
        }
        Ok(sites.into_slice())
    }
}

struct Sower<'s> {
    solid: &'s Solid<'s>,
    random: Rand32,
}

impl Sower<'_> {
    /// A number between 0 and 1.
    fn share(&mut self) -> f64 {
        (f64::from(self.random.rand_u32()) + 0.5) / (1u64 << 32) as f64
    }

    fn shares(&mut self) -> DVec3 {
        DVec3::new(self.share(), self.share(), self.share())
    }

    /// The checked `radius`, or else the distance to the far corner of the solid's box.
    fn reach(&self, centre: Point, radius: Option<f64>) -> Result<f64> {
        let unnamed = |error: Error| error.about("centre").at(Element::None, 0);
        coords(&[centre.0]).check_coordinates().map_err(unnamed)?;
        let bounds = self.solid.bounds();
        match radius {
            None => Ok((centre - bounds.min).0.max((bounds.max - centre).0).length()),
            Some(radius) if radius > 0.0 && radius <= MAX_COORDINATE => Ok(radius),
            Some(_) => Err(Error::invalid("radius", "is not between 0 and 1e60")),
        }
    }

    /// The first of a few places that is inside the solid. An open one has no inside.
    fn first_inside(&mut self, place: impl Fn(&mut Self) -> DVec3) -> Result<Option<DVec3>> {
        for _ in 0..if self.solid.options.uncapped { 0 } else { TRIES } {
            let point = Point(place(self));
            if self.solid.bounds().contains(point)
                && Instance::from(&self.solid.tree).contains(point)?
            {
                return Ok(Some(point.0));
            }
        }
        Ok(None)
    }

    fn anywhere(&mut self) -> Result<DVec3> {
        let bounds = self.solid.bounds();
        let place = |sower: &mut Self| bounds.min.0 + sower.shares() * bounds.size().0;
        if let Some(site) = self.first_inside(place)? {
            return Ok(site);
        }
        let (triangle, point) = self.on_surface();
        self.under(triangle, point)
    }

    fn near(&mut self, centre: DVec3, radius: f64) -> Result<DVec3> {
        let depth = self.solid.bounds().centre().0.z;
        let place = |sower: &mut Self| {
            let [distance, height, turn] = sower.shares().to_array();
            let z = if sower.solid.is_plate { 0.0 } else { 2.0 * height - 1.0 };
            let direction = (around(turn) * libm::sqrt(1.0 - z * z)).0.with_z(z);
            let centre = if sower.solid.is_plate { centre.with_z(depth) } else { centre };
            centre + direction * (radius * distance * libm::sqrt(distance))
        };
        if let Some(site) = self.first_inside(place)? {
            return Ok(site);
        }
        // The solid is thin or far away, so the site goes to the nearest part of it.
        let aim = Point(place(self));
        let nearest = Instance::from(&self.solid.tree).closest_point(aim, f64::INFINITY)?;
        nearest.map_or(Ok(aim.0), |nearest| self.under(nearest.element, nearest.point.0))
    }

    /// A triangle, which is the likelier the larger it is, and a point on it.
    fn on_surface(&mut self) -> (u32, DVec3) {
        let (surface, mut chosen, mut total) = (&self.solid.surface, 0, 0.0);
        for _ in 0..TRIES / 4 {
            let triangle = self.random.rand_range(0..surface.triangles.len() as u32);
            let area = area_normal(surface.corners(triangle)).length();
            total += area;
            chosen = if self.share() * total <= area { triangle } else { chosen };
        }
        let ([a, b, c], out) = (surface.corners(chosen), libm::sqrt(self.share()));
        (chosen, a.lerp(b.lerp(c, self.share()), out))
    }

    /// A place between a point of a triangle and the surface behind it.
    fn under(&mut self, triangle: u32, point: DVec3) -> Result<DVec3> {
        let surface = &self.solid.surface;
        let normal = Vector(area_normal(surface.corners(triangle))).try_normalize();
        let ray = Ray::new(Point(point), -normal.unwrap_or(Vector::Z));
        let ray = Ray { t_min: surface.tolerance, ..ray };
        let back = Instance::from(&self.solid.tree).first_hit(&ray)?;
        let back = back.filter(|_| !self.solid.options.uncapped);
        Ok(ray.at(back.map_or(0.0, |hit| hit.t) * self.share()).0)
    }

    /// A place in the unit disc. The rings widen outward, and each spoke keeps its direction.
    fn on_web(&mut self, index: usize, count: usize) -> Vector {
        let rings = (count / 2).isqrt().max(1);
        let spokes = count.div_ceil(rings);
        let (ring, spoke) = (index / spokes, index % spokes);
        let in_ring = spokes.min(count - ring * spokes);
        let out = (ring as f64 + 0.85 + 0.15 * self.share()) / rings as f64;
        around((spoke as f64 + 0.3 * self.share()) / in_ring as f64) * (out * out)
    }
}

/// The unit vector at a share of a full turn about z.
fn around(turn: f64) -> Vector {
    let (sine, cosine) = libm::sincos(TAU * turn);
    Vector::new(cosine, sine, 0.0)
}
