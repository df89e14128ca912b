//! Dropping triangles that repeat another, where that opens nothing.

use crate::Result;
use crate::filter::appearance::Looks;
use crate::filter::surface::Surface;
use crate::memory::Arena;
use crate::mesh::{DisjointSets, next_side, previous_side};

/// Two solids that overlap can share a face, and each needs its own copy. So the copies that meet
/// at edges go together, and only if none of their edges is left more open.
pub(super) fn drop_repeats(
    surface: &mut Surface<'_>,
    looks: &Looks<'_>,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let scratch = &mut arena.scope();
    let count = surface.faces.triangles.len();
    let is_copy = scratch.filled(count, false)?;
    if !mark_copies(surface, looks, is_copy, &mut scratch.scope())? {
        return Ok(());
    }
    let mut patches = DisjointSets::new(count, scratch)?;
    let is_needed = scratch.filled(count, false)?;
    let adjacency = &surface.adjacency;
    for edge in adjacency.sides_without_twins().filter(|&side| adjacency.is_last_on_edge(side)) {
        let copies = adjacency.sides_on_edge(edge).filter(|&side| is_copy[side as usize / 3]);
        let Some(first) = copies.clone().next() else { continue };
        let before = adjacency.balance(&surface.faces.triangles, edge);
        let mut after = before;
        for side in copies {
            patches.join(first / 3, side / 3);
            after -= if surface.start(side) == surface.start(edge) { 1 } else { -1 };
        }
        is_needed[first as usize / 3] |= after.abs() > before.abs();
    }
    for triangle in 0..count {
        is_needed[patches.root(triangle as u32) as usize] |= is_needed[triangle];
    }
    surface.faces.retain(|_, at| !is_copy[at] || is_needed[patches.root(at as u32) as usize]);
    surface.report.repeated_triangles += count - surface.faces.triangles.len();
    surface.link(arena)
}

pub(super) fn layout(triangles: usize, values: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<[bool; 2]>(triangles)?;
    DisjointSets::new(triangles, arena)?;
    arena.list::<[f64; 2]>(values).map(drop)
}

/// Marks each triangle that has the corners, winding and appearance of an earlier one.
fn mark_copies(
    surface: &Surface<'_>,
    looks: &Looks<'_>,
    is_copy: &mut [bool],
    arena: &mut Arena<'_>,
) -> Result<bool> {
    let Surface { adjacency, faces, .. } = surface;
    let turn = |side: u32| [side, next_side(side), previous_side(side)];
    let key = |side: u32| turn(side).map(|side| surface.start(side));
    let is_crowded = |side| adjacency.twin(side).is_none() && adjacency.next_on_edge(side) != side;
    // A triangle goes by the side from its lowest vertex.
    let mut suspects = adjacency.sides_without_twins().filter(|&side| {
        let [a, b, c] = key(side);
        a < b.min(c) && turn(side).into_iter().all(is_crowded)
    });
    let room = arena.zeroed(2 * looks.width())?;
    let suspects = arena.gather(|list| suspects.try_for_each(|side| list.try_push(side)))?;
    suspects.sort_unstable_by_key(|&side| (key(side), side));
    let mut found = false;
    for twins in suspects.chunk_by(|&a, &b| key(a) == key(b)) {
        for &side in &twins[1..] {
            let is_alike = |(a, b): (u32, u32)| {
                let position = surface.position(surface.start(a));
                looks.are_alike([surface.look(a), surface.look(b)], position, room)
            };
            let is_same = looks
                .share_label(|| [twins[0], side].map(|s| faces.sources[s as usize / 3]))
                && (!faces.has_looks() || turn(twins[0]).into_iter().zip(turn(side)).all(is_alike));
            is_copy[side as usize / 3] = is_same;
            found |= is_same;
        }
    }
    Ok(found)
}
