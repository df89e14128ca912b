//! Rays: the first hit, any hit and every crossing.

mod along;
mod batch;
mod beam;
mod cast;
mod crossing;
mod packet;
mod slabs;
mod surface;

pub use surface::{Footprint, Patch, SurfaceHit};

use super::{Instance, checked_point, unit};
use crate::bvh::Kind;
use crate::math::{Normal, Ray};
use crate::memory::Arena;
use crate::view::simd::vectorised;
use crate::{Error, Result};
use cast::{Any, Cast, Each, First, Found, Goal};
use core::cmp::Ordering;
use crossing::Crossing;

/// Where a ray meets a triangle, or a face of a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The ray's parameter there.
    pub t: f64,
    /// The weight of the face's second corner.
    pub u: f64,
    /// The weight of the face's third corner.
    pub v: f64,
    /// The unit normal on the face's outer side, whichever side was hit.
    pub normal: Normal,
    /// The element.
    pub element: u32,
    /// 0 for a triangle, the opposite corner for a tetrahedron, and for a box, twice the place of
    /// its side in -x, +x, -y, +y, -z, +z, or one more.
    pub face: u32,
}

impl Hit {
    /// The order along a ray: by `t`, and then by element and face.
    pub fn order(&self, other: &Self) -> Ordering {
        let place = |hit: &Self| (hit.element, hit.face);
        self.t.total_cmp(&other.t).then(place(self).cmp(&place(other)))
    }
}

impl Instance<'_> {
    /// The hit with the least `t`. Both sides of a face are hit, and so are its edges.
    #[inline]
    pub fn first_hit(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.cast(
            ray,
            First(None),
            #[inline(always)]
            |First(first), _| first.as_ref().map(|found| self.hit(found)),
        )
    }

    /// Whether [`first_hit`](Self::first_hit) would find a hit. It stops at any.
    pub fn any_hit(&self, ray: &Ray) -> Result<bool> {
        self.cast(ray, Any(false), |&Any(hits), _| hits)
    }

    /// Visits each crossing, in no set order, until `visit` fails.
    ///
    /// A ray through an edge or a vertex counts as if it passed just beside it, so a whole line
    /// crosses a closed surface an even number of times. One that only grazes crosses it twice or
    /// not at all.
    pub fn crossings(&self, ray: &Ray, mut visit: impl FnMut(Hit) -> Result<()>) -> Result<()> {
        self.each_crossing(ray, &mut |found| visit(self.hit(found)))
    }

    /// The [`crossings`](Self::crossings) in order of `t`, in `arena`.
    pub fn all_hits<'a>(&self, ray: &Ray, arena: &mut Arena<'a>) -> Result<&'a mut [Hit]> {
        let hits = arena.gather(|hits| self.crossings(ray, |hit| hits.try_push(hit)))?;
        hits.sort_unstable_by(Hit::order);
        Ok(hits)
    }

    /// The first hit on things that the elements only bound, such as instances in a tree of boxes.
    ///
    /// `intersect` gets each element whose box the ray may meet, roughly nearest first, and the ray
    /// up to the best hit so far. The result is the element with its hit.
    pub fn first_hit_within(
        &self,
        ray: &Ray,
        mut intersect: impl FnMut(u32, &Ray) -> Result<Option<Hit>>,
    ) -> Result<Option<(u32, Hit)>> {
        let (mut rest, mut first) = (*ray, None::<(u32, Hit)>);
        self.along(
            &self.with_own_ray(ray, |ray| check(ray).map(|()| *ray))?,
            0.0,
            &mut |member| {
                let element = member.element();
                if let Some(hit) = intersect(element, &rest)?
                    && first.is_none_or(|(other, best)| (hit.t, element) < (best.t, other))
                {
                    (first, rest.t_max) = (Some((element, hit)), hit.t);
                }
                Ok(rest.t_max)
            },
        )?;
        Ok(first)
    }

    #[inline(always)]
    fn require_faces(&self) -> Result<()> {
        let with_faces = [Kind::Triangles, Kind::Tetrahedra, Kind::Boxes];
        self.require(&with_faces, "a ray cannot hit points or segments: sweep a sphere")
    }

    /// Gives `work` the ray in the tree's own space, where it has the same `t`. Unless it must be
    /// moved, it is read in place, which is markedly faster than from a fresh copy.
    #[inline(always)]
    pub(super) fn with_own_ray<T>(&self, ray: &Ray, work: impl FnOnce(&Ray) -> T) -> T {
        let moved = self.transform.map(|transform| transform.inverse() * *ray);
        work(moved.as_ref().unwrap_or(ray))
    }

    /// Walks the tree with `ray`, and gives `finish` the goal and what stopped it.
    #[inline(always)]
    fn cast<G: Goal, T>(
        &self,
        ray: &Ray,
        goal: G,
        finish: impl FnOnce(&G, Option<G::Stop>) -> T,
    ) -> Result<T> {
        self.require_faces()?;
        self.with_own_ray(ray, |ray| {
            check(ray)?;
            vectorised!(simd => {
                let mut cast = Cast::new(simd, self.tree, ray, goal);
                let stop = self.tree.walk(simd, &mut cast);
                Ok(finish(&cast.goal, stop))
            })
        })
    }

    /// How many more times a ray leaves the surface than it enters.
    pub(super) fn net_exits(&self, ray: &Ray) -> Result<i32> {
        let mut exits = 0;
        self.each_crossing(ray, &mut |found| {
            exits += if found.crossing.enters { -1 } else { 1 };
            Ok(())
        })?;
        Ok(exits)
    }

    fn each_crossing(&self, ray: &Ray, visit: &mut dyn FnMut(&Found) -> Result<()>) -> Result<()> {
        self.cast(ray, Each(visit), |_, stop| stop)?.map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn hit(&self, found: &Found) -> Hit {
        let Found { crossing: Crossing { t, u, v, .. }, normal, element, face } = *found;
        let normal = self.transform.map_or(normal, |transform| transform.normal_matrix() * normal);
        Hit { t, u, v, normal: Normal(unit(normal)), element, face }
    }
}

/// Whether a ray in a tree's own space can be cast.
#[inline(always)]
fn check(ray: &Ray) -> Result<()> {
    checked_point("ray", ray.origin)?;
    // A sum keeps a NaN, which a maximum might drop.
    let speed = ray.direction.0.abs().element_sum();
    match (1e-300..1e300).contains(&speed) & !ray.t_min.is_nan() & !ray.t_max.is_nan() {
        true => Ok(()),
        false if ray.is_finite() => {
            Err(Error::invalid("ray", "the direction is zero, or beyond 1e300"))
        }
        false => Err(Error::not_finite("ray")),
    }
}
