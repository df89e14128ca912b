//! Geometry that Hewn owns: topology plus attributes, cloned on write.
//!
//! A [`Complex`] is a value whose columns lie in a [`Pool`](crate::memory::Pool). A [`Store`] keeps
//! complexes behind handles, for hosts that cannot own them.
//!
//! ```
//! use hewn_kernel::complex::{Collection::Vertices, Complex, builtin};
//! use hewn_kernel::{memory::Pool, view::Coords};
//!
//! let mut block = vec![core::mem::MaybeUninit::uninit(); 1 << 16];
//! let pool = Pool::new(&mut block)?;
//! let mut cloud = Complex::point_cloud(pool, Coords::new(&[[0.0f32; 3], [1.0; 3]]))?;
//! cloud.create(Vertices, "mass", 1.0f64)?;
//!
//! let mut copy = cloud.clone();
//! copy.write::<f64>(Vertices, "mass")?[1] = 2.0;
//! assert_eq!(cloud.read::<f64>(Vertices, "mass")?, [1.0, 1.0]);
//! assert!(copy.is_shared(Vertices, builtin::POSITION)?);
//! # Ok::<(), hewn_kernel::Error>(())
//! ```

mod attributes;
pub mod builtin;
mod column;
mod geometry;
mod implicit;
mod operations;
mod rows;
mod store;
mod texts;
mod types;
mod write;

pub use attributes::{Complex, MAX_COLUMNS};
pub use column::Column;
pub use operations::*;
pub use store::{ColumnId, ComplexId, MAX_COMPLEXES, Store};
pub use texts::Texts;
pub use types::{Collection, Kind, Role, Type, Value};
pub use write::ColumnMut;
