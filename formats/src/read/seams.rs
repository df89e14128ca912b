//! Normals and UVs that belong to corners, moved to vertices by splitting those where they differ.

use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::Groups;
use hewn_kernel::{NONE, Result};

/// The copies of a file's vertices. Each vertex has at least one, and they are neighbours.
pub struct Seams<'a> {
    count: usize,
    /// For each copy, the file's vertex and a corner that uses it. It may be empty.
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
    /// Values decide, not their indices: many exporters repeat a normal for every corner. But
    /// corners that `are_twins` are known to look alike.
    pub fn split<const N: usize>(
        vertices: usize,
        corners: &mut [u32],
        are_twins: impl Fn(usize, usize) -> bool,
        look: impl Fn(u32, u32) -> [f64; N],
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let key = |vertex, corner| look(vertex, corner).map(|c| (c + 0.0).to_bits());
        let firsts = arena.mapped(vertices, |vertex| [vertex as u32, NONE])?;
        // The corners that differ from the first at their vertex.
        let mut odd = arena.list(corners.len())?;
        for (&vertex, corner) in corners.iter().zip(0..) {
            let [_, first] = &mut firsts[vertex as usize];
            *first = corner.min(*first);
            if !are_twins(*first as usize, corner as usize)
                && key(vertex, *first) != key(vertex, corner)
            {
                odd.push(corner);
            }
        }
        if odd.is_empty() {
            return Ok(Self { sources: firsts, ..Self::none(vertices) });
        }
        Self::copy(firsts, &odd, corners, key, arena)
    }

    fn copy<K: Ord>(
        firsts: &[[u32; 2]],
        odd: &[u32],
        corners: &mut [u32],
        key: impl Fn(u32, u32) -> K,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let mut sources = arena.list(firsts.len() + odd.len())?;
        let mut first_copies = arena.list(firsts.len())?;
        let (scratch, entries) =
            (&mut arena.scope(), odd.iter().map(|&at| (corners[at as usize], at)));
        let mut odd_at = Groups::new(firsts.len(), odd.len(), entries, scratch)?;
        for &first @ [vertex, _] in firsts {
            first_copies.push(sources.len() as u32);
            sources.push(first);
            let group = odd_at.group_mut(vertex as usize);
            group.sort_unstable_by_key(|&corner| key(vertex, corner));
            for alike in group.chunk_by(|&a, &b| key(vertex, a) == key(vertex, b)) {
                // Inverted, a copy's number is beyond every vertex.
                alike.iter().for_each(|&corner| corners[corner as usize] = !(sources.len() as u32));
                sources.push([vertex, alike[0]]);
            }
        }
        for corner in corners {
            *corner = first_copies.get(*corner as usize).copied().unwrap_or(!*corner);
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
        arena.list::<[u32; 2]>(vertices)?;
        arena.list::<u32>(corners)?;
        arena.list::<[u32; 2]>(vertices.saturating_add(corners))?;
        arena.list::<u32>(vertices)?;
        Groups::<u32>::buffers(vertices, corners, arena).map(drop)
    })
}
