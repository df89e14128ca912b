//! Closing what the exporter left open, and dropping what it wrote twice.

mod cracks;
mod junctions;
mod repeats;
mod rim;

use super::Precision;
use super::appearance::Looks;
use super::surface::Surface;
use crate::memory::Arena;
use crate::{Error, ErrorKind, Result};
use rim::Rim;

pub(super) fn mend<'a>(
    surface: &mut Surface<'a>,
    looks: &Looks<'_>,
    arena: &mut Arena<'a>,
) -> Result<()> {
    // Exact stitches alone are sure to close the gap that a triangle without area leaves.
    if surface.lost_plug && !junctions::stitch(surface, Precision::Exact, arena)? {
        let reason = "the triangles without area hide more T-junctions than there are triangles";
        return Err(Error::new(ErrorKind::TooLarge, reason));
    }
    if surface.adjacency.is_closed_manifold() {
        return Ok(());
    }
    repeats::drop_repeats(surface, looks, arena)?;
    let before = surface.report;
    if surface.report.tolerance > 0.0 {
        cracks::weld_across(surface, arena)?;
    }
    junctions::stitch(surface, Precision::WithinSlack, arena)?;
    if surface.report != before {
        repeats::drop_repeats(surface, looks, arena)?;
    }
    Ok(())
}

pub(super) fn layout(
    vertices: usize,
    triangles: usize,
    values: usize,
    arena: &mut Arena<'_>,
) -> Result<()> {
    repeats::layout(triangles, values, &mut arena.scope())?;
    Rim::layout(vertices, triangles, arena)?;
    cracks::layout(vertices, &mut arena.scope())?;
    junctions::layout(vertices, triangles, arena)
}
