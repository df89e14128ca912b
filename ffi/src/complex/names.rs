//! The constants that name collections, types and roles.

use bytemuck::CheckedBitPattern;
use hewn_kernel::{Error, Result};

/// The collection with a row for each vertex. It always has the column "position".
pub const HEWN_VERTICES: u32 = 0;
/// The collection with a row for each edge. It always has the column "topology".
pub const HEWN_EDGES: u32 = 1;
/// The collection with a row for each triangle. It always has the column "topology".
pub const HEWN_TRIANGLES: u32 = 2;
/// The collection with a row for each tetrahedron. It always has the column "topology".
pub const HEWN_TETRAHEDRA: u32 = 3;
/// The collection with a row for each placed copy. It always has the column "transform".
pub const HEWN_INSTANCES: u32 = 4;
/// The collection with one row, about the whole.
pub const HEWN_META: u32 = 5;

/// A column of `float`.
pub const HEWN_KIND_F32: u32 = 0;
/// A column of `double`.
pub const HEWN_KIND_F64: u32 = 1;
/// A column of `int8_t`.
pub const HEWN_KIND_I8: u32 = 2;
/// A column of `uint8_t`.
pub const HEWN_KIND_U8: u32 = 3;
/// A column of `int16_t`.
pub const HEWN_KIND_I16: u32 = 4;
/// A column of `uint16_t`.
pub const HEWN_KIND_U16: u32 = 5;
/// A column of `int32_t`.
pub const HEWN_KIND_I32: u32 = 6;
/// A column of `uint32_t`.
pub const HEWN_KIND_U32: u32 = 7;
/// A column of `int64_t`.
pub const HEWN_KIND_I64: u32 = 8;
/// A column of `uint64_t`.
pub const HEWN_KIND_U64: u32 = 9;
/// A column of strings, which has one component.
pub const HEWN_KIND_TEXT: u32 = 10;

/// A transform leaves the column as it is, unless it is named "position" or "normal".
pub const HEWN_ROLE_PLAIN: u32 = 0;
/// A transform moves the column's three reals as it moves positions.
pub const HEWN_ROLE_POINT: u32 = 1;
/// A transform turns and scales the column's three reals, like a velocity.
pub const HEWN_ROLE_VECTOR: u32 = 2;
/// A transform keeps the column's three reals at right angles to the surface, with length 1.
pub const HEWN_ROLE_NORMAL: u32 = 3;

/// The kernel's enum for one of the constants that the argument `name` takes.
#[inline]
pub(crate) fn named<T: CheckedBitPattern>(name: &'static str, constant: u32) -> Result<T> {
    bytemuck::checked::try_cast(constant).map_err(|_| Error::invalid(name, "is no known constant"))
}
