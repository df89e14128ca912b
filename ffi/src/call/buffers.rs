//! How a host describes its memory.

use core::ffi::c_void;

/// `float` coordinates: the default.
pub const HEWN_F32: u32 = 0;
/// `double` coordinates.
pub const HEWN_F64: u32 = 1;

/// `uint32_t` indices: the default.
pub const HEWN_U32: u32 = 0;
/// `uint16_t` indices.
pub const HEWN_U16: u32 = 1;

/// The index that stands for "no element" in maps and adjacency tables.
pub const HEWN_NONE: u32 = 0xFFFF_FFFF;

/// Scratch memory. It is all free again when a call returns.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnArena {
    /// The block, at any address and with any contents.
    pub memory: *mut c_void,
    /// The bytes in the block.
    pub size: usize,
    /// The most bytes that any call has used. Calls raise it; set it to 0 to start again.
    pub peak: usize,
}

/// Points, vectors, normals or UVs to read. An element has 3 components unless the function says
/// otherwise. With only `data` and `count` set, it describes packed floats.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnCoords {
    /// The first component of the first element.
    pub data: *const c_void,
    /// The number of elements.
    pub count: usize,
    /// The bytes from one element to the next, or 0 if they are packed.
    pub stride: usize,
    /// The bytes from one component to the next, or 0 if they are adjacent. For a column-major
    /// matrix, it is the size of a column.
    pub component_stride: usize,
    /// `HEWN_F32` or `HEWN_F64`.
    pub scalar: u32,
}

/// Room for coordinates, laid out as `HewnCoords` describes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnCoordsOut {
    /// The first component of the first element.
    pub data: *mut c_void,
    /// The number of elements that fit.
    pub capacity: usize,
    /// The bytes from one element to the next, or 0 if they are packed.
    pub stride: usize,
    /// The bytes from one component to the next, or 0 if they are adjacent.
    pub component_stride: usize,
    /// `HEWN_F32` or `HEWN_F64`.
    pub scalar: u32,
    /// Set to the number of elements written.
    pub count: usize,
}

/// Edges, triangles or tetrahedra to read, as vertex indices. With only `data` and `count` set,
/// it describes packed 32-bit indices.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnIndices {
    /// The first index of the first simplex.
    pub data: *const c_void,
    /// The number of simplices, not of indices.
    pub count: usize,
    /// The bytes from one simplex to the next, or 0 if they are packed.
    pub stride: usize,
    /// The bytes from one corner to the next, or 0 if they are adjacent.
    pub component_stride: usize,
    /// `HEWN_U32` or `HEWN_U16`.
    pub index_type: u32,
}

/// Room for simplices, laid out as `HewnIndices` describes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnIndicesOut {
    /// The first index of the first simplex.
    pub data: *mut c_void,
    /// The number of simplices that fit.
    pub capacity: usize,
    /// The bytes from one simplex to the next, or 0 if they are packed.
    pub stride: usize,
    /// The bytes from one corner to the next, or 0 if they are adjacent.
    pub component_stride: usize,
    /// `HEWN_U32` or `HEWN_U16`.
    pub index_type: u32,
    /// Set to the number of simplices written.
    pub count: usize,
}

/// Room for a packed list of the type that the function names.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnBuffer {
    /// The first element.
    pub data: *mut c_void,
    /// The number of elements that fit.
    pub capacity: usize,
    /// Set to the number of elements written.
    pub count: usize,
}
