//! Every operation, with the pool and then the arena at each size up to enough.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::*;
use hewn_kernel::math::{Transform, Vector};
use hewn_kernel::memory::{Arena, Buffer};
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::block;

type Operation = for<'s> fn(&mut Complex<'s>, &mut Arena<'_>) -> Result<()>;

/// An operation that returns another complex, which then replaces its source.
macro_rules! replacing {
    (|$complex:ident, $arena:pat_param| $result:expr) => {
        |$complex, $arena| $result.map(|result| *$complex = result)
    };
}

const OPERATIONS: &[Operation] = &[
    |c, _| c.create(Vertices, "mass", 1.0),
    |c, _| c.create_text(Edges, "name", "rope"),
    |c, _| c.destroy(Vertices, "bone"),
    |c, _| c.resize(Vertices, 40),
    |c, _| c.resize(Tetrahedra, 1),
    |c, _| c.reorder(Vertices, &[7, 6, 5, 4, 3, 2, 1, 0]),
    |c, _| c.write(Vertices, "bone").map(|rows| rows.fill(9u8)),
    |c, _| c.open([(Vertices, "position"), (Vertices, "normal")]).map(drop),
    |c, _| {
        c.set_text(Triangles, "group", 1, "a name that is longer than the room after the others")
    },
    |c, _| c.transform(&Transform::scale(Vector::new(-1.0, 2.0, 3.0))?),
    replacing!(|c, arena| c.welded(&WeldOptions { tolerance: 1.2, ..Default::default() }, arena)),
    replacing!(|c, _| c.baked()),
    replacing!(|c, _| Complex::merged([&*c, &*c])),
    replacing!(|c, arena| c.surface(arena)),
    replacing!(|c, arena| c.with_surface_labels(arena)),
    replacing!(|c, arena| c.with_edges(arena)),
    replacing!(|c, arena| c.with_faces(arena)),
    replacing!(|c, arena| c.oriented(Orientation::Outward, arena)),
    replacing!(|c, arena| c.oriented(Orientation::ByNormals, arena)),
    replacing!(|c, arena| c.with_parts(arena).and_then(|(parts, _)| parts.part(0, arena))),
    replacing!(|c, arena| c.with_normals(0.5, arena)),
    replacing!(|c, arena| c.filtered(&FilterOptions::default(), arena).map(|(result, _)| result)),
    replacing!(|c, _| c.remeshed(&SourceMap { vertex_sources: &[3, 1], ..Default::default() })),
];

/// The result, or `None` after a refusal that has changed nothing.
fn attempt(
    operation: Operation,
    is_shared: bool,
    room: usize,
    scratch: usize,
) -> Option<Vec<String>> {
    let mut memory = block(1 << 16);
    let pool = hewn_kernel::memory::Pool::new(&mut memory).unwrap();
    let empty = pool.free();
    let mut complex = mixed(pool);
    let (before, copy) = (contents(&complex), is_shared.then(|| complex.clone()));
    let mut ballast = Vec::new();
    while pool.free() > room {
        ballast.push(Buffer::<u8>::with_capacity(pool, 1).map_err(drop));
        if ballast.last().unwrap().is_err() {
            break;
        }
    }
    let result = operation(&mut complex, &mut Arena::new(&mut block(scratch)));
    let after = contents(&complex);
    assert!(copy.iter().all(|copy| contents(copy) == before), "a copy changed");
    drop((complex, copy, ballast));
    assert_eq!(pool.free(), empty, "memory leaked");
    let Err(error) = result else { return Some(after) };
    assert_eq!((error.kind, after), (ErrorKind::BlockTooSmall, before));
    assert!(error.needed > if error.subject == "store" { 1 << 16 } else { scratch }, "{error}");
    None
}

/// Raises a size until it is enough, and then the result must be the usual one.
fn sweep(step: usize, attempt: impl Fn(Operation, usize) -> Option<Vec<String>>) {
    for (number, &operation) in OPERATIONS.iter().enumerate() {
        let first = (0..1 << 15).step_by(step).find_map(|size| attempt(operation, size));
        assert!(first.is_some() && first == attempt(operation, 1 << 15), "operation {number}");
    }
}

#[test]
fn a_full_pool_leaves_complexes_as_they_were() {
    for is_shared in [false, true] {
        sweep(64, |operation, room| attempt(operation, is_shared, room, 1 << 15));
    }
}

#[test]
fn a_full_arena_leaves_complexes_as_they_were() {
    sweep(13, |operation, scratch| attempt(operation, false, usize::MAX, scratch));
}
