//! The C ABI of Hewn. It checks arguments and calls the kernel, and holds no geometry.
//!
//! `include/hewn.h` is generated from this crate, and opens with the rules that every function
//! follows. They are also the safety contract of each `unsafe fn` here.

#![no_std]
#![allow(unsafe_code, reason = "takes pointers from C")]
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for all functions")]
#![allow(clippy::too_many_arguments, reason = "C structs here cannot nest")]

#[cfg(feature = "std")]
extern crate std;

mod call;
pub use call::{buffers::*, status::*};

mod version;
pub use version::*;

mod math;
pub use math::{bounds::*, point::*, transform::*};

mod view;
pub use view::*;

mod polygon;
pub use polygon::*;

mod weld;
pub use weld::*;

mod mesh;
pub use mesh::*;

mod filter;
pub use filter::*;

mod shape;
pub use shape::*;

mod query;
pub use query::*;

mod contact;
pub use contact::*;

mod fracture;
pub use fracture::*;

mod complex;
pub use complex::*;

mod formats;
pub use formats::*;

mod scene;
pub use scene::*;
