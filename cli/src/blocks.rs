//! Blocks for the kernel, which grow until the work fits.

use crate::failure::{Failure, Result};
use hewn_kernel::memory::{Arena, Pool};
use std::mem::MaybeUninit;

/// Pages that are never touched cost nothing, so small work starts with room to spare.
const SMALLEST: usize = 16 << 20;

/// Runs `job` on a block of at least `estimate` bytes, and again on a larger one whenever it runs
/// out. So `job` should print and write only once its last kernel call is done.
fn with_block<T>(
    estimate: usize,
    mut job: impl FnMut(&mut [MaybeUninit<u8>]) -> Result<T>,
) -> Result<T> {
    let mut size = estimate.max(SMALLEST);
    loop {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact(size).map_err(|_| {
            Failure::refused(format_args!("out of memory: {} MB are needed", size >> 20))
        })?;
        let outcome = job(block.spare_capacity_mut());
        match outcome.as_ref().err().and_then(Failure::needed_block) {
            Some(needed) => size = needed.max(size).saturating_mul(2),
            None => return outcome,
        }
    }
}

/// [`with_block`], as an arena.
pub fn with_arena<T>(
    estimate: usize,
    mut job: impl FnMut(&mut Arena<'_>) -> Result<T>,
) -> Result<T> {
    with_block(estimate, |block| job(&mut Arena::new(block)))
}

/// [`with_block`], as a pool and an arena of `estimate` bytes each.
pub fn with_pool<T>(
    estimate: usize,
    mut job: impl FnMut(Pool<'_>, &mut Arena<'_>) -> Result<T>,
) -> Result<T> {
    with_block(estimate.saturating_mul(2), |block| {
        let (kept, scratch) = block.split_at_mut(block.len() / 2);
        job(Pool::new(kept)?, &mut Arena::new(scratch))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arena_grows_until_the_work_fits() {
        let lent = with_arena(0, |arena| {
            (0..9).map(|_| Ok(arena.list::<u8>(SMALLEST)?.capacity())).sum::<Result<usize>>()
        });
        assert_eq!(lent.unwrap(), 9 * SMALLEST);
    }

    #[test]
    fn a_pool_grows_until_the_work_fits() {
        let room = with_pool(0, |pool, _| {
            Ok(hewn_kernel::memory::Buffer::<u8>::with_capacity(pool, 5 * SMALLEST)?.capacity())
        });
        assert!(room.unwrap() >= 5 * SMALLEST);
    }

    #[test]
    fn more_than_the_machine_has_is_refused() {
        let failure = with_arena(0, |arena| Ok(arena.skip(usize::MAX / 2)?)).unwrap_err();
        assert_eq!(failure.exit_code(), 1.into());
    }
}
