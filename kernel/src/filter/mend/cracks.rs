//! Welding the vertices that face each other across a crack.

use super::Rim;
use crate::filter::Precision;
use crate::filter::surface::Surface;
use crate::memory::Arena;
use crate::{NONE, Result};

/// Merges each vertex of an open edge into the first such vertex that it can reach.
pub(super) fn weld_across(surface: &mut Surface<'_>, arena: &mut Arena<'_>) -> Result<()> {
    let scratch = &mut arena.scope();
    let Some(rim) = Rim::find(surface, Precision::WithinSlack, scratch)? else { return Ok(()) };
    let targets = scratch.filled(surface.vertices.len(), NONE)?;
    let (mut merged, mut furthest) = (0, 0.0f64);
    for &kept in rim.vertices {
        if targets[kept as usize] != NONE {
            continue;
        }
        targets[kept as usize] = kept;
        let reach = rim.reaches[kept as usize];
        rim.near([surface.position(kept); 2], reach, |other| {
            let gap = surface.step(kept, other).length();
            if targets[other as usize] == NONE && gap <= reach.min(rim.reaches[other as usize]) {
                targets[other as usize] = kept;
                surface.leave_slack(kept, surface.vertices[other as usize].slack - gap);
                (merged, furthest) = (merged + 1, furthest.max(gap));
            }
        })?;
    }
    if merged == 0 {
        return Ok(());
    }
    for corner in surface.faces.triangles.as_flattened_mut() {
        // A vertex only ever merges into a lower one.
        *corner = targets[*corner as usize].min(*corner);
    }
    surface.report.welded_vertices += merged;
    surface.report.deviation += furthest;
    surface.link(arena)
}

pub(super) fn layout(vertices: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<u32>(vertices).map(drop)
}
