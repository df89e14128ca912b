//! Views of the caller's own buffers, and the SIMD batches over them.

mod batch;
mod bounds;
mod coords;
mod indices;
mod layout;
mod mesh;
mod number;
pub(crate) mod simd;

pub use batch::{Batch, transform_mesh, transform_vertices};
pub use coords::{Coords, CoordsMut, Scalar};
pub use indices::{IndexType, Indices, IndicesMut};
pub use layout::{Footprint, Strided};
pub use mesh::{MAX_COORDINATE, MAX_SIMPLICES, MAX_VERTICES, Mesh, TetMesh, TriangleMesh};
pub use simd::Real;
