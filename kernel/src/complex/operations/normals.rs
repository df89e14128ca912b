//! Giving a complex vertex normals.

use super::equal;
use crate::complex::Collection::{Triangles, Vertices};
use crate::complex::{Complex, builtin};
use crate::memory::{Arena, Buffer, List};
use crate::view::{Indices, Mesh, Scalar};
use crate::{NONE, Result, mesh};

impl Complex<'_> {
    /// The complex with the normals of [`mesh::vertex_normals`] in [`builtin::NORMAL`], in the
    /// precision of its positions. They are smooth across seams, and in a soup.
    ///
    /// The vertices keep their numbers, and the copies that creases need follow them. At worst it
    /// takes O(n log n) time.
    pub fn with_normals(&self, crease_radians: f64, arena: &mut Arena<'_>) -> Result<Self> {
        arena.scope().run(|| self.normals_scratch(), |arena| self.shade(crease_radians, arena))
    }

    /// An arena size that is enough for [`with_normals`](Self::with_normals).
    pub fn normals_scratch(&self) -> usize {
        let (vertices, triangles) = (self.size(Vertices), self.size(Triangles));
        Arena::measure(|arena| {
            arena.list::<[u32; 3]>(triangles)?;
            arena.scope().skip(mesh::weld_scratch(vertices).saturating_add(4 * vertices + 4))?;
            arena.skip(mesh::vertex_normals_scratch(vertices, triangles))?;
            arena.list::<[u32; 2]>(vertices + 3 * triangles)?;
            arena.list::<u32>(3 * triangles)?;
            equal::layout(3 * triangles, arena).map(drop)
        })
    }

    fn shade(&self, crease_radians: f64, arena: &mut Arena<'_>) -> Result<Self> {
        self.check_indices(self.size(Vertices))?;
        let seamless = Mesh::new(self.positions(), Indices::new(self.without_seams(arena)?))?;
        let shading = mesh::vertex_normals(&seamless, crease_radians, arena)?;
        let mut shaded = self.clone();
        if shaded.find(Vertices, builtin::NORMAL).is_ok() {
            shaded.destroy(Vertices, builtin::NORMAL)?;
        }
        let of_vertex = shaded.split_vertices(shading.triangles.as_flattened(), arena)?;
        let normals =
            of_vertex.iter().map(|&at| *shading.normals.get(at as usize).unwrap_or(&[0.0; 3]));
        match self.positions().scalar() {
            Scalar::F64 => shaded.put(Vertices, builtin::NORMAL, [0.0; 3], normals)?,
            Scalar::F32 => shaded.put(
                Vertices,
                builtin::NORMAL,
                [0.0; 3],
                normals.map(|n| n.map(|c| c as f32)),
            )?,
        }
        Ok(shaded)
    }

    /// The triangles, on the first vertex in each place.
    fn without_seams<'a>(&self, arena: &mut Arena<'a>) -> Result<&'a [[u32; 3]]> {
        let mut triangles = arena.list(self.size(Triangles))?;
        let arena = &mut arena.scope();
        let welded = mesh::weld(self.positions(), 0.0, arena)?;
        let mut firsts = arena.list(welded.count)?;
        firsts.extend(welded.sources());
        let first = |vertex: u32| firsts[welded.remap[vertex as usize] as usize];
        triangles.extend(self.topology::<3>().iter().map(|triangle| triangle.map(first)));
        Ok(triangles.into_slice())
    }

    /// Copies vertices until the corners at each have one key, and gives each vertex's key.
    fn split_vertices<'a>(&mut self, keys: &[u32], arena: &mut Arena<'a>) -> Result<List<'a, u32>> {
        let (corners, vertices) = (self.topology::<3>().as_flattened(), self.size(Vertices));
        let (mut sources, mut of_vertex) =
            (arena.list(vertices + corners.len())?, arena.list(vertices + corners.len())?);
        sources.extend(0..vertices as u32);
        of_vertex.extend(core::iter::repeat_n(NONE, vertices));
        let mut displaced = arena.list(corners.len())?;
        for (corner, (&vertex, &key)) in corners.iter().zip(keys).enumerate() {
            match &mut of_vertex[vertex as usize] {
                own @ &mut NONE => *own = key,
                own if *own == key => {}
                _ => displaced.push(corner as u32),
            }
        }
        if displaced.is_empty() {
            return Ok(of_vertex);
        }
        let pair = |at: usize| [corners, keys].map(|of| of[displaced[at] as usize]);
        let firsts =
            arena.mapped(displaced.len(), |at| pair(at).into_iter().fold(0, equal::mix))?;
        equal::first_equal(firsts, |a, b| pair(a) == pair(b), arena)?;
        let mut split = Buffer::from_slice(self.pool(), corners)?;
        let moved = split.make_mut()?;
        for (at, &first) in firsts.iter().enumerate() {
            let mut vertex = moved[displaced[first as usize] as usize];
            if first as usize == at {
                let [source, key] = pair(at);
                vertex = sources.len() as u32;
                sources.push(source);
                of_vertex.push(key);
            }
            moved[displaced[at] as usize] = vertex;
        }
        self.set_protected(Triangles, split.into_bytes())?;
        self.select(Vertices, &sources)?;
        self.unmark_points(|vertex| vertex >= vertices)?;
        Ok(of_vertex)
    }
}
