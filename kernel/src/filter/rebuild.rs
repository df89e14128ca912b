//! Triangulating again each region that loses a vertex.

use super::appearance::Look;
use super::chains::Chains;
use super::regions::Regions;
use super::surface::Surface;
use super::{Precision, doubles};
use crate::Result;
use crate::math::area_normal;
use crate::math::predicates::orient2d;
use crate::memory::{Arena, List};
use crate::polygon::{Projection, fill_boundary, fill_boundary_scratch};
use glam::{DVec2, DVec3};

/// A region that fails gives back its border's vertices, which can make a neighbour fail in turn.
/// After this many rounds of that, the surface is left as it was.
const ROUNDS: usize = 16;

/// What is to become of a region.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// Its new triangles among all the fresh ones. With none, it stays as it is.
    pub fresh: [u32; 2],
    /// After one failure it keeps its border, and after two all its triangles.
    failures: u8,
    loses_vertex: bool,
}

impl Plan {
    #[inline]
    pub fn is_rebuilt(&self) -> bool {
        self.loses_vertex && self.failures < 2
    }
}

/// New triangles, and the looks of their corners if there are attributes.
struct Fresh<'a> {
    triangles: List<'a, [u32; 3]>,
    looks: List<'a, [Look; 3]>,
}

/// Whether anything changed. If so, the adjacency is out of date.
pub(super) fn rebuild(
    surface: &mut Surface<'_>,
    regions: &Regions<'_>,
    chains: &mut Chains<'_>,
    arena: &mut Arena<'_>,
) -> Result<bool> {
    let plans = arena.filled(regions.all.len(), Plan::default())?;
    for _ in 0..ROUNDS {
        let replaced = mark_losses(surface, regions, chains, plans);
        if replaced == 0 {
            break;
        }
        let scratch = &mut arena.scope();
        let mut failed = scratch.list(plans.iter().filter(|plan| plan.is_rebuilt()).count())?;
        let mut fresh = Fresh::new(replaced, surface.faces.has_looks(), scratch)?;
        for (region, plan) in plans.iter_mut().enumerate().filter(|(_, plan)| plan.is_rebuilt()) {
            let start = fresh.triangles.len() as u32;
            if !fresh.fill(surface, regions, chains, region, &mut scratch.scope())? {
                failed.push(region as u32);
            }
            plan.fresh = [start, fresh.triangles.len() as u32];
        }
        if failed.is_empty() {
            doubles::blame(surface, regions, plans, &fresh.triangles, &mut failed, scratch)?;
        }
        if failed.is_empty() {
            report(surface, regions, chains, plans);
            replace(surface, regions, plans, &fresh);
            return Ok(true);
        }
        for &region in failed.iter() {
            plans[region as usize].failures += 1;
            regions
                .border(region as usize)
                .iter()
                .for_each(|&side| chains.keep(surface.start(side)));
        }
    }
    Ok(false)
}

pub(super) fn layout(
    vertices: usize,
    triangles: usize,
    has_looks: bool,
    arena: &mut Arena<'_>,
) -> Result<()> {
    arena.list::<(Plan, u32)>(triangles / 2)?;
    Fresh::new(triangles, has_looks, arena)?;
    doubles::layout(vertices, triangles, &mut arena.scope())?;
    let sides = triangles.saturating_add(2);
    Outline::new(sides, arena)?;
    arena.skip(fill_boundary_scratch(sides, sides))
}

/// Marks the regions that lose a vertex, and counts the triangles of those to be rebuilt.
fn mark_losses(
    surface: &Surface<'_>,
    regions: &Regions<'_>,
    chains: &Chains<'_>,
    plans: &mut [Plan],
) -> usize {
    plans.iter_mut().for_each(|plan| plan.loses_vertex = false);
    for (corners, &label) in surface.faces.triangles.iter().zip(regions.labels) {
        if let Some(plan) = plans.get_mut(label as usize).filter(|plan| !plan.loses_vertex) {
            plan.loses_vertex = !corners.iter().all(|&corner| chains.is_kept(corner));
        }
    }
    let rebuilt = plans.iter().zip(regions.all).filter(|(plan, _)| plan.is_rebuilt());
    rebuilt.map(|(_, region)| region.triangles as usize).sum()
}

/// What is left of a region's border, laid flat.
struct Outline<'a> {
    /// A side of the region that starts at each point.
    sides: List<'a, u32>,
    points: List<'a, DVec2>,
    edges: List<'a, [u32; 2]>,
}

