//! Mesh files between bytes and complexes, without a heap.
//!
//! [`read`] turns the bytes of an OBJ, STL, PLY or MSH file into a complex. [`write`] sends one to
//! a sink, and [`losses`] says what that leaves out. [`write_csv`] and [`write_json`] show every
//! column.
//!
//! ```
//! use hewn_formats::{Format, read, read_sizes, write, write_scratch};
//! use hewn_kernel::memory::{Arena, Pool};
//!
//! let obj = b"v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
//! let sizes = read_sizes(obj, Format::Obj);
//! let mut kept = Box::new_uninit_slice(sizes.store);
//! let mut scratch = Box::new_uninit_slice(sizes.scratch);
//! let (pool, mut arena) = (Pool::new(&mut kept)?, Arena::new(&mut scratch));
//! let square = read(obj, Format::Obj, &Default::default(), pool, &mut arena)?;
//! assert_eq!(square.topology::<3>(), [[0, 1, 2], [0, 2, 3]]);
//!
//! assert!(write_scratch(&square) <= arena.remaining());
//! let mut stl = Vec::new();
//! write(&square, Format::Stl, &Default::default(), &mut arena, |bytes| {
//!     stl.extend_from_slice(bytes);
//!     Ok(())
//! })?;
//! assert_eq!(stl.len(), 84 + 2 * 50);
//! # Ok::<(), hewn_kernel::Error>(())
//! ```

#![no_std]

mod format;
pub mod names;
mod read;
mod write;

pub use format::Format;
pub use read::{ReadOptions, ReadSizes, read, read_sizes};
pub use write::{
    Loss, WriteOptions, losses, write, write_csv, write_json, write_losses, write_scratch,
};
