//! The inside of a large region, where most of the time would go and nothing has to be decided.

use super::seeds::UNCLAIMED;
use super::slab::Slab;
use crate::filter::surface::Surface;
use crate::memory::List;
use crate::mesh::{next_side, previous_side};

/// Spreads from the `members` from `next` on, for as long as each neighbour has `label` already or
/// plainly belongs in `slab`. It returns the first member that needs more thought.
#[inline(never)]
pub(super) fn flood(
    surface: &Surface<'_>,
    (slab, label): (&Slab, u32),
    labels: &mut [u32],
    members: &mut List<'_, u32>,
    mut next: usize,
) -> usize {
    let (vertices, triangles) = (&*surface.vertices, &surface.faces.triangles[..labels.len()]);
    while let Some(&entry) = members.get(next) {
        let (left, right) = (next_side(entry), previous_side(entry));
        let [a, b, c] = [surface.start(entry), surface.start(left), surface.start(right)];
        for (side, from, to) in [(left, b, c), (right, c, a)] {
            let Some(twin) = surface.adjacency.twin(side) else { return next };
            let other = twin as usize / 3;
            if labels[other] == label {
                continue;
            }
            let [p, q, r] = triangles[other];
            let apex = &vertices[(p ^ q ^ r ^ from ^ to) as usize];
            let corners = [surface.position(to), surface.position(from), apex.position];
            if labels[other] < UNCLAIMED || !slab.holds(apex) || !slab.is_upright(corners) {
                return next;
            }
            labels[other] = label;
            members.push(twin);
        }
        next += 1;
    }
    next
}
