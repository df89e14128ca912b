//! Handles, open columns and the reuse of memory.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::{ColumnId, Complex, ComplexId, Store};
use hewn_kernel::memory::{Buffer, Pool};
use hewn_kernel::view::Coords;
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::block;

fn column(store: &Store<'_>, complex: ComplexId, name: &str) -> Result<ColumnId> {
    Ok(Store::column_id(complex, store.get(complex)?.find(Vertices, name)?))
}

fn largest_buffer(pool: Pool<'_>) -> Option<usize> {
    (0..=pool.free()).rev().find(|&bytes| Buffer::<u8>::with_capacity(pool, bytes).is_ok())
}

#[test]
fn a_million_rounds_leave_the_block_as_free_as_it_began() -> Result<()> {
    let mut block = block(1 << 15);
    let mut store = Store::new(&mut block, 4)?;
    let original = store.insert(cube(store.pool()))?;
    let (before, room) =
        (contents(store.get(original)?), (store.pool().free(), largest_buffer(store.pool())));
    // Three copies overlap in time and differ in size, which would fragment a careless pool.
    let mut copies = [None; 3];
    for round in 0..1_000_000 {
        copies[round % 3].map(|old| store.remove(old)).transpose()?;
        let copy = store.insert(store.idle(original)?.clone())?;
        let position = column(&store, copy, "position")?;
        store.begin_write(position)?[round % 192] = 1;
        store.end_write(position)?;
        store.get_mut(copy)?.resize(Vertices, 8 + round % 23)?;
        copies[round % 3] = Some(copy);
    }
    copies.into_iter().flatten().try_for_each(|copy| store.remove(copy).map(drop))?;
    assert_eq!((store.pool().free(), largest_buffer(store.pool())), room);
    assert_eq!(contents(store.get(original)?), before);
    Ok(())
}

#[test]
fn handles_stay_stale_when_their_slot_or_name_is_reused() -> Result<()> {
    let mut block = block(1 << 15);
    let mut store = Store::new(&mut block, 1)?;
    let mut stale = vec![0, u64::MAX];
    for _ in 0..20 {
        let complex = store.insert(mixed(store.pool()))?;
        let bone = column(&store, complex, "bone")?;
        store.destroy(bone)?;
        store.get_mut(complex)?.create(Vertices, "bone", 0u8)?;
        stale.push(bone.0);
        for &handle in &stale {
            assert_eq!(refusal(store.get(ComplexId(handle))), ErrorKind::StaleHandle);
            assert_eq!(refusal(store.begin_write(ColumnId(handle))), ErrorKind::StaleHandle);
        }
        assert_eq!(refusal(store.column(ColumnId(complex.0))), ErrorKind::StaleHandle);
        assert_eq!(refusal(store.insert(cube(store.pool()))), ErrorKind::BufferTooSmall);
        stale.extend([
            complex.0,
            column(&store, complex, "bone")?.0,
            column(&store, complex, "position")?.0,
        ]);
        store.remove(complex)?;
    }
    Ok(())
}

#[test]
fn an_open_column_stays_in_place_and_unshared() -> Result<()> {
    let mut block = block(1 << 15);
    let mut store = Store::new(&mut block, 2)?;
    let complex = store.insert(mixed(store.pool()))?;
    let _copy = store.idle(complex)?.clone();
    let (bone, normal) = (column(&store, complex, "bone")?, column(&store, complex, "normal")?);
    let place = store.begin_write(bone)?.as_ptr();
    assert_eq!(refusal(store.idle(complex)), ErrorKind::Busy);
    assert_eq!(refusal(store.get_mut(complex)), ErrorKind::Busy);
    assert_eq!(refusal(store.remove(complex)), ErrorKind::Busy);
    assert_eq!(refusal(store.destroy(bone)), ErrorKind::Busy);
    assert_eq!(refusal(store.begin_write(bone)), ErrorKind::Busy);

    store.destroy(normal)?;
    store.set_text(
        Store::column_id(complex, store.get(complex)?.find(Triangles, "group")?),
        0,
        b"x",
    )?;
    assert!(store.column(bone)?.bytes().as_ptr() == place && !store.is_shared(bone)?);
    store.end_write(bone)?;
    assert_eq!(refusal(store.end_write(bone)), ErrorKind::InvalidArgument);
    store.remove(complex).map(drop)
}

#[test]
fn the_size_estimate_holds_what_it_was_asked_about() -> Result<()> {
    for (complexes, vertices) in [(1, 0), (1, 100_000), (300, 1), (30, 1000)] {
        let mut block = block(Store::size(complexes, 3 * complexes, complexes * vertices * 36));
        let mut store = Store::new(&mut block, complexes)?;
        for _ in 0..complexes {
            let mut cloud =
                Complex::point_cloud(store.pool(), Coords::new(&vec![[0f32; 3]; vertices]))?;
            ["a", "b", "c"].into_iter().try_for_each(|name| cloud.create(Vertices, name, 1.0))?;
            assert_ne!(store.insert(cloud)?, ComplexId(0));
        }
    }
    Ok(())
}
