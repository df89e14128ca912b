//! Numbering the vertices of each piece, and packing the pieces so that they outlive the scratch.

use super::chunk::Chunk;
use super::fill::{Corner, Skin};
use crate::fracture::{Neighbour, Piece, Solid, Source};
use crate::math::{Point, Vector, area_normal};
use crate::memory::{Arena, List};
use crate::mesh::{DisjointSets, Groups, MassProperties, mass_properties, side_ends};
use crate::view::{Coords, Indices, TriangleMesh};
use crate::{NONE, Result};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use glam::DMat3;

/// The lists of a cell's pieces, as bytes, in the order of [`pack`].
const LISTS: usize = 7;

/// How much of each list a piece has.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Counts {
    vertices: u32,
    outer_vertices: u32,
    triangles: u32,
    outer_triangles: u32,
    neighbours: u32,
}

#[derive(Clone, Copy)]
struct Vertex {
    corner: u32,
    /// The solid's vertices that it lies between, or [`NONE`] if it lies on no edge of the solid.
    between: [u32; 2],
    /// The vertex before it at its point, or [`NONE`].
    earlier: u32,
}

struct Numbering<'n, 'a> {
    chunk: &'n Chunk<'n, 'n>,
    skin: &'n Skin<'n>,
    vertices: List<'a, Vertex>,
    of_corner: &'a mut [u32],
    latest_at_point: &'a mut [u32],
}

pub(super) fn pack<'a>(
    chunk: &Chunk<'_, '_>,
    skin: &Skin<'_>,
    islands: &Groups<'_>,
    arena: &mut Arena<'a>,
) -> Result<[&'a [u8]; LISTS]> {
    let mut numbering = Numbering {
        chunk,
        skin,
        vertices: arena.list(skin.corners.len())?,
        of_corner: arena.filled(skin.corners.len(), NONE)?,
        latest_at_point: arena.filled(chunk.points.len(), NONE)?,
    };
    let face = |triangle: u32| skin.corners[skin.triangles[triangle as usize][0] as usize].face;
    let counts = arena.zeroed::<Counts>(islands.iter().len())?;
    let mut triangles = arena.list(islands.items().len())?;
    for (counts, island) in counts.iter_mut().zip(islands.iter()) {
        let outer = island.partition_point(|&triangle| chunk.cut_of(face(triangle)).is_none());
        let first = numbering.vertices.len() as u32;
        counts.outer_vertices = numbering.add(&island[..outer], first, &mut triangles);
        counts.vertices = numbering.add(&island[outer..], first, &mut triangles);
        (counts.triangles, counts.outer_triangles) = (island.len() as u32, outer as u32);
    }
    let triangle_sources = arena.mapped(triangles.len(), |at| {
        let (solid, face) = (chunk.solid, face(islands.items()[at]));
        let own = || solid.sources.triangles[solid.faces.triangles(face)[0] as usize];
        chunk.cut_of(face).map_or_else(own, |_| NONE)
    })?;
    let [positions, normals, sources] = numbering.describe(arena)?;
    let neighbours = neighbours(chunk, skin, islands, counts, arena)?;
    Ok([
        cast_slice(counts),
        cast_slice(triangles.into_slice()),
        cast_slice(triangle_sources),
        positions,
        normals,
        sources,
        cast_slice(neighbours),
    ])
}

impl Numbering<'_, '_> {
    /// Adds triangles to the piece whose vertices start at `first`, and counts its vertices.
    fn add(&mut self, triangles: &[u32], first: u32, list: &mut List<'_, [u32; 3]>) -> u32 {
        for &triangle in triangles {
            let [a, b, c] = self.skin.triangles[triangle as usize];
            list.push([self.vertex(a) - first, self.vertex(b) - first, self.vertex(c) - first]);
        }
        self.vertices.len() as u32 - first
    }

    /// The vertex of `corner`. Corners at a point share one if they have the same source.
    #[inline(always)]
    fn vertex(&mut self, corner: u32) -> u32 {
        if self.of_corner[corner as usize] == NONE {
            self.of_corner[corner as usize] = self.find_or_add(corner);
        }
        self.of_corner[corner as usize]
    }

    #[inline]
    fn find_or_add(&mut self, corner: u32) -> u32 {
        /// Looking back no further keeps the tip of a cone linear.
        const COMPARED: usize = 16;
        let Corner { point, side, .. } = self.skin.corners[corner as usize];
        let (between, latest) =
            (self.between(point, side), &mut self.latest_at_point[point as usize]);
        if side != NONE && !self.chunk.solid.options.flat {
            let mut index = *latest;
            for _ in 0..COMPARED {
                match self.vertices.get(index as usize) {
                    Some(vertex) if vertex.between == between => return index,
                    Some(vertex) => index = vertex.earlier,
                    None => break,
                }
            }
        }
        self.vertices.push(Vertex { corner, between, earlier: *latest });
        *latest = self.vertices.len() as u32 - 1;
        *latest
    }

    #[inline(always)]
    fn between(&self, point: u32, side: u32) -> [u32; 2] {
        if side == NONE {
            return [NONE; 2];
        }
        let (surface, position) = (&self.chunk.solid.surface, self.chunk.points[point as usize]);
        let [a, b] = side_ends(surface.triangles, side);
        let is_at = |vertex: u32| surface.positions[vertex as usize] == position;
        if is_at(a) {
            [a; 2]
        } else if is_at(b) {
            [b; 2]
        } else {
            [a.min(b), a.max(b)]
        }
    }

