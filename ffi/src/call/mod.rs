//! What every exported function does before and after its work.
//!
//! [`call!`] is the one place where the header's contract is taken on trust. Within it, [`Call`]
//! turns each pointer into a checked, safe value.

pub mod buffers;
mod inputs;
pub(crate) mod outputs;
pub mod status;

use buffers::HewnArena;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::Footprint;
use hewn_kernel::{Error, ErrorKind, Result};
use status::{HEWN_OK, HewnError, HewnStatus};

/// The body of an exported function: `call!(error, |call| ...)`.
///
/// One that must be sparing with the stack says how many buffers it claims at most:
/// `call!(error, 2 buffers, |call| ...)`.
macro_rules! call {
    ($error:expr, $buffers:literal buffers, $body:expr) => {{
        let body = $crate::call::body($body);
        // SAFETY: the exported function's caller keeps the header's contract.
        unsafe { $crate::call::run::<$buffers>($error, body) }
    }};
    ($error:expr, $body:expr) => {
        $crate::call::call!($error, 20 buffers, $body)
    };
}
pub(crate) use call;

/// Gives a closure its signature outside the `unsafe` block of [`call!`].
#[inline(always)]
pub(crate) fn body<'a, F: FnOnce(&mut Call<'a>) -> Result<()>>(body: F) -> F {
    body
}

/// Runs the body of an exported function and reports its outcome.
///
/// # Safety
/// `error`, and every pointer that `body` hands to its [`Call`], is null, misaligned, or valid as
/// the header describes.
#[inline(always)]
pub(crate) unsafe fn run<'a, const BUFFERS: usize>(
    error: *mut HewnError,
    body: impl FnOnce(&mut Call<'a>) -> Result<()>,
) -> HewnStatus {
    let claims = heapless::Vec::<Claim, BUFFERS>::new();
    let call: &mut Call<'a> = &mut Call { lifetime: PhantomData, claims };
    match without_unwinding(|| body(call)) {
        Ok(()) => HEWN_OK,
        // SAFETY: the caller vouches for `error`.
        Err(fault) => unsafe { status::report(error, &fault) },
    }
}

#[cfg(feature = "std")]
#[inline(always)]
fn without_unwinding(body: impl FnOnce() -> Result<()>) -> Result<()> {
    std::panic::catch_unwind(core::panic::AssertUnwindSafe(body))
        .unwrap_or(Err(Error::new(ErrorKind::Internal, "a bug in Hewn stopped the call")))
}

#[cfg(not(feature = "std"))]
#[inline(always)]
fn without_unwinding(body: impl FnOnce() -> Result<()>) -> Result<()> {
    body()
}

#[cfg(not(feature = "std"))]
#[panic_handler]
fn fault(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        fn hewn_fault();
    }
    // SAFETY: the host supplies this function, as the header says.
    unsafe { hewn_fault() };
    loop {
        core::hint::spin_loop();
    }
}

/// The arguments of one call, and the memory that they have claimed so far.
pub(crate) struct Call<'a, Claims: ?Sized = heapless::VecView<Claim>> {
    lifetime: PhantomData<&'a mut ()>,
    claims: Claims,
}

type Claim = (Footprint, Access);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Read,
    Write,
}

