//! Finding new edges that already exist elsewhere, which would make a manifold non-manifold.

use super::rebuild::Plan;
use super::regions::Regions;
use super::surface::Surface;
use crate::Result;
use crate::memory::{Arena, List};
use crate::mesh::{Groups, side_ends};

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
    let old = arena.gather(|old| {
        let mut staying =
            surface.faces.triangles.iter().zip(regions.labels).filter(|t| stays(*t.1));
        staying.try_for_each(|(triangle, _)| {
            sides(triangle).into_iter().filter(is_exposed).try_for_each(|side| old.try_push(side))
        })
    })?;
    // The fresh sides are numbered first.
    let count = 3 * fresh.len() as u32;
    let end = |side: u32| {
        if side < count { side_ends(fresh, side)[1] } else { old[(side - count) as usize][1] }
    };
    let starts = fresh.as_flattened().iter().copied().chain(old.iter().map(|side| side[0]));
    let mut leaving =
        Groups::new(is_touched.len(), count as usize + old.len(), starts.zip(0..), arena)?;
    let mut verdicts = Verdicts::new(surface, regions, plans, arena)?;
    for vertex in (0..is_touched.len()).filter(|&vertex| is_touched[vertex]) {
        let sides = leaving.group_mut(vertex);
        sides.sort_unstable_by_key(|&side| (end(side), side));
        for pair in sides.windows(2).filter(|pair| end(pair[0]) == end(pair[1])) {
            blamed.extend(verdicts.culprit(regions, [pair[0] / 3, pair[1] / 3]));
        }
    }
    Ok(())
}

pub(super) fn layout(vertices: usize, triangles: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<bool>(vertices)?;
    arena.list::<[[u32; 2]; 3]>(triangles)?;
    Groups::<u32>::buffers(vertices, triangles.saturating_mul(3), arena)?;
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
            was_crowded: regions.border(region).iter().any(is_crowded),
            is_blamed: false,
        });
        arena.gather(|list| suspects.try_for_each(|suspect| list.try_push(suspect))).map(Self)
    }

    /// The smaller region of two triangles that share a side, unless it has been named already.
    /// A triangle past the fresh ones is an old one.
    fn culprit(&mut self, regions: &Regions<'_>, triangles: [u32; 2]) -> Option<u32> {
        let owners = triangles.map(|at| self.0.partition_point(|suspect| suspect.end <= at));
        let owners = owners.into_iter().filter(|&owner| owner < self.0.len());
        if owners.clone().any(|owner| self.0[owner].was_crowded) {
            return None;
        }
        let smaller =
            owners.min_by_key(|&owner| regions.all[self.0[owner].region as usize].triangles)?;
        let culprit = &mut self.0[smaller];
        (!core::mem::replace(&mut culprit.is_blamed, true)).then_some(culprit.region)
    }
}
