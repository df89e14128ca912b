//! Catches a header and a library from different releases.

use crate::call::call;
use crate::{HewnError, HewnStatus};
use hewn_kernel::{Error, ErrorKind};

/// The release of this header, as major * 1000000 + minor * 1000 + patch.
pub const HEWN_VERSION: u32 = 1000;

/// The release of the library, in the form of `HEWN_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_version() -> u32 {
    HEWN_VERSION
}

/// Checks that the library fits the header: pass `HEWN_VERSION`. Only the patch may differ.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_version_check(header: u32, error: *mut HewnError) -> HewnStatus {
    call!(error, |_| {
        let mismatch = Error::new(ErrorKind::Unsupported, "is not from the library's release");
        (header / 1000 == HEWN_VERSION / 1000).then_some(()).ok_or(mismatch.about("header"))
    })
}
