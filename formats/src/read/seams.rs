//! Normals and UVs that belong to corners, moved to vertices by splitting those where they differ.

use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::Groups;
use hewn_kernel::{NONE, Result};

/// The copies of a file's vertices. Each vertex has at least one, and they are neighbours.
pub struct Seams<'a> {
    count: usize,
    /// For each copy, the file's vertex and a corner that uses it. Empty if nothing was split.
    sources: &'a [[u32; 2]],
    first_copies: &'a [u32],
}

impl<'a> Seams<'a> {
    /// The file's own vertices.
    pub fn none(vertices: usize) -> Self {
        Self { count: vertices, sources: &[], first_copies: &[] }
    }

    /// Gives a vertex a copy for each `look(vertex, corner)`, and points `corners` at the copies.
    ///
    /// Values decide, not their indices: many exporters repeat a normal for every corner.
    pub fn split<const N: usize>(
        vertices: usize,
        corners: &mut [u32],
        look: impl Fn(u32, u32) -> [f64; N],
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let mut sources = arena.list(vertices + corners.len())?;
        let mut first_copies = arena.list(vertices)?;
        let entries = corners.iter().copied().zip(0..);
        let mut scratch = arena.scope();
        let mut corners_at = Groups::new(vertices, corners.len(), entries, &mut scratch)?;
        for vertex in 0..vertices as u32 {
            let key = |corner: u32| look(vertex, corner).map(|c| (c + 0.0).to_bits());
            let group = corners_at.group_mut(vertex as usize);
            first_copies.push(sources.len() as u32);
            let Some(&first) = group.first() else {
                sources.push([vertex, NONE]);
                continue;
            };
            let first_key = key(first);
            let is_seam = group[1..].iter().any(|&corner| key(corner) != first_key);
            if is_seam {
                group.sort_unstable_by_key(|&corner| key(corner));
            }
            for alike in group.chunk_by(|&a, &b| !is_seam || key(a) == key(b)) {
                alike.iter().for_each(|&corner| corners[corner as usize] = sources.len() as u32);
                sources.push([vertex, alike[0]]);
            }
        }
        let (sources, first_copies) = (sources.into_slice(), first_copies.into_slice());
        Ok(Self { count: sources.len(), sources, first_copies })
    }

    /// For each copy, the file's vertex and a corner that uses it, or [`NONE`].
    pub fn sources(&self) -> impl ExactSizeIterator<Item = [u32; 2]> + Clone {
        (0..self.count).map(|copy| self.source(copy))
    }

    #[inline]
    pub fn source(&self, copy: usize) -> [u32; 2] {
        self.sources.get(copy).copied().unwrap_or([copy as u32, NONE])
    }

    /// The copy that stands for `vertex` in lines and points.
    pub fn first_copy(&self, vertex: u32) -> u32 {
        self.first_copies.get(vertex as usize).copied().unwrap_or(vertex)
    }
}

/// An arena size that is enough for [`Seams::split`].
pub fn scratch(vertices: usize, corners: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<[u32; 2]>(vertices.saturating_add(corners))?;
        arena.list::<u32>(vertices)?;
        Groups::<u32>::buffers(vertices, corners, arena).map(drop)
    })
}
