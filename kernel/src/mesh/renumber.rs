//! Numbers afresh the vertices that some triangles use.

use crate::NONE;
use crate::memory::List;

/// Appends the vertices in use to `sources`, in ascending order, and makes `triangles` index that
/// list. `spare` has an entry for every vertex.
pub(super) fn renumber(triangles: &mut [[u32; 3]], spare: &mut [u32], sources: &mut List<'_, u32>) {
    spare.fill(NONE);
    triangles.as_flattened().iter().for_each(|&vertex| spare[vertex as usize] = 0);
    for (vertex, number) in spare.iter_mut().enumerate().filter(|(_, number)| **number != NONE) {
        *number = sources.len() as u32;
        sources.push(vertex as u32);
    }
    triangles.as_flattened_mut().iter_mut().for_each(|vertex| *vertex = spare[*vertex as usize]);
}
