//! Positions and simplices that have been checked against each other.

use super::{Coords, Indices};
use crate::math::Bounds;
use crate::{Element, Error, ErrorKind, Result};
use glam::DVec3;

/// The most vertices in a mesh.
pub const MAX_VERTICES: usize = 1 << 30;
/// The most simplices in a mesh: few enough that their corners can be counted in 30 bits.
pub const MAX_SIMPLICES: usize = 1 << 28;
/// The largest coordinate in a mesh or polygon: the exact predicates multiply four of them.
pub const MAX_COORDINATE: f64 = 1e60;

/// A mesh of simplices with `N` corners, whose indices are in range and whose positions are finite.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a, const N: usize> {
    positions: Coords<'a>,
    simplices: Indices<'a, N>,
    bounds: Bounds,
}

/// A checked mesh of triangles.
pub type TriangleMesh<'a> = Mesh<'a, 3>;
/// A checked mesh of tetrahedra.
pub type TetMesh<'a> = Mesh<'a, 4>;

impl<'a, const N: usize> Mesh<'a, N> {
    /// Checks the mesh, at about the speed of memory. An error names the first element at fault.
    pub fn new(positions: Coords<'a>, simplices: Indices<'a, N>) -> Result<Self> {
        simplices.check_range(positions.len())?;
        let bounds = positions.checked_bounds()?;
        Ok(Self { positions, simplices, bounds })
    }

    /// The mesh in which each `N` vertices in a row make a simplex.
    pub fn soup(positions: Coords<'a>) -> Result<Self> {
        if !positions.len().is_multiple_of(N) {
            return Err(Error::invalid("positions", "the last simplex of the soup lacks a corner"));
        }
        Self::new(positions, Indices::soup(positions.len() / N))
    }

    /// The positions.
    #[inline]
    pub fn positions(&self) -> Coords<'a> {
        self.positions
    }

    /// The simplices.
    #[inline]
    pub fn simplices(&self) -> Indices<'a, N> {
        self.simplices
    }

    /// The box around every vertex, used or not.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The positions of the corners of the simplex at `index`, which must exist.
    #[inline(always)]
    pub fn corners(&self, index: usize) -> [DVec3; N] {
        let simplex = self.simplices.get(index);
        core::array::from_fn(|corner| self.positions.vec3(simplex[corner] as usize))
    }
}

impl Coords<'_> {
    /// The box around the points, if they are within the limits that mesh operations set.
    pub fn checked_bounds(&self) -> Result<Bounds> {
        check_vertex_count(self.len())?;
        let bounds = self.bounds()?;
        if !self.is_empty() && bounds.max.0.max(-bounds.min.0).max_element() > MAX_COORDINATE {
            self.check_coordinates()?;
        }
        Ok(bounds)
    }
}

impl<const N: usize> Coords<'_, N> {
    /// Names the first vertex with a coordinate that is not finite or is past [`MAX_COORDINATE`].
    pub fn check_coordinates(&self) -> Result<()> {
        let is_usable = |vertex: [f64; N]| vertex.iter().all(|c| c.abs() <= MAX_COORDINATE);
        let Some(index) = self.iter().position(|vertex| !is_usable(vertex)) else { return Ok(()) };
        let error = match self.get(index).iter().all(|c| c.is_finite()) {
            true => Error::new(ErrorKind::TooLarge, "a coordinate is beyond 1e60"),
            false => Error::not_finite(""),
        };
        Err(error.at(Element::Vertex, index))
    }
}

pub(super) fn check_vertex_count(count: usize) -> Result<()> {
    let error = Error::new(ErrorKind::TooLarge, "there are more than 2^30 vertices");
    if count > MAX_VERTICES { Err(error) } else { Ok(()) }
}
