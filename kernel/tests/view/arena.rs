use crate::*;
use hewn_kernel::Result;
use hewn_kernel::memory::Arena;
use hewn_testkit::block;

#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
struct Line(u8);

/// Takes lists of mixed alignment, some within scopes, and checks that none disturbs another.
fn layout(requests: &[(u8, usize)], arena: &mut Arena<'_>) -> Result<()> {
    fn hold<T: Copy + PartialEq + 'static>(
        value: T,
        requests: &[(u8, usize)],
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let values = arena.filled(requests[0].1, value)?;
        layout(&requests[1..], arena)?;
        assert!(values.as_ptr().is_aligned() && values.iter().all(|&kept| kept == value));
        Ok(())
    }
    match requests.first() {
        None => Ok(()),
        Some((0, _)) => hold(1u8, requests, arena),
        Some((1, _)) => hold([2u16; 3], requests, arena),
        Some((2, _)) => hold(3f64, requests, arena),
        Some((3, _)) => hold(Line(4), requests, arena),
        Some(&(_, count)) => {
            let (inner, rest) = requests[1..].split_at(count % requests.len());
            layout(inner, &mut arena.scope())?;
            layout(rest, arena)
        }
    }
}

#[test]
fn a_measure_is_enough_at_any_address_and_the_peak_is_exact() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let requests: Vec<_> = (0..seed.0 % 9).map(|_| (rng.u8(..5), rng.usize(..20))).collect();
        let size = Arena::measure(|arena| layout(&requests, arena));
        let mut memory = block(size + 64);
        for offset in 0..64 {
            let mut peak_within = |size: usize| {
                let mut arena = Arena::new(&mut memory[offset..][..size]);
                layout(&requests, &mut arena).map(|()| arena.peak())
            };
            let peak = peak_within(size).unwrap();
            assert_eq!(peak_within(peak), Ok(peak));
            assert!(peak == 0 || peak_within(peak - 1).unwrap_err().needed == peak);
        }
    }
    check(100, property as fn(Seed));
}

#[test]
fn running_out_asks_for_enough_to_finish() {
    let mut memory = block(100);
    let mut arena = Arena::new(&mut memory);
    arena.skip(10).unwrap();
    let error = arena.run(|| 5000, |arena| arena.zeroed::<u32>(100)).unwrap_err();
    assert_eq!(error.to_string(), "block: too small, it needs 5010 bytes");
    assert_eq!(arena.zeroed::<u64>(usize::MAX / 2).unwrap_err().needed, usize::MAX);
    assert_eq!(Arena::measure(|arena| arena.list::<u64>(usize::MAX / 2).map(drop)), usize::MAX);
    assert_eq!((arena.used(), arena.remaining()), (10, 90));
}

#[test]
fn lists_of_unknown_length_keep_only_what_they_hold() {
    let mut memory = block(100);
    let mut arena = Arena::new(&mut memory);
    let few = arena.gather(|list| (0..5u8).try_for_each(|value| list.try_push(value))).unwrap();
    let many = arena.gather(|list| (0..200u8).try_for_each(|value| list.try_push(value)));
    assert_eq!((many.unwrap_err().needed, arena.used()), (101, 5));
    let mut grown = arena.list(0).unwrap();
    for value in 0..20u8 {
        arena.grow(&mut grown, 1).unwrap();
        grown.push(value);
    }
    assert!(few.iter().copied().eq(0..5) && grown.iter().copied().eq(0..20));
}
