//! Finding new edges that already exist elsewhere, which would make a manifold non-manifold.

use super::rebuild::Plan;
use super::regions::Regions;
use super::surface::Surface;
use crate::memory::{Arena, List};
use crate::mesh::Groups;
use crate::{NONE, Result};

/// Lists one region for each edge that the `fresh` triangles would double.
pub(super) fn blame(
    surface: &Surface<'_>,
    regions: &Regions<'_>,
    plans: &[Plan],
    fresh: &[[u32; 3]],
    blamed: &mut List<'_, u32>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let is_touched = arena.filled(surface.vertices.len(), false)?;
    fresh.as_flattened().iter().for_each(|&vertex| is_touched[vertex as usize] = true);
    let is_exposed = |[from, to]: &[u32; 2]| is_touched[*from as usize] & is_touched[*to as usize];
    let stays = |label: u32| !plans.get(label as usize).is_some_and(Plan::is_rebuilt);
    let old =
        surface.faces.triangles.iter().zip(regions.labels).filter(|(_, label)| stays(**label));
    let old = old.flat_map(|(triangle, _)| sides(triangle)).filter(is_exposed);
    // An old side has no place among the fresh triangles.
    let old = old.map(|[from, to]| (from, [to, NONE]));
    let new = fresh.iter().zip(0..).flat_map(|(t, at)| sides(t).map(|[from, to]| (from, [to, at])));
    let count = 3 * fresh.len() + old.clone().count();
    let mut leaving = Groups::new(surface.vertices.len(), count, new.chain(old), arena)?;
    let mut verdicts = Verdicts::new(surface, regions, plans, arena)?;
    for vertex in (0..is_touched.len()).filter(|&vertex| is_touched[vertex]) {
        let sides = leaving.group_mut(vertex);
        sides.sort_unstable();
        for pair in sides.windows(2).filter(|pair| pair[0][0] == pair[1][0]) {
            blamed.extend(verdicts.culprit([pair[0][1], pair[1][1]]));
        }
    }
    Ok(())
}

pub(super) fn layout(vertices: usize, triangles: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<bool>(vertices)?;
    Groups::<[u32; 2]>::buffers(vertices, triangles.saturating_mul(3), arena)?;
    arena.list::<Suspect>(triangles / 2).map(drop)
}

#[inline(always)]
fn sides(&[a, b, c]: &[u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// A region that is being rebuilt.
#[derive(Clone, Copy)]
struct Suspect {
    region: u32,
    /// Where its fresh triangles end.
    end: u32,
    triangles: u32,
    /// Whether it touches an edge that was crowded before, as a two-sided sheet does.
    was_crowded: bool,
    is_blamed: bool,
}

struct Verdicts<'a>(&'a mut [Suspect]);

impl<'a> Verdicts<'a> {
    fn new(
        surface: &Surface<'_>,
        regions: &Regions<'_>,
        plans: &[Plan],
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let is_crowded = |&side: &u32| surface.is_crowded[surface.start(side) as usize];
        let rebuilt = plans.iter().enumerate().filter(|(_, plan)| plan.is_rebuilt());
        let mut suspects = rebuilt.map(|(region, plan)| Suspect {
            region: region as u32,
            end: plan.fresh[1],
            triangles: regions.all[region].triangles,
            was_crowded: regions.border(region).iter().any(is_crowded),
            is_blamed: false,
        });
        arena.gather(|list| suspects.try_for_each(|suspect| list.try_push(suspect))).map(Self)
    }

    /// The smaller region of two fresh triangles that share a side, the first time that it is.
    fn culprit(&mut self, triangles: [u32; 2]) -> Option<u32> {
        let owners = triangles.map(|at| self.0.partition_point(|suspect| suspect.end <= at));
        let owners = owners.into_iter().filter(|&owner| owner < self.0.len());
        if owners.clone().any(|owner| self.0[owner].was_crowded) {
            return None;
        }
        let culprit = &mut self.0[owners.min_by_key(|&owner| self.0[owner].triangles)?];
        (!core::mem::replace(&mut culprit.is_blamed, true)).then_some(culprit.region)
    }
}