impl<'a> Outline<'a> {
    fn new(edges: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self {
            sides: arena.list(edges)?,
            points: arena.list(edges)?,
            edges: arena.list(edges)?,
        })
    }

    fn of(
        surface: &Surface<'_>,
        chains: &mut Chains<'_>,
        border: &[u32],
        normal: DVec3,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let count = border.iter().filter(|&&side| chains.is_kept(surface.start(side))).count();
        let (mut outline, projection) = (Self::new(count, arena)?, Projection::along(normal));
        for &side in border {
            let ends @ [vertex, _] = surface.ends(side);
            if !chains.is_kept(vertex) {
                continue;
            }
            outline.edges.push([vertex, chains.next_kept(ends)]);
            // A note from another region names no point, or another vertex's.
            let point = chains.note_of(vertex);
            if outline.sides.get(*point as usize).is_none_or(|&at| surface.start(at) != vertex) {
                *point = outline.sides.len() as u32;
                outline.sides.push(side);
                outline.points.push(projection.project(surface.position(vertex)));
            }
        }
        outline.edges.as_flattened_mut().iter_mut().for_each(|end| *end = *chains.note_of(*end));
        Ok(outline)
    }
}

impl<'a> Fresh<'a> {
    fn new(triangles: usize, has_looks: bool, arena: &mut Arena<'a>) -> Result<Self> {
        let looks = arena.list(if has_looks { triangles } else { 0 })?;
        Ok(Self { triangles: arena.list(triangles)?, looks })
    }

    /// Adds the new triangles of `region`, unless they would overlap or turn over.
    fn fill(
        &mut self,
        surface: &Surface<'_>,
        regions: &Regions<'_>,
        chains: &mut Chains<'_>,
        region: usize,
        arena: &mut Arena<'_>,
    ) -> Result<bool> {
        let normal = DVec3::from(regions.all[region].normal.map(f64::from));
        let Outline { sides, points, edges } =
            Outline::of(surface, chains, regions.border(region), normal, arena)?;
        let filled = fill_boundary(&points, &edges, arena)?;
        let vertices = |triangle: &[u32; 3]| triangle.map(|at| surface.start(sides[at as usize]));
        let up = normal / (surface.scale * surface.scale);
        let is_upright = |triangle: &[u32; 3]| match regions.precision {
            // Upright triangles within the same exact border overlap just where the old ones did.
            Precision::Exact => {
                let [a, b, c] = triangle.map(|at| points[at as usize]);
                filled.is_proper || orient2d(a, b, c) > 0.0
            }
            Precision::WithinSlack => {
                let corners = vertices(triangle).map(|vertex| surface.position(vertex));
                filled.is_proper && area_normal(corners).dot(up) > 0.0
            }
        };
        let fits = (1..=regions.all[region].triangles as usize).contains(&filled.triangles.len());
        if !fits || !filled.triangles.iter().all(is_upright) {
            return Ok(false);
        }
        self.triangles.extend(filled.triangles.iter().map(vertices));
        if surface.faces.has_looks() {
            let looks = |triangle: &[u32; 3]| triangle.map(|at| surface.look(sides[at as usize]));
            self.looks.extend(filled.triangles.iter().map(looks));
        }
        Ok(true)
    }
}

fn report(surface: &mut Surface<'_>, regions: &Regions<'_>, chains: &Chains<'_>, plans: &[Plan]) {
    let (mut report, mut thickness) = (surface.report, 0.0f32);
    for (region, plan) in plans.iter().enumerate().filter(|(_, plan)| plan.is_rebuilt()) {
        let border = regions.border(region).iter();
        let lost_sides = border.filter(|&&side| !chains.is_kept(surface.start(side))).count();
        let lost_triangles = regions.all[region].triangles - (plan.fresh[1] - plan.fresh[0]);
        // By Euler's formula, a side takes one triangle with it and an inner vertex two.
        report.inner_vertices += (lost_triangles as usize).saturating_sub(lost_sides) / 2;
        report.rebuilt_regions += 1;
        thickness = thickness.max(regions.all[region].thickness);
    }
    report.border_vertices += chains.offsets().count();
    let share = thickness + chains.offsets().fold(0.0, f32::max);
    report.deviation += report.tolerance * f64::from(share);
    surface.report = report;
}

/// Puts each region's new triangles in the first of its old places, which keeps materials in order.
fn replace(
    surface: &mut Surface<'_>,
    regions: &Regions<'_>,
    plans: &mut [Plan],
    fresh: &Fresh<'_>,
) {
    surface.faces.retain(|faces, triangle| {
        let plan =
            plans.get_mut(regions.labels[triangle] as usize).filter(|plan| plan.is_rebuilt());
        let Some(Plan { fresh: [next, end], .. }) = plan else { return true };
        if next == end {
            return false;
        }
        faces.triangles[triangle] = fresh.triangles[*next as usize];
        if faces.has_looks() {
            faces.looks[triangle] = fresh.looks[*next as usize];
        }
        *next += 1;
        true
    });
}
