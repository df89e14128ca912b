//! The hull's vertices and triangles, from the finished polytope.

use super::Hull;
use super::polytope::Polytope;
use crate::Result;
use crate::memory::{Arena, List};
use crate::mesh::renumber::renumber;

pub struct Output<'a> {
    vertices: List<'a, u32>,
    triangles: List<'a, [u32; 3]>,
}

impl<'a> Output<'a> {
    pub fn new(corners: usize, arena: &mut Arena<'a>) -> Result<Self> {
        let triangles = corners.saturating_sub(2).saturating_mul(2);
        Ok(Self { vertices: arena.list(corners)?, triangles: arena.list(triangles)? })
    }

    pub fn line(&mut self, a: u32, b: u32) {
        self.vertices.push(a.min(b));
        self.vertices.extend((a != b).then_some(a.max(b)));
    }

    /// Both sides of the base of a pyramid.
    pub fn base(&mut self, pyramid: &mut Polytope<'_>, apex: u32) {
        let (triangles, next) = pyramid.surface();
        let mut start = 0;
        for triangle in triangles {
            if let Some(top) = triangle.iter().position(|&corner| corner == apex) {
                start = triangle[(top + 1) % 3];
                next[start as usize] = triangle[(top + 2) % 3];
            }
        }
        // The fans start at neighbouring corners, so that they share no diagonal.
        let after = |corner: u32| next[corner as usize];
        for (hub, is_back) in [(start, false), (after(start), true)] {
            let mut b = after(hub);
            while after(b) != hub {
                self.triangles.push(if is_back { [hub, after(b), b] } else { [hub, b, after(b)] });
                b = after(b);
            }
        }
        renumber(&mut self.triangles, next, &mut self.vertices);
    }

    pub fn solid(&mut self, polytope: &mut Polytope<'_>) {
        let (triangles, spare) = polytope.surface();
        self.triangles.extend(triangles);
        renumber(&mut self.triangles, spare, &mut self.vertices);
    }

    pub fn into_hull(self) -> Hull<'a> {
        Hull { vertices: self.vertices.into_slice(), triangles: self.triangles.into_slice() }
    }
}
