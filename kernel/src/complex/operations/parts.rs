//! The connected parts of a complex.

use crate::complex::Collection::{self, Vertices};
use crate::complex::{Complex, builtin};
use crate::memory::Arena;
use crate::mesh::DisjointSets;
use crate::{Error, ErrorKind, NONE, Result};

impl Complex<'_> {
    /// The complex with [`builtin::PART`] on its vertices and simplices, and the number of parts.
    ///
    /// Simplices of any dimension that share a vertex are in one part, so weld a soup first. A
    /// vertex that none uses is a part too. Parts are numbered in the order of their first
    /// vertices. At worst it takes O(n log n) time.
    pub fn with_parts(&self, arena: &mut Arena<'_>) -> Result<(Self, usize)> {
        self.check_indices(self.size(Vertices))?;
        arena.scope().run(|| self.parts_scratch(), |arena| self.label_parts(arena))
    }

    /// The rows whose [`builtin::PART`] is `part`, as a complex. It takes time linear in the whole.
    pub fn part(&self, part: u32, arena: &mut Arena<'_>) -> Result<Self> {
        self.check_indices(self.size(Vertices))?;
        arena.scope().run(|| self.parts_scratch(), |arena| self.extract_part(part, arena))
    }

    /// An arena size that is enough for [`with_parts`](Self::with_parts) and [`part`](Self::part).
    pub fn parts_scratch(&self) -> usize {
        Arena::measure(|arena| {
            arena.list::<[u32; 2]>(self.size(Vertices))?;
            arena.list::<u32>(self.most_simplices()).map(drop)
        })
    }

    fn label_parts(&self, arena: &mut Arena<'_>) -> Result<(Self, usize)> {
        let mut sets = DisjointSets::new(self.size(Vertices), arena)?;
        for simplex in Collection::SIMPLICES.into_iter().flat_map(|of| self.simplices(of)) {
            simplex[1..].iter().for_each(|&corner| _ = sets.join(simplex[0], corner));
        }
        let ((parts, count), mut labelled) = (sets.into_labels(), self.clone());
        labelled.put(Vertices, builtin::PART, NONE, parts.iter().copied())?;
        for collection in Collection::SIMPLICES.into_iter().filter(|&of| self.size(of) > 0) {
            let labels = self.simplices(collection).map(|simplex| parts[simplex[0] as usize]);
            labelled.put(collection, builtin::PART, NONE, labels)?;
        }
        Ok((labelled, count))
    }

    fn extract_part(&self, part: u32, arena: &mut Arena<'_>) -> Result<Self> {
        let parts =
            self.read::<u32>(Vertices, builtin::PART).map_err(|e| e.about(builtin::PART))?;
        let (places, mut sources) = (arena.filled(parts.len(), NONE)?, arena.list(parts.len())?);
        for vertex in (0..parts.len()).filter(|&vertex| parts[vertex] == part) {
            places[vertex] = sources.len() as u32;
            sources.push(vertex as u32);
        }
        if sources.is_empty() {
            return Err(Error::new(ErrorKind::IndexOutOfRange, "has no vertex").about("part"));
        }
        let is_within = |simplex: &[u32]| simplex.iter().all(|&at| places[at as usize] != NONE);
        let mut extracted = self.clone();
        extracted.retain_simplices(is_within, arena)?;
        extracted.select_vertices(&sources, places)?;
        Ok(extracted)
    }
}
