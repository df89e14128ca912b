//! Many rays in one call.

use super::cast::{Any, Cast, First, Goal};
use super::packet::walk_all;
use super::{Hit, check};
use crate::bvh::WIDTH;
use crate::math::Ray;
use crate::query::Instance;
use crate::view::simd::vectorised;
use crate::{Element, Result};

impl Instance<'_> {
    /// Gives `visit` the index and the [`first_hit`](Self::first_hit) of each ray, in order. A ray
    /// that is refused stops the batch before it starts.
    ///
    /// It is fastest where each eight rays in a row run close together.
    pub fn first_hits(
        &self,
        rays: &[Ray],
        mut visit: impl FnMut(usize, Option<Hit>),
    ) -> Result<()> {
        self.cast_all(
            rays,
            #[inline(always)]
            |index, First(first)| {
                visit(index, first.as_ref().map(|found| self.hit(found)));
            },
        )
    }

    /// As [`first_hits`](Self::first_hits), for [`any_hit`](Self::any_hit).
    pub fn any_hits(&self, rays: &[Ray], mut visit: impl FnMut(usize, bool)) -> Result<()> {
        self.cast_all(rays, |index, &Any(hits)| visit(index, hits))
    }

    fn cast_all<G: Goal + Default>(
        &self,
        rays: &[Ray],
        mut visit: impl FnMut(usize, &G),
    ) -> Result<()> {
        self.require_faces()?;
        for (index, ray) in rays.iter().enumerate() {
            self.with_own_ray(ray, check).map_err(|e| e.about("rays").at(Element::Ray, index))?;
        }
        vectorised!(simd => for (group, rays) in rays.chunks(WIDTH).enumerate() {
            let mut casts = heapless::Vec::<_, WIDTH>::new();
            for ray in rays {
                let cast = self.with_own_ray(ray, #[inline(always)] |ray| Cast::new(simd, self.tree, ray, G::default()));
                assert!(casts.push(cast).is_ok(), "a group fits");
            }
            walk_all(simd, self.tree, &mut casts);
            for (lane, cast) in casts.iter().enumerate() {
                visit(group * WIDTH + lane, &cast.goal);
            }
        });
        Ok(())
    }
}
