//! The store and the operations on a complex, beside the heap doing the same by hand.

use criterion::{Criterion, Throughput};
use hewn::*;
use hewn_benches::{arena, c_call, coords, indices, quick};
use hewn_kernel::math::{Transform, Vector};
use hewn_testkit::{Solid, block, shapes};
use std::collections::HashMap;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use std::rc::Rc;

const BLOCK: usize = 1 << 28;

/// Clone on write as one would build it on the standard library.
type HeapComplex = HashMap<&'static str, Rc<Vec<[f64; 3]>>>;

/// A complex whose vertices also have a velocity.
fn create<const N: usize>(
    store: *mut HewnStore,
    positions: &[[f64; 3]],
    simplices: &[[u32; N]],
) -> HewnComplex {
    let (mut complex, name) = (0, c"velocity".as_ptr());
    c_call!(hewn_complex_create(
        &mut complex,
        store,
        N as u32 - 1,
        &coords(positions),
        &indices(simplices)
    ));
    c_call!(hewn_column_create(
        null_mut(),
        store,
        complex,
        HEWN_VERTICES,
        name,
        HEWN_KIND_F64,
        3,
        HEWN_ROLE_VECTOR,
        null()
    ));
    complex
}

fn edit(store: *mut HewnStore, complex: HewnComplex) {
    let (mut column, mut data) = (0, null_mut());
    c_call!(hewn_column_find(&mut column, store, complex, HEWN_VERTICES, c"velocity".as_ptr()));
    c_call!(hewn_column_begin_write(&mut data, null_mut(), store, column, HEWN_KIND_F64, 3));
    c_call!(hewn_column_end_write(store, column));
}

fn sharing(criterion: &mut Criterion, store: *mut HewnStore, vertices: usize) {
    let positions = vec![[1.0; 3]; vertices];
    let complex = create(store, &positions, &[[0, 1, 2]]);
    let names = ["position", "topology", "transform", "velocity"];
    let mut heap: HeapComplex = names.map(|name| (name, Rc::new(positions.clone()))).into();
    let edit_heap =
        |heap: &mut HeapComplex| _ = black_box(heap.get_mut("velocity").map(Rc::make_mut));
    let with_copy = |work: &dyn Fn(HewnComplex)| {
        let mut copy = 0;
        c_call!(hewn_complex_copy(&mut copy, store, complex));
        work(copy);
        c_call!(hewn_complex_destroy(store, copy));
    };

    let mut group = criterion.benchmark_group(format!("{vertices} vertices"));
    let mut time = |name: &str, work: &mut dyn FnMut()| {
        group.bench_function(name, |bencher| bencher.iter(&mut *work));
    };
    time("copy/hewn", &mut || with_copy(&|_| ()));
    time("copy/heap", &mut || _ = black_box(heap.clone()));
    time("copy and edit/hewn", &mut || with_copy(&|copy| edit(store, copy)));
    time("copy and edit/heap", &mut || edit_heap(&mut heap.clone()));
    time("edit/hewn", &mut || edit(store, complex));
    time("edit/heap", &mut || edit_heap(&mut heap));
}

/// Each throughput counts the simplices of the input.
fn operations(criterion: &mut Criterion, store: *mut HewnStore, size: u32) {
    let mut scratch = block(BLOCK);
    let arena = &mut arena(&mut scratch);
    let (ring, cells) =
        (shapes::bumpy_torus(8 * size, 4 * size), Solid::voxels([size as i32; 3], |_| true));
    let corners: Vec<[f64; 3]> = ring.corners().flatten().map(Into::into).collect();
    let apart: Vec<_> =
        (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    let (surface, soup) =
        (create(store, &ring.positions, &ring.triangles), create(store, &corners, &apart));
    let solid = create(store, &cells.positions, &cells.tetrahedra);
    let turn = HewnTransform::from(Transform::rotate(Vector::Y, 1.0).expect("y has a length"));

    let mut time = |name: &str, count: usize, work: &mut dyn FnMut(*mut HewnComplex)| {
        let mut group = criterion.benchmark_group(format!("{count} simplices"));
        group.throughput(Throughput::Elements(count as u64)).bench_function(name, |bencher| {
            bencher.iter(|| {
                let mut result = 0;
                work(&mut result);
                if result != 0 {
                    c_call!(hewn_complex_destroy(store, result));
                }
            });
        });
    };
    let (triangles, tetrahedra) = (ring.triangles.len(), cells.tetrahedra.len());
    time("transform", triangles, &mut |_| c_call!(hewn_complex_transform(store, surface, &turn)));
    time("merge with itself", triangles, &mut |out| {
        c_call!(hewn_complex_merge(out, store, [surface; 2].as_ptr(), 2))
    });
    time("weld/hewn", triangles, &mut |out| {
        c_call!(hewn_complex_weld(out, store, soup, null(), arena))
    });
    let vertices: Vec<[[f64; 3]; 2]> = corners.iter().map(|&corner| [corner, [0.0; 3]]).collect();
    time("weld/meshopt", triangles, &mut |_| {
        let (count, remap) = meshopt::generate_vertex_remap(&vertices, None);
        let welded = meshopt::remap_vertex_buffer(&vertices, count, &remap);
        black_box((welded, meshopt::remap_index_buffer(None, vertices.len(), &remap)));
    });
    time("normals", triangles, &mut |out| {
        c_call!(hewn_complex_vertex_normals(out, store, surface, 0.5, arena))
    });
    time("parts", triangles, &mut |out| {
        c_call!(hewn_complex_label_parts(out, null_mut(), store, surface, arena))
    });
    time("surface", tetrahedra, &mut |out| c_call!(hewn_complex_surface(out, store, solid, arena)));
}

fn main() {
    let (mut criterion, mut memory, mut store) =
        (quick().configure_from_args(), block(BLOCK), null_mut());
    c_call!(hewn_store_create(&mut store, memory.as_mut_ptr().cast(), BLOCK, 16));
    [8, 100_000].into_iter().for_each(|vertices| sharing(&mut criterion, store, vertices));
    [2, 32].into_iter().for_each(|size| operations(&mut criterion, store, size));
}
