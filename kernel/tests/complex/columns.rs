//! The edges of the column interface.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::MAX_COLUMNS;
use hewn_kernel::{ErrorKind, Result};

#[test]
fn simplices_follow_reordered_vertices() -> Result<()> {
    pool!(pool);
    let (before, mut after) = (mixed(pool), mixed(pool));
    after.reorder(Vertices, &[3, 1, 7, 0, 2, 6, 5, 4])?;
    assert!(
        (0..6)
            .all(|at| before.mesh::<4>().unwrap().corners(at) == after.mesh().unwrap().corners(at))
    );
    assert_eq!(after.read::<u8>(Vertices, "bone")?, [1, 1, 1, 0, 0, 0, 1, 0]);
    assert_eq!(after.topology::<2>(), [[3, 1], [3, 2]]);
    Ok(())
}

#[test]
fn bad_changes_are_refused_and_change_nothing() {
    pool!(pool);
    let mut mixed = mixed(pool);
    let before = contents(&mixed);
    assert_eq!(refusal(mixed.resize(Vertices, 7)), ErrorKind::IndexOutOfRange);
    assert_eq!(refusal(mixed.resize(Edges, usize::MAX)), ErrorKind::TooLarge);
    assert_eq!(refusal(mixed.resize(Vertices, 1 << 30)), ErrorKind::BlockTooSmall);
    assert_eq!(refusal(mixed.reorder(Edges, &[0])), ErrorKind::InvalidArgument);
    assert_eq!(refusal(mixed.reorder(Edges, &[1, 1])), ErrorKind::InvalidArgument);
    assert_eq!(refusal(mixed.reorder(Edges, &[0, 2])), ErrorKind::IndexOutOfRange);
    assert_eq!(refusal(mixed.create(Edges, "", 0u8)), ErrorKind::InvalidArgument);
    assert_eq!(refusal(mixed.create(Edges, "wide", [0u8; 512])), ErrorKind::InvalidArgument);
    assert_eq!(refusal(mixed.set_text(Triangles, "group", 3, "x")), ErrorKind::IndexOutOfRange);
    assert_eq!(refusal(mixed.write::<u32>(Triangles, "group")), ErrorKind::WrongType);
    assert_eq!(refusal(mixed.open([(Vertices, "bone"); 2])), ErrorKind::InvalidArgument);
    assert_eq!(contents(&mixed), before);
}

#[test]
fn the_number_of_columns_is_limited() {
    pool!(pool);
    let mut cube = cube(pool);
    let fault = (0..).find_map(|number| cube.create(Meta, &format!("{number}"), 0u8).err());
    assert_eq!(fault.map(|error| error.kind), Some(ErrorKind::TooLarge));
    assert_eq!(cube.columns(Meta).count(), MAX_COLUMNS - 5);
}

#[test]
fn text_that_keeps_changing_takes_bounded_room() -> Result<()> {
    pool!(pool);
    let mut cube = cube(pool);
    add_texts(&mut cube, Vertices, "state", |_| "kept");
    let used = pool.used();
    for frame in 0..100_000 {
        cube.set_text(Vertices, "state", 1, format!("frame {frame}"))?;
        assert!(pool.used() < used + 2048);
    }
    assert_eq!(texts(&cube, Vertices, "state")[..3], ["kept", "frame 99999", "kept"]);
    Ok(())
}
