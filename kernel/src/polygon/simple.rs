//! Triangles and quadrilaterals, for which setting up a sweep would be most of the work.

use crate::math::predicates::{incircle, orient2d};
use crate::memory::List;
use glam::DVec2;

/// Fills a single loop of 3 or 4 `edges`, if they come in order and are valid and anticlockwise.
#[inline(always)]
pub(super) fn fill(
    triangles: &mut List<'_, [u32; 3]>,
    points: &[DVec2],
    edges: &[[u32; 2]],
) -> bool {
    if edges.len() > 4 || edges.iter().any(|edge| edge[0] as usize >= points.len()) {
        return false;
    }
    let at = |vertex: u32| points[vertex as usize];
    let is_left = |[a, b, c]: [u32; 3]| orient2d(at(a), at(b), at(c)) > 0.0;
    match *edges {
        [[a, _], [b, _], [c, _]] if *edges == [[a, b], [b, c], [c, a]] && is_left([a, b, c]) => {
            triangles.push([a, b, c]);
        }
        [[a, _], [b, _], [c, _], [d, _]] if *edges == [[a, b], [b, c], [c, d], [d, a]] => {
            let (first, second) = ([[a, b, c], [a, c, d]], [[b, c, d], [b, d, a]]);
            let halves = match [
                is_left(first[0]) & is_left(first[1]),
                is_left(second[0]) & is_left(second[1]),
            ] {
                [false, false] => return false,
                [true, true] if incircle(at(a), at(b), at(c), at(d)) > 0.0 => second,
                [true, _] => first,
                [false, true] => second,
            };
            halves.into_iter().for_each(|half| triangles.push(half));
        }
        _ => return false,
    }
    true
}
