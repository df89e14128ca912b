//! A triangle mesh on the heap.

use crate::{Rng, random_vec3};
use glam::{DQuat, DVec3};
use std::collections::HashMap;

/// Triangles over shared vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// The vertices.
    pub positions: Vec<[f64; 3]>,
    /// The triangles, anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// The triangles with these corners, welded by exact position.
    pub fn from_corners(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Self {
        let (mut positions, mut ids) = (Vec::new(), HashMap::new());
        let mut id = |corner: DVec3| {
            *ids.entry((corner + 0.0).to_array().map(f64::to_bits)).or_insert_with(|| {
                positions.push((corner + 0.0).to_array());
                positions.len() as u32 - 1
            })
        };
        let triangles = triangles.into_iter().map(|corners| corners.map(&mut id)).collect();
        Self { positions, triangles }
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> + Clone {
        self.triangles.iter().map(|triangle| triangle.map(|v| self.positions[v as usize].into()))
    }

    /// Three vertices for each triangle, as in an STL file.
    pub fn soup(&self) -> Vec<[f32; 3]> {
        self.corners().flatten().map(|corner| corner.as_vec3().into()).collect()
    }

    /// The positions in single precision.
    pub fn positions_f32(&self) -> Vec<[f32; 3]> {
        self.positions.iter().map(|position| position.map(|c| c as f32)).collect()
    }

    /// The surface with each vertex moved by `place`.
    #[must_use]
    pub fn moved(&self, mut place: impl FnMut(DVec3) -> DVec3) -> Self {
        let positions = self.positions.iter().map(|&p| place(p.into()).into()).collect();
        Self { positions, triangles: self.triangles.clone() }
    }

    /// Turned at random and rounded to `f32`, as an exporter would: no face is exactly flat.
    #[must_use]
    pub fn tilted(&self, rng: &mut Rng) -> Self {
        let turn = DQuat::from_scaled_axis(random_vec3(rng) * 2.0);
        self.moved(|p| (turn * p).as_vec3().as_dvec3())
    }

    /// Both surfaces, welded by exact position.
    #[must_use]
    pub fn joined(&self, other: &Self) -> Self {
        Self::from_corners(self.corners().chain(other.corners()))
    }
}
