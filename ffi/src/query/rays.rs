//! Rays against a tree.

use super::list_scratch;
use crate::call::{Call, call};
use crate::{HEWN_NONE, HewnArena, HewnBuffer, HewnError, HewnRay, HewnStatus, HewnTree};
use hewn_kernel::math::Ray;
use hewn_kernel::query::Hit;
use hewn_kernel::{Element, Error, Result};

/// Where a ray meets a triangle, or a face of a tetrahedron or a box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnHit {
    /// The ray's parameter there, or infinity for a miss.
    pub t: f64,
    /// The weight of the face's second corner.
    pub u: f64,
    /// The weight of the face's third corner.
    pub v: f64,
    /// The unit normal on the face's outer side, whichever side was hit.
    pub normal: [f64; 3],
    /// The element, or `HEWN_NONE` for a miss.
    pub element: u32,
    /// 0 for a triangle, the opposite corner for a tetrahedron, and for a box, twice the place of
    /// its side in -x, +x, -y, +y, -z, +z, or one more.
    pub face: u32,
}

impl From<Option<Hit>> for HewnHit {
    #[inline]
    fn from(hit: Option<Hit>) -> Self {
        match hit {
            Some(Hit { t, u, v, normal, element, face }) => {
                Self { t, u, v, normal: normal.into(), element, face }
            }
            None => Self { t: f64::INFINITY, element: HEWN_NONE, ..Self::default() },
        }
    }
}

impl From<HewnHit> for Hit {
    #[inline]
    fn from(HewnHit { t, u, v, normal, element, face }: HewnHit) -> Self {
        Self { t, u, v, normal: normal.into(), element, face }
    }
}

impl<'a> Call<'a> {
    /// The host's rays, unchecked and in place: a copy would cost a short ray a tenth of its time.
    #[inline(always)]
    fn rays(
        &mut self,
        name: &'static str,
        rays: *const HewnRay,
        count: usize,
    ) -> Result<&'a [Ray]> {
        const { assert!(size_of::<HewnRay>() == size_of::<Ray>()) };
        self.slice(name, rays.cast(), count)
    }
}

/// The hit with the least `t`, and of those the lowest element. Both sides of a face are hit, and
/// so are its edges: no ray slips between neighbours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_first_hit(
    result: *mut HewnHit,
    tree: *const HewnTree,
    ray: *const HewnRay,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let hit = call.tree("tree", tree)?.instance().first_hit(&call.rays("ray", ray, 1)?[0])?;
        call.answer(result, hit.into())
    })
}

/// `hewn_tree_first_hit` for each of `count` rays. It is fastest where rays that follow each other
/// run close together, as those of a camera or a scanner do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_first_hits(
    results: *mut HewnHit,
    tree: *const HewnTree,
    rays: *const HewnRay,
    count: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let results = call.array("results", results, count)?;
        let (tree, rays) = (call.tree("tree", tree)?, call.rays("rays", rays, count)?);
        tree.instance().first_hits(rays, |index, hit| _ = results[index].write(hit.into()))
    })
}

/// 1 if `ray` hits anything, and otherwise 0. It stops at the first that it finds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_any_hit(
    result: *mut u32,
    tree: *const HewnTree,
    ray: *const HewnRay,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let hits = call.tree("tree", tree)?.instance().any_hit(&call.rays("ray", ray, 1)?[0])?;
        call.answer(result, hits.into())
    })
}

/// `hewn_tree_any_hit` for each of `count` rays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_any_hits(
    results: *mut u32,
    tree: *const HewnTree,
    rays: *const HewnRay,
    count: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let results = call.array("results", results, count)?;
        let (tree, rays) = (call.tree("tree", tree)?, call.rays("rays", rays, count)?);
        tree.instance().any_hits(rays, |index, hits| _ = results[index].write(hits.into()))
    })
}

/// Lists each crossing of `ray` as a `HewnHit`, in order of `t`.
///
/// A ray through an edge or a vertex counts as if it passed just beside it, so a whole line crosses
/// a closed surface an even number of times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_all_hits(
    hits: *mut HewnBuffer,
    tree: *const HewnTree,
    ray: *const HewnRay,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (tree, ray) = (call.tree("tree", tree)?, call.ray(ray)?);
        call.collect_arranged::<HewnHit>(
            "hits",
            hits,
            arena,
            |keep| tree.instance().crossings(&ray, |hit| keep(Some(hit).into())),
            |hits| hits.sort_unstable_by(|&a, &b| Hit::from(a).order(&b.into())),
        )
    })
}

/// An arena size that is enough for `hewn_tree_all_hits` with room for `capacity` hits.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_tree_all_hits_scratch(capacity: usize) -> usize {
    list_scratch::<HewnHit>(capacity)
}

/// The first hit on any of `count` instances. `instance` gets which, or `HEWN_NONE`.
///
/// Element `k` of `boxes` must hold `instances[k]`, as its `hewn_tree_bounds` does. Only the
/// instances near the ray are read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_first_hit_among(
    result: *mut HewnHit,
    instance: *mut u32,
    boxes: *const HewnTree,
    instances: *const HewnTree,
    count: usize,
    ray: *const HewnRay,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (result, instance) = (call.slot("result", result)?, call.slot("instance", instance)?);
        let (boxes, instances) =
            (call.tree("boxes", boxes)?, call.slice("instances", instances, count)?);
        if boxes.tree.len() != count {
            return Err(Error::invalid("instances", "are not as many as the boxes"));
        }
        let first = boxes.instance().first_hit_within(&call.ray(ray)?, |index, ray| {
            let index = index as usize;
            call.briefly(|call| {
                call.tree("instances", &instances[index])?.instance().first_hit(ray)
            })
            .map_err(|error| error.at(Element::Instance, index))
        })?;
        result.write(first.map(|(_, hit)| hit).into());
        instance.write(first.map_or(HEWN_NONE, |(index, _)| index));
        Ok(())
    })
}
