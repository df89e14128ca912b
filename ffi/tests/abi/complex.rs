use crate::harness::{Outputs, Trial};
use hewn::*;
use hewn_kernel::ErrorKind;
use hewn_kernel::math::{Point, Transform, Vector};
use hewn_kernel::shape::Shape;
use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

const BLOCK: usize = 1 << 16;
/// The last point repeats the first.
const POINTS: [[f64; 3]; 5] =
    [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.], [0., 0., 0.]];
const INVERTED: [[u32; 4]; 1] = [[0, 1, 3, 2]];

/// Makes a call that must succeed. With `_` first, it gives that output.
macro_rules! ok {
    ($function:ident(_, $($argument:expr),*)) => {{
        let mut result = Default::default();
        ok!($function(&mut result, $($argument),*));
        result
    }};
    ($function:ident($($argument:expr),*)) => {
        assert_eq!(unsafe { $function($($argument,)* null_mut()) }, HEWN_OK)
    };
}

/// A store with one tetrahedron, whose vertices have a "part" and whose meta has a "name".
struct Host {
    block: *mut [MaybeUninit<u8>],
    store: *mut HewnStore,
    solid: HewnComplex,
    part: HewnColumn,
    name: HewnColumn,
}

impl Host {
    fn new() -> Self {
        Self::over(Box::into_raw(hewn_testkit::block(BLOCK)))
    }

    fn over(block: *mut [MaybeUninit<u8>]) -> Self {
        let store = ok!(hewn_store_create(_, block.cast(), BLOCK, 4));
        let (data, scalar) = (POINTS.as_ptr().cast(), HEWN_F64);
        let positions = HewnCoords { data, count: 5, scalar, ..Default::default() };
        let simplices =
            HewnIndices { data: INVERTED.as_ptr().cast(), count: 1, ..Default::default() };
        let solid = ok!(hewn_complex_create(_, store, 3, &positions, &simplices));
        let create = |collection, name: &CStr, kind, default| {
            ok!(hewn_column_create(_, store, solid, collection, name.as_ptr(), kind, 1, 0, default))
        };
        let part = create(HEWN_VERTICES, c"part", HEWN_KIND_U32, null());
        let name = create(HEWN_META, c"name", HEWN_KIND_TEXT, c"solid".as_ptr().cast::<c_void>());
        Self { block, store, solid, part, name }
    }

    /// The store as it began, which is null or misaligned in some trials.
    fn fresh(&self, t: &Trial) -> *mut HewnStore {
        std::mem::forget(Self::over(self.block));
        let probe = t.value(&0u64);
        if probe.is_null() { null_mut() } else { self.store.wrapping_byte_add(probe.addr() % 8) }
    }

    /// Sweeps an operation, and runs it once more to leave its result in the store.
    fn rows_after(&self, call: impl Fn(&Trial) -> HewnStatus) -> [usize; 4] {
        let result = crate::harness::sweep(&call).value(0);
        assert_eq!(call(&Trial::default()), HEWN_OK);
        let info: HewnComplexInfo = ok!(hewn_complex_info(_, self.store, result));
        *info.rows.first_chunk().unwrap()
    }

    /// Sweeps a change, and runs it once more to leave it in the store.
    fn change(&self, call: impl Fn(&Trial) -> HewnStatus) -> Outputs {
        let outputs = crate::harness::sweep(&call);
        assert_eq!(call(&Trial::default()), HEWN_OK);
        outputs
    }

    fn scratch(&self, operation: u32) -> usize {
        sweep!(t => hewn_complex_scratch(t.out(), self.fresh(t), self.solid, operation, t.error()))
            .value(0)
    }

    fn tetrahedron(&self, complex: HewnComplex) -> [u32; 4] {
        let mut simplices = HewnIndices::default();
        let _: HewnCoords = ok!(hewn_complex_mesh(_, &mut simplices, self.store, complex, 3));
        unsafe { *simplices.data.cast() }
    }

