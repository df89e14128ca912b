//! A finished cell, read off its polytope.

use super::polytope::{Corner, previous};
use crate::math::Point;
use crate::memory::Arena;
use crate::mesh::DisjointSets;
use crate::{NONE, Result};
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

/// A convex polyhedron. An empty cell has no vertices and no faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell<'a> {
    /// The vertices.
    pub vertices: &'a [Point],
    /// The faces.
    pub faces: &'a [CellFace],
    /// The vertices of each face in turn, anticlockwise from outside.
    pub corners: &'a [u32],
}

/// A face of a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct CellFace {
    /// The site on the other side, or [`NONE`] for the container.
    pub neighbour: u32,
    /// Where the face starts among the cell's corners.
    pub first: u32,
    /// How many corners it has.
    pub count: u32,
}

impl<'a> Cell<'a> {
    /// Whether the cell has no volume.
    pub fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    /// The vertices of `face`, as indices.
    pub fn ring(&self, face: &CellFace) -> &'a [u32] {
        &self.corners[face.first as usize..][..face.count as usize]
    }

    /// The volume.
    pub fn volume(&self) -> f64 {
        let at = |vertex: u32| (self.vertices[vertex as usize] - self.vertices[0]).0;
        let cone = |ring: &[u32]| -> f64 {
            let fan = ring[1..].windows(2).map(|pair| at(pair[0]).cross(at(pair[1])));
            fan.sum::<DVec3>().dot(at(ring[0]))
        };
        self.faces.iter().map(|face| cone(self.ring(face))).sum::<f64>() / 6.0
    }

    /// The cell that `corners` make around `origin`. Faces labelled from `sites` up are walls.
    pub(super) fn of(
        corners: &mut [Corner],
        origin: DVec3,
        sites: u32,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let alive = alive(corners, arena)?;
        let (numbers, vertices) = number(corners, alive, origin, arena)?;
        // Rounding can split a face, so Euler's formula is no bound.
        let (mut faces, mut rings) = (arena.list(alive.len())?, arena.list(3 * alive.len())?);
        for start in alive.iter().flat_map(|corner| [0, 1, 2].map(|slot| 4 * corner + slot)) {
            let Corner { twins, faces: labels, .. } = &corners[start as usize / 4];
            if twins[start as usize % 4] == NONE {
                continue;
            }
            let label = labels[start as usize % 4];
            let (first, mut side) = (rings.len(), start);
            loop {
                let corner = side as usize / 4;
                let twin = core::mem::replace(&mut corners[corner].twins[side as usize % 4], NONE);
                if numbers[corner] != numbers[twin as usize / 4] {
                    rings.push(numbers[corner]);
                }
                side = previous(twin);
                if side == start {
                    break;
                }
            }
            let (neighbour, count) =
                (if label < sites { label } else { NONE }, rings.len() - first);
            match count {
                0..3 => rings.truncate(first),
                _ => faces.push(CellFace { neighbour, first: first as u32, count: count as u32 }),
            }
        }
        let cell = Self { vertices, faces: faces.into_slice(), corners: rings.into_slice() };
        Ok(if cell.faces.len() < 4 { Self::default() } else { cell })
    }
}

fn alive<'a>(corners: &[Corner], arena: &mut Arena<'a>) -> Result<&'a [u32]> {
    let (alive, mut count) = (arena.zeroed(corners.len())?, 0);
    for (corner, index) in corners.iter().zip(0..) {
        alive[count] = index;
        count += usize::from(corner.is_alive());
    }
    Ok(&alive[..count])
}

/// The vertex of each corner, and the vertices. Where more than three faces meet, several
/// corners make one vertex.
fn number<'a>(
    corners: &[Corner],
    alive: &[u32],
    origin: DVec3,
    arena: &mut Arena<'a>,
) -> Result<(&'a [u32], &'a [Point])> {
    let mut same = DisjointSets::new(corners.len(), arena)?;
    let (numbers, mut vertices) = (arena.zeroed(corners.len())?, arena.list(alive.len())?);
    for &index in alive {
        let corner = &corners[index as usize];
        for other in corner.twins.map(|twin| twin / 4) {
            if corners[other as usize].position == corner.position {
                same.join(index, other);
            }
        }
    }
    for &index in alive {
        let root = same.root(index);
        if root == index {
            numbers[index as usize] = vertices.len() as u32;
            vertices.push(Point(corners[index as usize].position + origin));
        }
        numbers[index as usize] = numbers[root as usize];
    }
    Ok((numbers, vertices.into_slice()))
}
