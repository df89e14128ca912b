//! A store at the start of its own block, and the two ways in which a call may reach it.

use crate::call::{Call, call};
use crate::{HewnError, HewnStatus};
use core::cell::{Cell, UnsafeCell};
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ops::Range;
use hewn_kernel::complex::{Complex, Store};
use hewn_kernel::memory::{Buffer, place};
use hewn_kernel::{Error, ErrorKind, Result};

const READY: u32 = u32::from_be_bytes(*b"Hewn");
/// Set for the length of each change, so that one which panics leaves the store poisoned.
const CHANGING: u32 = !READY;
const OVERHEAD: usize = size_of::<HewnStore>() + align_of::<HewnStore>();

/// Complexes in a block of the host's. Any number of threads may read it, or one may change it.
pub struct HewnStore {
    state: Cell<u32>,
    block: Range<usize>,
    store: UnsafeCell<Store<'static>>,
}

/// A handle to a complex in one store. 0 is no complex.
pub type HewnComplex = u64;
/// A handle to a column of one complex. 0 is no column.
pub type HewnColumn = u64;

impl<'a> Call<'a> {
    #[inline]
    fn store_header(&mut self, store: *const HewnStore) -> Result<&'a HewnStore> {
        // SAFETY: the host vouches for a pointer that is aligned and not null.
        let header = unsafe { &*self.slot("store", store).map(|_| store)? };
        match header.state.get() {
            READY => self.reads("store", header.block.clone()).map(|()| header),
            CHANGING => {
                Err(Error::new(ErrorKind::Internal, "a bug in Hewn has poisoned the store"))
            }
            _ => Err(Error::invalid("store", "did not come from hewn_store_create")),
        }
    }

    /// A store to read. Cloning a complex or taking memory from the pool counts as a change.
    #[inline]
    pub(crate) fn store(&mut self, store: *const HewnStore) -> Result<&'a Store<'static>> {
        // SAFETY: no change is under way, and the host starts none on another thread.
        self.store_header(store).map(|header| unsafe { &*header.store.get() })
    }

    /// Changes a store. `change` must run no callback of the host's.
    #[inline]
    pub(crate) fn change_store<T>(
        &mut self,
        store: *mut HewnStore,
        change: impl FnOnce(&mut Self, &mut Store<'static>) -> Result<T>,
    ) -> Result<T> {
        let header = self.store_header(store)?;
        header.state.set(CHANGING);
        // SAFETY: the state turns away every other call.
        let result = change(self, unsafe { &mut *header.store.get() });
        header.state.set(READY);
        result.map_err(counting_overhead)
    }

    /// Keeps the complex that `make` returns, and gives the host its handle.
    #[inline]
    pub(crate) fn new_complex(
        &mut self,
        result: *mut HewnComplex,
        store: *mut HewnStore,
        make: impl FnOnce(&mut Self, &Store<'static>) -> Result<Complex<'static>>,
    ) -> Result<()> {
        let result = self.slot("result", result)?;
        let id = self.change_store(store, |call, store| {
            let complex = make(call, store)?;
            store.insert(complex)
        })?;
        result.write(id.0);
        Ok(())
    }

    /// Changes a store with a list, which is copied first if it lies in the store: the change
    /// could free it.
    pub(super) fn change_store_with<T: Copy>(
        &mut self,
        store: *mut HewnStore,
        list: &[T],
        change: impl FnOnce(&mut Store<'static>, &[T]) -> Result<()>,
    ) -> Result<()> {
        let is_inside = self.store_header(store)?.block.contains(&list.as_ptr().addr());
        self.change_store(store, |_, store| match is_inside {
            true => Buffer::from_slice(store.pool(), list).and_then(|copy| change(store, &copy)),
            false => change(store, list),
        })
    }
}

/// The pool knows only of the block that follows the header.
fn counting_overhead(error: Error) -> Error {
    let is_pool = error.kind == ErrorKind::BlockTooSmall && error.subject == "store";
    Error { needed: error.needed.saturating_add(if is_pool { OVERHEAD } else { 0 }), ..error }
}

/// A block size for `complexes` complexes, with `columns` added columns and `bytes` of values
/// among them all.
///
/// Count shared values once, and leave room for the results of operations. A resize holds a
/// collection's old and new values at once.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_store_size(complexes: usize, columns: usize, bytes: usize) -> usize {
    Store::size(complexes, columns, bytes).saturating_add(OVERHEAD)
}

/// Makes a store for up to `complexes` complexes in `block`, of any address and contents.
///
/// The block must stay where it is. There is nothing to destroy: stop using the store, and the
/// block is free. When it is full, calls fail with `HEWN_ERR_BLOCK_TOO_SMALL` about "store".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_store_create(
    store: *mut *mut HewnStore,
    block: *mut c_void,
    size: usize,
    complexes: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let result = call.slot("store", store)?;
        let block: &'static mut [MaybeUninit<u8>] = call.block("block", block.cast(), size)?;
        let range = block.as_ptr().addr()..block.as_ptr().addr() + size;
        let (front, rest) = block.split_at_mut(OVERHEAD.min(size));
        let store = UnsafeCell::new(Store::new(rest, complexes).map_err(counting_overhead)?);
        let state = Cell::new(READY);
        result.write(place(front, || HewnStore { state, block: range, store })?.0);
        Ok(())
    })
}

/// The bytes of a store that are free, though perhaps not in one piece.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_store_available(
    bytes: *mut usize,
    store: *const HewnStore,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let free = call.store(store)?.pool().free();
        call.answer(bytes, free)
    })
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;
    use core::ptr::null_mut;

    #[test]
    fn a_change_that_panics_poisons_the_store() {
        let (mut block, mut store) = ([0u8; 8192], null_mut());
        // SAFETY: the block outlives the store.
        unsafe { hewn_store_create(&mut store, block.as_mut_ptr().cast(), 8192, 1, null_mut()) };
        let change = || call!(null_mut(), |call| call.change_store(store, |_, _| Ok(())));
        assert_eq!(change(), crate::HEWN_OK);
        let panicked = call!(null_mut(), |call| call.change_store(store, |_, _| panic!("a bug")));
        let read = call!(null_mut(), |call| call.store(store).map(drop));
        assert_eq!([panicked, read, change()], [ErrorKind::Internal as HewnStatus; 3]);
    }
}