    fn column_status(&self, column: HewnColumn) -> HewnStatus {
        unsafe { hewn_column_info(&mut Default::default(), self.store, column, null_mut()) }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        drop(unsafe { Box::from_raw(self.block) });
    }
}

fn string(t: &Trial, text: &CStr) -> *const c_char {
    t.unchecked().slice(text.to_bytes_with_nul()).cast()
}

#[test]
fn stores() {
    let create = |t: &Trial, (block, size)| {
        trial!(t => hewn_store_create(&mut null_mut(), block, size, 3, t.error()))(t)
    };
    crate::harness::sweep(|t| create(t, t.block(hewn_store_size(3, 0, 0))));
    let h = Host::new();
    let free: usize = sweep!(t => hewn_store_available(t.out(), h.fresh(t), t.error())).value(0);
    assert!((BLOCK - 8192..BLOCK).contains(&free));
}

#[test]
fn making_complexes() {
    let h = Host::new();
    assert_eq!(h.rows_after(trial!(t => hewn_complex_create(t.out(), h.fresh(t), 1, t.coords(&POINTS), t.indices(&[[0, 1]]), t.error()))), [5, 1, 0, 0]);
    assert_eq!(h.rows_after(trial!(t => hewn_complex_create(t.out(), h.fresh(t), 0, t.coords(&POINTS), null(), t.error()))), [5, 0, 0, 0]);
    assert_eq!(
        h.rows_after(trial!(t => hewn_complex_copy(t.out(), h.fresh(t), h.solid, t.error()))),
        [5, 0, 0, 1]
    );
    h.change(trial!(t => hewn_complex_destroy(h.fresh(t), h.solid, t.error())));
    assert_eq!(h.column_status(h.part), ErrorKind::StaleHandle as HewnStatus);
}

#[test]
fn implicit_geometry() {
    let h = Host::new();
    let floor =
        h.change(trial!(t => hewn_complex_create_implicit(t.out(), h.fresh(t), 1, t.error())));
    let info: HewnComplexInfo = ok!(hewn_complex_info(_, h.store, floor.value(0)));
    assert_eq!(info.uid, 1);
    let ball = HewnShape::from(Shape::sphere(Point::new(1.0, 2.0, 3.0), 4.0).unwrap());
    let made = h
        .change(
            trial!(t => hewn_complex_from_shape(t.out(), h.fresh(t), t.value(&ball), t.error())),
        )
        .value(0);
    let out = sweep!(t => hewn_complex_shape(t.out(), h.store, made, 0, t.error()));
    assert_eq!(out.value::<HewnShape>(0), ball);
}

#[test]
fn describing_and_changing_rows() {
    let h = Host::new();
    sweep!(t => hewn_complex_mesh(t.out(), t.nullable().out(), h.fresh(t), h.solid, 3, t.error()));
    assert_eq!(h.tetrahedron(h.solid), INVERTED[0]);
    h.change(trial!(t => hewn_complex_reorder(h.fresh(t), h.solid, HEWN_VERTICES, t.slice(&[4, 3, 2, 1, 0]), 5, t.error())));
    assert_eq!(h.tetrahedron(h.solid), [4, 3, 1, 2]);
    h.change(trial!(t => hewn_complex_resize(h.fresh(t), h.solid, HEWN_INSTANCES, 7, t.error())));
    let info: HewnComplexInfo =
        sweep!(t => hewn_complex_info(t.out(), h.store, h.solid, t.error())).value(0);
    assert_eq!((info.rows, info.columns, info.dim), ([5, 0, 0, 1, 7, 1], [2, 1, 1, 1, 1, 1], 3));
}

