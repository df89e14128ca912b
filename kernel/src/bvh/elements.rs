//! What a tree is built over.

use crate::Result;
use crate::math::Bounds;
use crate::view::{Coords, Mesh, Scalar};

/// What the elements of a tree are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Points.
    Points,
    /// Line segments.
    Segments,
    /// Triangles.
    Triangles,
    /// Solid tetrahedra.
    Tetrahedra,
    /// Solid axis-aligned boxes.
    Boxes,
}

impl Kind {
    pub(super) const ALL: [Self; 5] =
        [Self::Points, Self::Segments, Self::Triangles, Self::Tetrahedra, Self::Boxes];

    /// The points that describe one element.
    #[inline(always)]
    pub const fn corners(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Segments | Self::Boxes => 2,
            Self::Triangles => 3,
            Self::Tetrahedra => 4,
        }
    }
}

/// Checked elements to build or refit a tree from.
#[derive(Clone, Copy, Debug)]
pub enum Elements<'a> {
    /// Points.
    Points(Mesh<'a, 1>),
    /// Line segments.
    Segments(Mesh<'a, 2>),
    /// Triangles.
    Triangles(Mesh<'a, 3>),
    /// Solid tetrahedra.
    Tetrahedra(Mesh<'a, 4>),
    /// Solid axis-aligned boxes, each given by two opposite corners.
    Boxes(Mesh<'a, 2>),
}

/// Evaluates `$work` with `$mesh` bound to the mesh, whatever its number of corners.
macro_rules! with_mesh {
    ($elements:expr, $mesh:ident => $work:expr) => {
        match $elements {
            Elements::Points($mesh) => $work,
            Elements::Segments($mesh) | Elements::Boxes($mesh) => $work,
            Elements::Triangles($mesh) => $work,
            Elements::Tetrahedra($mesh) => $work,
        }
    };
}
pub(super) use with_mesh;

impl<'a> Elements<'a> {
    /// Each of `points`.
    pub fn points(points: Coords<'a>) -> Result<Self> {
        Mesh::soup(points).map(Self::Points)
    }

    /// A box for each two of `corners` in a row.
    pub fn boxes(corners: Coords<'a>) -> Result<Self> {
        Mesh::soup(corners).map(Self::Boxes)
    }

    /// What the elements are.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Points(_) => Kind::Points,
            Self::Segments(_) => Kind::Segments,
            Self::Triangles(_) => Kind::Triangles,
            Self::Tetrahedra(_) => Kind::Tetrahedra,
            Self::Boxes(_) => Kind::Boxes,
        }
    }

    /// The number of elements.
    pub fn count(&self) -> usize {
        with_mesh!(self, mesh => mesh.simplices().len())
    }

    /// How the positions are stored.
    pub fn scalar(&self) -> Scalar {
        with_mesh!(self, mesh => mesh.positions().scalar())
    }

    pub(super) fn bounds(&self) -> Bounds {
        with_mesh!(self, mesh => mesh.bounds())
    }
}
