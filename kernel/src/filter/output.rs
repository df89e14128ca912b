//! Numbering the vertices of the result: one for each fan of triangles and each look within it.

use super::appearance::Looks;
use super::surface::Surface;
use super::{Blend, Report};
use crate::memory::Arena;
use crate::mesh::{DisjointSets, next_side};
use crate::{NONE, Result};

/// How many of a fan's latest looks a corner is compared with. It keeps the tip of a cone linear.
const LOOKS_COMPARED: usize = 16;
/// The largest fan that is searched for an edge that it has twice.
const LARGEST_TANGLE: usize = 256;

/// A filtered mesh, as a map to the input.
#[derive(Debug)]
pub struct Filtered<'a> {
    /// The input vertex that each vertex is, in the order of first use.
    pub vertex_sources: &'a mut [u32],
    /// Indices into [`vertex_sources`](Self::vertex_sources).
    pub triangles: &'a mut [[u32; 3]],
    /// For each triangle, an input triangle that it is, is part of, or shares a flat region with.
    pub triangle_sources: &'a mut [u32],
    /// The vertices whose attributes are not their source's, in order.
    pub blends: &'a mut [Blend],
    /// What each stage did.
    pub report: Report,
}

pub(super) fn number_vertices<'a>(
    mut surface: Surface<'a>,
    looks: &Looks<'_>,
    arena: &mut Arena<'a>,
) -> Result<Filtered<'a>> {
    if surface.is_crowded.contains(&true) {
        untangle(&mut surface);
    }
    let (corners, mut count) = fans(&surface, arena)?.into_labels();
    if surface.faces.has_looks() {
        count = split_at_seams(&surface, looks, corners, count, &mut arena.scope())?;
    }
    let mut sources = arena.list(count)?;
    let blends = arena.gather(|blends| {
        for (&vertex, side) in corners.iter().zip(0..) {
            if vertex as usize == sources.len() {
                let (source, mix) = source_of(&surface, looks, side);
                sources.push(source);
                if let Some((corners, weights)) = mix {
                    blends.try_push(Blend { vertex, corners, weights })?;
                }
            }
        }
        Ok(())
    })?;
    let Report { deviation, tolerance, .. } = surface.report;
    Ok(Filtered {
        vertex_sources: sources.into_slice(),
        triangles: corners.as_chunks_mut().0,
        triangle_sources: surface.faces.sources.into_slice(),
        blends,
        // The stages' worst places are added up, though each place is within its own slack.
        report: Report { deviation: deviation.min(tolerance), ..surface.report },
    })
}

pub(super) fn layout(triangles: usize, values: usize, arena: &mut Arena<'_>) -> Result<()> {
    let corners = triangles.saturating_mul(3);
    arena.list::<[u32; 2]>(corners)?;
    arena.list::<[f64; 2]>(values)?;
    // Blends take more than the lists of `split_at_seams`.
    arena.list::<Blend>(if values > 0 { corners } else { 1 }).map(drop)
}

/// Where a solid touches itself along an edge, and is joined at both ends of it, the two pairs of
/// sides would get the same vertices. Pairing them the other way parts the fans.
fn untangle(surface: &mut Surface<'_>) {
    for side in 0..surface.adjacency.side_count() {
        let [from, to] = surface.ends(side);
        if !surface.is_crowded[from as usize] || !surface.is_crowded[to as usize] {
            continue;
        }
        let adjacency = &surface.adjacency;
        let rest_of_fan = |first: u32| {
            let next =
                move |&side: &u32| adjacency.twin(side).map(next_side).filter(|&s| s != first);
            core::iter::successors(Some(first), next).skip(1).take(LARGEST_TANGLE)
        };
        let tangle =
            rest_of_fan(side).filter(|&other| surface.ends(other)[1] == to).find_map(|other| {
                let twins = (adjacency.twin(side)?, adjacency.twin(other)?);
                rest_of_fan(twins.0).any(|side| side == twins.1).then_some((other, twins))
            });
        if let Some((other, twins)) = tangle {
            surface.adjacency.pair(side, twins.1);
            surface.adjacency.pair(other, twins.0);
        }
    }
}

/// The corners, joined across edges. Solids that only touch share no fan.
fn fans<'a>(surface: &Surface<'_>, arena: &mut Arena<'a>) -> Result<DisjointSets<'a>> {
    let adjacency = &surface.adjacency;
    let mut fans = adjacency.fans(arena)?;
    for side in adjacency.sides_without_twins() {
        let other = adjacency.next_on_edge(side);
        let mut ends = [other, next_side(other)];
        if surface.start(other) != surface.start(side) {
            ends.reverse();
        }
        fans.join(side, ends[0]);
        fans.join(next_side(side), ends[1]);
    }
    Ok(fans)
}

/// Turns the fan of each of `corners` into its vertex, and returns the number of vertices.
fn split_at_seams(
    surface: &Surface<'_>,
    looks: &Looks<'_>,
    corners: &mut [u32],
    fans: usize,
    arena: &mut Arena<'_>,
) -> Result<usize> {
    // The corners that began a vertex form a list for each fan, from the latest back.
    let (latest, earlier) = (arena.filled(fans, NONE)?, arena.filled(corners.len(), NONE)?);
    let room = arena.zeroed(2 * looks.width())?;
    let mut count = 0;
    for corner in 0..corners.len() as u32 {
        let latest = &mut latest[corners[corner as usize] as usize];
        let position = surface.position(surface.start(corner));
        let firsts =
            core::iter::successors(Some(*latest), |&first| earlier.get(first as usize).copied());
        let alike =
            (firsts.take_while(|&first| first != NONE).take(LOOKS_COMPARED)).find(|&first| {
                looks.are_alike([first, corner].map(|c| surface.look(c)), position, room)
            });
        corners[corner as usize] = alike.map_or(count, |first| corners[first as usize]);
        if alike.is_none() {
            earlier[corner as usize] = core::mem::replace(latest, corner);
            count += 1;
        }
    }
    Ok(count as usize)
}

/// Three input vertices and their weights.
type Mix = ([u32; 3], [f64; 3]);

/// The input vertex at the start of `side`, and the mix of attributes there if they are not its own.
#[inline]
fn source_of(surface: &Surface<'_>, looks: &Looks<'_>, side: u32) -> (u32, Option<Mix>) {
    let vertex = surface.start(side);
    let point = surface.points[vertex as usize];
    if !surface.faces.has_looks() {
        return (point, None);
    }
    let (look, position) = (surface.look(side), surface.position(vertex));
    match look.vertex().filter(|&own| looks.mesh.positions().vec3(own as usize) == position) {
        Some(own) => (own, None),
        None => (point, Some(looks.mix(look, position))),
    }
}