#[test]
fn columns() {
    let h = Host::new();
    let found = sweep!(t => hewn_column_find(t.out(), h.fresh(t), h.solid, HEWN_VERTICES, string(t, c"part"), t.error()));
    let listed =
        sweep!(t => hewn_column_at(t.out(), h.fresh(t), h.solid, HEWN_VERTICES, 1, t.error()));
    assert_eq!([found.value::<HewnColumn>(0), listed.value(0)], [h.part; 2]);
    let made = h.change(trial!(t => hewn_column_create(t.nullable().out(), h.fresh(t), h.solid, HEWN_VERTICES, string(t, c"v"), HEWN_KIND_F32, 3, HEWN_ROLE_VECTOR, [1f32; 3].as_ptr().cast(), t.error()))).value(0);
    let info: HewnColumnInfo =
        sweep!(t => hewn_column_info(t.out(), h.store, made, t.error())).value(0);
    assert_eq!(
        (unsafe { CStr::from_ptr(info.name) }, info.rows, info.role),
        (c"v", 5, HEWN_ROLE_VECTOR)
    );
    h.change(trial!(t => hewn_column_destroy(h.fresh(t), h.part, t.error())));
    assert_eq!(h.column_status(h.part), ErrorKind::StaleHandle as HewnStatus);
}

#[test]
fn values() {
    let h = Host::new();
    let open = |store| {
        let data: *mut c_void =
            ok!(hewn_column_begin_write(_, null_mut(), h.store, h.part, HEWN_KIND_U32, 1));
        unsafe { data.cast::<u32>().write(7) };
        store
    };
    let opened = sweep!(t => hewn_column_begin_write(t.out(), t.nullable().out(), h.fresh(t), h.part, HEWN_KIND_U32, 1, t.error()));
    h.change(trial!(t => hewn_column_end_write(open(h.fresh(t)), h.part, t.error())));
    let read = sweep!(t => hewn_column_read(t.out(), t.nullable().out(), h.store, h.part, HEWN_KIND_U32, 1, t.error()));
    assert_eq!(
        (unsafe { *read.value::<*const [u32; 5]>(0) }, read.value(1)),
        ([7, 0, 0, 0, 0], 5usize)
    );
    assert_eq!(opened, read);

    h.change(
        trial!(t => hewn_column_set_text(h.fresh(t), h.name, 0, string(t, c"wedge"), 5, t.error())),
    );
    let out =
        sweep!(t => hewn_column_text(t.out(), t.nullable().out(), h.store, h.name, 0, t.error()));
    assert_eq!((unsafe { CStr::from_ptr(out.value(0)) }, out.value(1)), (c"wedge", 5usize));
}

#[test]
fn text_may_come_from_the_column_that_it_changes() {
    let h = Host::new();
    let long = c"a string that shrinks until the list of strings has moved a few times";
    ok!(hewn_column_set_text(h.store, h.name, 0, long.as_ptr(), long.count_bytes()));
    for length in (0..long.count_bytes()).rev() {
        let text = ok!(hewn_column_text(_, null_mut(), h.store, h.name, 0));
        assert_eq!(unsafe { CStr::from_ptr(text) }.to_bytes(), &long.to_bytes()[..=length]);
        ok!(hewn_column_set_text(h.store, h.name, 0, text, length));
    }
}

#[test]
fn an_arena_within_the_store_is_refused() {
    let h = Host::new();
    let mut arena = HewnArena {
        memory: h.block.cast::<c_void>().wrapping_byte_add(BLOCK / 2),
        size: 4096,
        peak: 0,
    };
    let status = unsafe { hewn_complex_surface(&mut 0, h.store, h.solid, &mut arena, null_mut()) };
    assert_eq!(status, ErrorKind::InvalidArgument as HewnStatus);
}

#[test]
fn operations() {
    let h = Host::new();
    let mirror = HewnTransform::from(Transform::scale(Vector::new(-1.0, 1.0, 1.0)).unwrap());
    h.change(trial!(t => hewn_complex_transform(h.fresh(t), h.solid, t.value(&mirror), t.error())));
    assert_ne!(h.tetrahedron(h.solid), INVERTED[0]);
    let (options, scratch) = (HewnComplexWeldOptions::default(), h.scratch(HEWN_OPERATION_WELD));
    assert_eq!(h.rows_after(trial!(t => hewn_complex_weld(t.out(), h.fresh(t), h.solid, t.nullable().value(&options), t.arena(scratch), t.error()))), [4, 0, 0, 1]);
    assert_eq!(
        h.rows_after(trial!(t => hewn_complex_bake(t.out(), h.fresh(t), h.solid, t.error()))),
        [5, 0, 0, 1]
    );
    assert_eq!(h.rows_after(trial!(t => hewn_complex_merge(t.out(), h.fresh(t), t.slice(&[h.solid; 3]), 3, t.error()))), [15, 0, 0, 3]);
}

