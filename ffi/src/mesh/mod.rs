//! The topology and measures of meshes in a host's buffers.

/// Evaluates `$work` with the constant `$n` set to `$corners`, which must be one of those listed.
macro_rules! with_corners {
    ($n:ident = $corners:ident in [$($allowed:literal),+] => $work:expr) => {
        match $corners {
            $($allowed => {
                const $n: usize = $allowed;
                $work
            })+
            _ => Err(hewn_kernel::Error::invalid("corners", concat!("is none of", $(" ", $allowed),+))),
        }
    };
}

mod hull;
mod measures;
mod merge;
mod normals;
mod orient;
mod topology;
mod validate;

pub use hull::*;
pub use measures::*;
pub use merge::*;
pub use normals::*;
pub use orient::*;
pub use topology::*;
pub use validate::*;
