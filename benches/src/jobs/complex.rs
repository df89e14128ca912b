//! The store, and the operations on a complex whose vertices also have a velocity.

use super::files::Desk;
use crate::Bench;
use crate::abi::*;
use crate::race::Size;
use hewn::*;
use hewn_testkit::{Solid, shapes};
use std::ptr::{null, null_mut};

fn create<const N: usize>(store: *mut HewnStore, at: &[[f64; 3]], of: &[[u32; N]]) -> HewnComplex {
    let complex = ask!(hewn_complex_create(store, N as u32 - 1, &coords(at), &indices(of)));
    let (name, role) = (c"velocity".as_ptr(), HEWN_ROLE_VECTOR);
    call!(hewn_column_create(
        null_mut(),
        store,
        complex,
        HEWN_VERTICES,
        name,
        HEWN_KIND_F64,
        3,
        role,
        null()
    ));
    complex
}

fn edit(store: *mut HewnStore, complex: HewnComplex) -> HewnComplex {
    let column = ask!(hewn_column_find(store, complex, HEWN_VERTICES, c"velocity".as_ptr()));
    call!(hewn_column_begin_write(&mut null_mut(), null_mut(), store, column, HEWN_KIND_F64, 3));
    call!(hewn_column_end_write(store, column));
    complex
}

fn operations(bench: &mut Bench, input: &str, size: u32) {
    let desk = Desk::new();
    let (store, arena) = (desk.store, desk.scratch.arena());
    let (ring, cells) = (
        shapes::bumpy_torus(6 * size, 8 * size),
        Solid::voxels([size as i32, size as i32, 16], |_| true),
    );
    let corners: Vec<[f64; 3]> = ring.corners().flatten().map(Into::into).collect();
    let apart: Vec<_> = (0..corners.len() as u32).step_by(3).map(|k| [k, k + 1, k + 2]).collect();
    let (mesh, soup) =
        (create(store, &ring.positions, &ring.triangles), create(store, &corners, &apart));
    let solid = create(store, &cells.positions, &cells.tetrahedra);
    let turn: HewnTransform = ask!(hewn_transform_rotate([0.0, 1.0, 0.0].as_ptr(), 1.0));
    let (call, each) = (
        Size { input, elements: 1, unit: "call" },
        Size { input, elements: apart.len(), unit: "simplex" },
    );
    bench.solo("Complex: open and close a column", call, &|| _ = edit(store, mesh));
    bench.solo("Complex: transform", each, &|| call!(hewn_complex_transform(store, mesh, &turn)));
    let mut make = |job: &str, size, make: &dyn Fn() -> HewnComplex| {
        bench
            .solo(&format!("Complex: {job}"), size, &|| call!(hewn_complex_destroy(store, make())));
    };
    make("copy", call, &|| ask!(hewn_complex_copy(store, mesh)));
    make("copy and edit", each, &|| edit(store, ask!(hewn_complex_copy(store, mesh))));
    make("merge two", each, &|| ask!(hewn_complex_merge(store, [mesh; 2].as_ptr(), 2)));
    make("weld", each, &|| ask!(hewn_complex_weld(store, soup, null(), arena)));
    make("normals", each, &|| ask!(hewn_complex_vertex_normals(store, mesh, 0.5, arena)));
    make("parts", each, &|| ask!(hewn_complex_label_parts(null_mut(), store, mesh, arena)));
    make("surface", each, &|| ask!(hewn_complex_surface(store, solid, arena)));
}

pub fn run(bench: &mut Bench) {
    operations(bench, "96 simplices", 1);
    operations(bench, "98k", 32);
}