#[test]
fn filtering_and_remeshing() {
    let h = Host::new();
    let (options, scratch) = (HewnFilterOptions::default(), h.scratch(HEWN_OPERATION_FILTER));
    assert_eq!(h.rows_after(trial!(t => hewn_complex_filter(t.out(), t.nullable().out(), h.fresh(t), h.solid, t.nullable().value(&options), 0, t.arena(scratch), t.error()))), [5, 0, 0, 1]);

    let middle = HewnBlend { weights: [0.5, 0.5, 0.0], corners: [1, 2, 3], vertex: 2 };
    let map = |t: &Trial| HewnSourceMap {
        triangles: t.indices(&[[0, 1, 2]]),
        triangle_sources: t.unchecked().slice(&[HEWN_NONE]),
        vertex_sources: t.unchecked().slice(&[0, 3, HEWN_NONE]),
        vertex_count: 3,
        blends: t.slice(&[middle]),
        blend_count: 1,
        positions: null(),
    };
    let made = h.change(trial!(t => hewn_complex_remesh(t.out(), h.fresh(t), h.solid, t.value(&map(t)), t.error()))).value(0);
    let points: HewnCoords = ok!(hewn_complex_mesh(_, null_mut(), h.store, made, 2));
    assert_eq!(
        unsafe { *points.data.cast::<[[f64; 3]; 3]>() },
        [POINTS[0], POINTS[3], [0.5, 0.5, 0.0]]
    );
}

#[test]
fn surfaces_edges_and_faces() {
    let h = Host::new();
    let [surface, edges, faces] =
        [HEWN_OPERATION_SURFACE, HEWN_OPERATION_EDGES, HEWN_OPERATION_FACES]
            .map(|of| h.scratch(of));
    assert_eq!(h.rows_after(trial!(t => hewn_complex_surface(t.out(), h.fresh(t), h.solid, t.arena(surface), t.error()))), [4, 0, 4, 0]);
    assert_eq!(h.rows_after(trial!(t => hewn_complex_label_surface(t.out(), h.fresh(t), h.solid, t.arena(surface), t.error()))), [5, 0, 0, 1]);
    assert_eq!(h.rows_after(trial!(t => hewn_complex_derive_edges(t.out(), h.fresh(t), h.solid, t.arena(edges), t.error()))), [5, 6, 0, 1]);
    assert_eq!(h.rows_after(trial!(t => hewn_complex_derive_faces(t.out(), h.fresh(t), h.solid, t.arena(faces), t.error()))), [5, 0, 4, 1]);
}

#[test]
fn orientation_parts_and_normals() {
    let h = Host::new();
    let [orient, parts, normals] =
        [HEWN_OPERATION_ORIENT, HEWN_OPERATION_PARTS, HEWN_OPERATION_NORMALS]
            .map(|of| h.scratch(of));
    let out = h.change(trial!(t => hewn_complex_orient(t.out(), h.fresh(t), h.solid, HEWN_ORIENT_OUTWARD, t.arena(orient), t.error())));
    assert_eq!(h.tetrahedron(out.value(0)), [0, 1, 2, 3]);
    let out = sweep!(t => hewn_complex_label_parts(t.out(), t.nullable().out(), h.fresh(t), h.solid, t.arena(parts), t.error()));
    assert_eq!(out.value::<usize>(1), 2);
    assert_eq!(h.rows_after(trial!(t => hewn_complex_part(t.out(), h.fresh(t), h.solid, 0, t.arena(parts), t.error()))), [5, 0, 0, 1]);
    assert_eq!(h.rows_after(trial!(t => hewn_complex_vertex_normals(t.out(), h.fresh(t), h.solid, 1.0, t.arena(normals), t.error()))), [5, 0, 0, 1]);
}
