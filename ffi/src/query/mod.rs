//! Trees, and the rays, distances and contacts that they answer.

mod pairs;
mod proximity;
mod rays;
mod surface;
mod tree;

pub use {pairs::*, proximity::*, rays::*, surface::*, tree::*};

use crate::call::Call;
use crate::{HewnArena, HewnBuffer};
use hewn_kernel::memory::{Arena, List};
use hewn_kernel::{Error, Result};

/// How many results past the room for them are counted, to say how much is needed. A query can have
/// billions, and the refusal must be quick.
const COUNTED_EXCESS: usize = 1 << 16;

impl Call<'_> {
    /// Fills the host's list with what `query` visits. The results wait in the arena until all are
    /// known to fit.
    pub(crate) fn collect<T: Copy + 'static>(
        &mut self,
        name: &'static str,
        list: *mut HewnBuffer,
        arena: *mut HewnArena,
        query: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        self.collect_arranged(name, list, arena, query, |_| {})
    }

    fn collect_arranged<T: Copy + 'static>(
        &mut self,
        name: &'static str,
        list: *mut HewnBuffer,
        arena: *mut HewnArena,
        query: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()>,
        arrange: impl FnOnce(&mut [T]),
    ) -> Result<()> {
        let (room, output) = (self.value(name, list)?.capacity, self.buffer::<T>(name, list)?);
        self.with_arena(arena, |arena| {
            let mut count = 0usize;
            let gather = |kept: &mut List<'_, T>| {
                query(&mut |result| {
                    count += 1;
                    match count.saturating_sub(room) {
                        0 => kept.try_push(result),
                        1..COUNTED_EXCESS => Ok(()),
                        _ => Err(Error::buffer_too_small(name, count)),
                    }
                })
            };
            let kept = arena.run(|| list_scratch::<T>(room), |arena| arena.gather(gather))?;
            let output = output.reserve(count)?;
            arrange(kept);
            output.write(kept.iter().copied());
            Ok(())
        })
    }
}

/// The arena size that is enough for [`Call::collect`] into a list with room for `capacity`.
pub(crate) fn list_scratch<T: Copy + 'static>(capacity: usize) -> usize {
    Arena::measure(|arena| arena.list::<T>(capacity).map(drop))
}