impl<'a> Call<'a> {
    /// Refuses memory that overlaps an earlier argument's, unless both only read it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn claim(&mut self, name: &'static str, memory: Footprint, access: Access) -> Result<()> {
        if self.claims.push((memory, access)).is_err() {
            return Err(Error::new(ErrorKind::TooLarge, "the call has too many buffers"));
        }
        if self.claims.len() > 1 && last_clashes(&self.claims) {
            return Err(Error::invalid(name, "overlaps another argument"));
        }
        Ok(())
    }

    /// Keeps the call's outputs and its arena off `addresses`.
    #[inline]
    pub fn reads(&mut self, name: &'static str, addresses: core::ops::Range<usize>) -> Result<()> {
        self.claim(name, Footprint::bytes(addresses.start, addresses.len()), Access::Read)
    }

    /// Checks and claims `count` packed values, which may be null if there are none.
    #[inline]
    fn claim_array<T>(
        &mut self,
        name: &'static str,
        data: *const T,
        count: usize,
        access: Access,
    ) -> Result<*mut T> {
        if count == 0 {
            return Ok(core::ptr::dangling_mut());
        }
        check_pointer(name, data)?;
        let bytes = count.saturating_mul(size_of::<T>());
        if bytes > isize::MAX as usize || data.addr().checked_add(bytes).is_none() {
            return Err(Error::new(ErrorKind::TooLarge, "it is larger than memory").about(name));
        }
        self.claim(name, Footprint::bytes(data.addr(), bytes), access)?;
        Ok(data.cast_mut())
    }

    /// `None` for a null pointer, and otherwise what `read` makes of it.
    #[inline(always)]
    pub fn optional<P, T>(
        &mut self,
        name: &'static str,
        pointer: *const P,
        read: impl FnOnce(&mut Self, &'static str, *const P) -> Result<T>,
    ) -> Result<Option<T>> {
        (!pointer.is_null()).then(|| read(self, name, pointer)).transpose()
    }

    /// Runs `read` and then forgets its claims, so that a call can take any number of inputs.
    /// Claim everything that the call writes first.
    #[inline]
    pub fn briefly<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.claims.len();
        let result = read(self);
        self.claims.truncate(before);
        result
    }

    /// Runs `work` on the host's arena, and records the peak whether or not it succeeds.
    #[inline]
    pub fn with_arena<T>(
        &mut self,
        arena: *mut HewnArena,
        work: impl FnOnce(&mut Arena<'_>) -> Result<T>,
    ) -> Result<T> {
        self.with_arena_first(arena, |_, arena| work(arena))
    }

    /// [`with_arena`](Self::with_arena) for work that has more arguments to read.
    #[inline]
    pub fn with_arena_first<T>(
        &mut self,
        arena: *mut HewnArena,
        work: impl FnOnce(&mut Self, &mut Arena<'a>) -> Result<T>,
    ) -> Result<T> {
        let HewnArena { memory, size, peak } = self.value("arena", arena)?;
        let mut scratch = Arena::new(self.block("arena", memory.cast(), size)?);
        let result = work(self, &mut scratch);
        // SAFETY: `value` has checked the pointer, and the host may write its own struct.
        unsafe { (*arena).peak = peak.max(scratch.peak()) };
        result
    }

    /// Memory of any contents that the call has to itself.
    #[inline]
    pub fn block(
        &mut self,
        name: &'static str,
        memory: *mut MaybeUninit<u8>,
        size: usize,
    ) -> Result<&'a mut [MaybeUninit<u8>]> {
        let memory = self.claim_array(name, memory, size, Access::Write)?;
        // SAFETY: the host vouches for the size, and no other argument overlaps it.
        Ok(unsafe { core::slice::from_raw_parts_mut(memory, size) })
    }
}

#[inline(never)]
fn last_clashes(claims: &[Claim]) -> bool {
    let Some(((memory, access), earlier)) = claims.split_last() else { return false };
    earlier.iter().any(|(other, other_access)| {
        memory.overlaps(other) && (*access == Access::Write || *other_access == Access::Write)
    })
}

#[inline]
fn check_pointer<T>(name: &'static str, pointer: *const T) -> Result<()> {
    if pointer.is_null() {
        return Err(Error::invalid(name, "is null"));
    }
    if !pointer.is_aligned() {
        return Err(Error::invalid(name, "is misaligned"));
    }
    Ok(())
}

/// The argument `name`, if it is finite.
#[inline]
pub(crate) fn finite(name: &'static str, number: f64) -> Result<f64> {
    number.is_finite().then_some(number).ok_or(Error::not_finite(name))
}
