//! Statuses, and the details behind them.

use core::ffi::c_char;
use core::fmt::{self, Display, Write};
use core::mem::MaybeUninit;
use hewn_kernel::Error;

/// `HEWN_OK`, or one of `HewnErr`.
pub type HewnStatus = i32;

/// The call succeeded.
pub const HEWN_OK: HewnStatus = 0;

/// The details of a failure. A call that succeeds leaves it alone.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnError {
    /// What the call returned.
    pub status: HewnStatus,
    /// What `index` counts: one of `HewnElement`.
    pub element: u32,
    /// The element at fault.
    pub index: usize,
    /// The second vertex, for `HEWN_ELEMENT_VERTEX_PAIR`, or the mesh at fault in a merge.
    pub other: usize,
    /// The bytes that the block needs, or the elements that the buffer needs room for.
    pub needed: usize,
    /// The argument or buffer at fault: static text with no terminator.
    pub subject: *const c_char,
    /// The bytes in `subject`.
    pub subject_length: usize,
    /// The cause: static text with no terminator.
    pub reason: *const c_char,
    /// The bytes in `reason`.
    pub reason_length: usize,
}

/// Tells the host about `fault`, if it has asked for the details.
#[cold]
pub(super) unsafe fn report(error: *mut HewnError, fault: &Error) -> HewnStatus {
    let details = HewnError {
        status: fault.kind as HewnStatus,
        element: fault.element as u32,
        index: fault.index,
        other: fault.other,
        needed: fault.needed,
        subject: fault.subject.as_ptr().cast(),
        subject_length: fault.subject.len(),
        reason: fault.reason.as_ptr().cast(),
        reason_length: fault.reason.len(),
    };
    if !error.is_null() {
        // SAFETY: the host vouches for a pointer that is not null.
        unsafe { error.write_unaligned(details) };
    }
    details.status
}

/// The inverse of [`report`], or `None` if `error` holds no failure.
unsafe fn recall(error: *const HewnError) -> Option<Error> {
    let text = |start: *const c_char, length: usize| {
        // SAFETY: `report` took both from a static string.
        (!start.is_null()).then(|| unsafe { core::slice::from_raw_parts(start.cast(), length) })
    };
    // SAFETY: the host vouches for a pointer that is not null.
    let details = (!error.is_null()).then(|| unsafe { error.read_unaligned() })?;
    Some(Error {
        kind: bytemuck::checked::try_cast(details.status).ok()?,
        element: bytemuck::checked::try_cast(details.element).ok()?,
        subject: str::from_utf8(text(details.subject, details.subject_length)?).ok()?,
        reason: str::from_utf8(text(details.reason, details.reason_length)?).ok()?,
        index: details.index,
        other: details.other,
        needed: details.needed,
    })
}

/// Writes as much as fits, and counts it all.
pub(crate) struct Truncating<'t> {
    room: &'t mut [MaybeUninit<u8>],
    length: usize,
}

impl Truncating<'_> {
    /// Like `snprintf`: ends what fits with a terminator, and returns the length of the whole.
    pub(crate) fn print(room: &mut [MaybeUninit<u8>], text: &dyn Display) -> usize {
        let mut out = Truncating { room, length: 0 };
        let _ = write!(out, "{text}");
        if let Some(last) = out.room.len().checked_sub(1) {
            out.room[out.length.min(last)].write(0);
        }
        out.length
    }
}

impl Write for Truncating<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (slot, byte) in self.room.iter_mut().skip(self.length).zip(text.bytes()) {
            slot.write(byte);
        }
        self.length += text.len();
        Ok(())
    }
}

/// Words an error, as in "triangle 7: uses a vertex that does not exist".
///
/// Like `snprintf`, it writes at most `capacity` bytes, terminator included, and returns the
/// length of the whole message. 256 bytes hold any message. A null or zeroed `error` gives
/// "no error". `message` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_error_message(
    message: *mut c_char,
    capacity: usize,
    error: *const HewnError,
) -> usize {
    // SAFETY: the header's contract.
    let fault = unsafe { recall(error) };
    let room: &mut [_] = match message.is_null() {
        true => &mut [],
        // SAFETY: the host vouches for the capacity.
        false => unsafe { core::slice::from_raw_parts_mut(message.cast(), capacity) },
    };
    Truncating::print(room, fault.as_ref().map_or(&"no error", |fault| fault))
}
