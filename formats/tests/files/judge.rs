//! What must hold for any file.

use hewn_formats::{Format, ReadOptions, read, read_sizes};
use hewn_kernel::complex::Complex;
use hewn_kernel::memory::{Arena, Pool};
use hewn_kernel::{Element, Error, Result};
use hewn_testkit::block;

/// Reads into blocks of these sizes, and checks that nothing is left in them.
pub fn attempt<T>(
    (file, format): (&[u8], Format),
    [store, scratch]: [usize; 2],
    then: impl FnOnce(&Complex) -> T,
) -> Result<T> {
    let (mut store, mut scratch) = (block(store), block(scratch));
    let (pool, mut arena) = (Pool::new(&mut store)?, Arena::new(&mut scratch));
    let free = pool.free();
    let result =
        read(file, format, &ReadOptions::default(), pool, &mut arena).map(|own| then(&own));
    assert_eq!((pool.free(), arena.used()), (free, 0));
    result
}

/// Whether a file is read, into a valid complex that goes to `then`. If not, the refusal must give
/// its place.
pub fn judge_reading(file: &[u8], format: Format, then: impl FnOnce(&Complex)) -> bool {
    let check = |complex: &Complex| {
        assert!(complex.mesh::<2>().is_ok() && complex.mesh::<3>().is_ok());
        assert!(complex.mesh::<4>().is_ok());
        then(complex);
    };
    let (sizes, most) = (read_sizes(file, format), 200 * file.len() + (1 << 17));
    assert!(sizes.store.max(sizes.scratch) < most, "{sizes:?}");
    let is_located = |error: &Error| {
        matches!(error.element, Element::Line | Element::Byte)
            || ["the file is empty", "the file is UTF-16"]
                .iter()
                .any(|s| error.reason.starts_with(s))
    };
    let result = attempt((file, format), [most; 2], check);
    result
        .inspect_err(|error| assert!(is_located(error), "{error}: {}", file.escape_ascii()))
        .is_ok()
}
