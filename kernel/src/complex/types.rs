//! Where a column belongs and what it holds.

use crate::math::{Normal, Point, Vector};
use crate::view::Scalar;
use crate::{Error, Result};
use bytemuck::{CheckedBitPattern, Pod};
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4};

/// One of the six tables of a complex. All the columns in it have the same number of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum Collection {
    /// A row for each vertex.
    Vertices = 0,
    /// A row for each edge.
    Edges = 1,
    /// A row for each triangle.
    Triangles = 2,
    /// A row for each tetrahedron.
    Tetrahedra = 3,
    /// A row for each placed copy of the geometry. There is one at first.
    Instances = 4,
    /// One row, about the whole.
    Meta = 5,
}

impl Collection {
    /// Every collection.
    pub const ALL: [Self; 6] = [
        Self::Vertices,
        Self::Edges,
        Self::Triangles,
        Self::Tetrahedra,
        Self::Instances,
        Self::Meta,
    ];
    /// The collections that have a topology.
    pub const SIMPLICES: [Self; 3] = [Self::Edges, Self::Triangles, Self::Tetrahedra];

    /// The collection of the simplices with `corners` vertices, from 2 to 4.
    pub const fn simplex(corners: usize) -> Self {
        Self::SIMPLICES[corners - 2]
    }

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["vertices", "edges", "triangles", "tetrahedra", "instances", "meta"][self as usize]
    }
}

/// What each component of a column is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
#[allow(missing_docs, reason = "the numbers are named after their types")]
pub enum Kind {
    F32 = 0,
    F64 = 1,
    I8 = 2,
    U8 = 3,
    I16 = 4,
    U16 = 5,
    I32 = 6,
    U32 = 7,
    I64 = 8,
    U64 = 9,
    /// A string of bytes, stored as its `u32` code in the column's [`Texts`](super::Texts).
    Text = 10,
}

impl Kind {
    /// The bytes in one component.
    pub const fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::F32 | Self::I32 | Self::U32 | Self::Text => 4,
            Self::F64 | Self::I64 | Self::U64 => 8,
        }
    }

    /// The scalar, if this is a real number.
    pub const fn scalar(self) -> Option<Scalar> {
        match self {
            Self::F32 => Some(Scalar::F32),
            Self::F64 => Some(Scalar::F64),
            _ => None,
        }
    }
}

impl From<Scalar> for Kind {
    fn from(scalar: Scalar) -> Self {
        if scalar == Scalar::F32 { Self::F32 } else { Self::F64 }
    }
}

/// What each row of a column is. A matrix is its components in column-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    /// What each component is.
    pub kind: Kind,
    /// How many components there are, from 1 to [`MAX_COMPONENTS`](Self::MAX_COMPONENTS).
    pub components: usize,
}

impl Type {
    /// The most components in a row: a 16 x 16 matrix.
    pub const MAX_COMPONENTS: usize = 256;
    /// The type of every text column.
    pub const TEXT: Self = Self { kind: Kind::Text, components: 1 };

    /// The type, if its number of components is within the limits.
    pub fn checked(self) -> Result<Self> {
        let is_valid = (1..=Self::MAX_COMPONENTS).contains(&self.components);
        is_valid.then_some(self).ok_or(Error::invalid("components", "is not from 1 to 256"))
    }

    /// The bytes in one row.
    pub const fn size(self) -> usize {
        self.kind.size() * self.components
    }
}

/// How a column of three reals follows a transform of its complex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum Role {
    /// It stays as it is.
    Plain = 0,
    /// It moves as positions do.
    Point = 1,
    /// It turns and scales, like a velocity.
    Vector = 2,
    /// It stays at right angles to the surface, and gets length 1.
    Normal = 3,
}

/// A Rust type that is one row of a column. Types with the same [`Type`] read each other's columns.
pub trait Value: Pod {
    /// The layout.
    const TYPE: Type;
    /// The role of a column that is created with this type.
    const ROLE: Role = Role::Plain;
}

macro_rules! values {
    ($($value:ty = $components:literal $kind:ident $(as $role:ident)?),* $(,)?) => {$(
        impl Value for $value {
            const TYPE: Type = Type { kind: Kind::$kind, components: $components };
            $(const ROLE: Role = Role::$role;)?
        }
    )*};
}

values!(f32 = 1 F32, f64 = 1 F64, i8 = 1 I8, u8 = 1 U8, i16 = 1 I16, u16 = 1 U16);
values!(i32 = 1 I32, u32 = 1 U32, i64 = 1 I64, u64 = 1 U64);
values!(DVec2 = 2 F64, DVec3 = 3 F64, DVec4 = 4 F64, DMat3 = 9 F64, DMat4 = 16 F64);
values!(Point = 3 F64 as Point, Vector = 3 F64 as Vector, Normal = 3 F64 as Normal);

impl<T: Value, const N: usize> Value for [T; N] {
    const TYPE: Type = Type { kind: T::TYPE.kind, components: N * T::TYPE.components };
}