    /// The positions, normals and sources of the vertices.
    fn describe<'a>(&self, arena: &mut Arena<'a>) -> Result<[&'a [u8]; 3]> {
        let (chunk, count) = (self.chunk, self.vertices.len());
        let (mut positions, mut normals) = (arena.list(count)?, arena.list(count)?);
        let (mut sources, mut normal) = (arena.list(count)?, (NONE, [0.0f32; 3]));
        for vertex in self.vertices.iter() {
            let Corner { point, face, side } = self.skin.corners[vertex.corner as usize];
            let position = chunk.points[point as usize];
            if normal.0 != face {
                let unit = Vector(chunk.normal(face)).try_normalize().unwrap_or(Vector::Z);
                normal = (face, (unit.0 + 0.0).as_vec3().to_array());
            }
            positions.push(position);
            normals.push(normal.1);
            sources.push(match chunk.cut_of(face) {
                Some(_) => Source::NONE,
                None if side == NONE => chunk.solid.source_within(face, position)?,
                None => chunk.solid.source_between(vertex.between, position),
            });
        }
        let (positions, normals) = (positions.into_slice(), normals.into_slice());
        Ok([cast_slice(positions), cast_slice(normals), cast_slice(sources.into_slice())])
    }
}

/// One neighbour for each connected patch of a cap.
fn neighbours<'a>(
    chunk: &Chunk<'_, '_>,
    skin: &Skin<'_>,
    islands: &Groups<'_>,
    counts: &mut [Counts],
    arena: &mut Arena<'a>,
) -> Result<&'a [Neighbour]> {
    let first = skin.corners.partition_point(|corner| chunk.cut_of(corner.face).is_none()) as u32;
    let mut sets = DisjointSets::new(skin.corners.len() - first as usize, arena)?;
    for &[a, b, c] in skin.triangles.iter().rev().take_while(|triangle| triangle[0] >= first) {
        sets.join(a - first, b - first);
        sets.join(a - first, c - first);
    }
    let (patches, count) = sets.into_labels();
    let (slots, mut found) = (arena.filled(count, NONE)?, arena.list::<Neighbour>(count)?);
    for (counts, island) in counts.iter_mut().zip(islands.iter()) {
        let start = found.len();
        for &triangle in &island[counts.outer_triangles as usize..] {
            let corners = skin.triangles[triangle as usize];
            let Some(cut) = chunk.cut_of(skin.corners[corners[0] as usize].face) else { continue };
            let slot = &mut slots[patches[(corners[0] - first) as usize] as usize];
            let [a, b, c] =
                corners.map(|at| chunk.points[skin.corners[at as usize].point as usize]);
            if *slot == NONE {
                *slot = found.len() as u32;
                found.push(Neighbour { cell: cut.cell, piece: NONE, area: 0.0, centre: Point(a) });
            }
            let (patch, area) =
                (&mut found[*slot as usize], area_normal([a, b, c]).dot(cut.plane.normal));
            if area > 0.0 {
                patch.area += area / 2.0;
                patch.centre.0 +=
                    ((a + b + c) * (1.0 / 3.0) - patch.centre.0) * (area / 2.0 / patch.area);
            }
        }
        counts.neighbours = (found.len() - start) as u32;
    }
    Ok(found.into_slice())
}

/// Adds the pieces that [`pack`] made.
pub(super) fn unpack<'a>(
    pieces: &mut List<'a, Piece<'a>>,
    packed: [&'a mut [u8]; LISTS],
    (solid, cell): (&Solid<'_>, u32),
    arena: &mut Arena<'a>,
) -> Result<()> {
    fn take<'a, T: Pod>(bytes: &mut &'a [u8], count: u32) -> &'a [T] {
        cast_slice(bytes.split_off(..count as usize * size_of::<T>()).expect("it was counted"))
    }
    let [counts, lists @ ..] = packed;
    let counts: &[Counts] = cast_slice_mut(counts);
    let [triangles, triangle_sources, positions, normals, sources, neighbours] =
        &mut lists.map(|list| &*list);
    arena.grow(pieces, counts.len())?;
    for counts in counts {
        let (positions, triangles) =
            (take(positions, counts.vertices), take(triangles, counts.triangles));
        let mesh = TriangleMesh::new(Coords::new(positions), Indices::new(triangles))?;
        let bounds = mesh.bounds();
        let weightless =
            MassProperties { volume: 0.0, centre: bounds.centre(), inertia: DMat3::ZERO };
        pieces.push(Piece {
            cell,
            positions,
            normals: take(normals, counts.vertices),
            sources: take(sources, counts.vertices),
            outer_vertices: counts.outer_vertices as usize,
            triangles,
            triangle_sources: take(triangle_sources, counts.triangles),
            outer_triangles: counts.outer_triangles as usize,
            neighbours: take(neighbours, counts.neighbours),
            mass: if solid.options.uncapped { weightless } else { mass_properties(&mesh) },
            bounds,
        });
    }
    Ok(())
}
