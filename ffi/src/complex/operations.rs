//! Operations on a whole complex, which carry its attributes along.

use crate::call::{Call, call};
use crate::{HewnArena, HewnComplex, HewnError, HewnStatus, HewnStore, HewnTransform};
use hewn_kernel::complex::{Complex, ComplexId, WeldOptions};
use hewn_kernel::memory::{Arena, Buffer};
use hewn_kernel::{Error, Result};

/// For `hewn_complex_scratch`: `hewn_complex_weld`.
pub const HEWN_OPERATION_WELD: u32 = 0;
/// For `hewn_complex_scratch`: `hewn_complex_surface` and `hewn_complex_label_surface`.
pub const HEWN_OPERATION_SURFACE: u32 = 1;
/// For `hewn_complex_scratch`: `hewn_complex_derive_edges`.
pub const HEWN_OPERATION_EDGES: u32 = 2;
/// For `hewn_complex_scratch`: `hewn_complex_derive_faces`.
pub const HEWN_OPERATION_FACES: u32 = 3;
/// For `hewn_complex_scratch`: `hewn_complex_orient`.
pub const HEWN_OPERATION_ORIENT: u32 = 4;
/// For `hewn_complex_scratch`: `hewn_complex_label_parts` and `hewn_complex_part`.
pub const HEWN_OPERATION_PARTS: u32 = 5;
/// For `hewn_complex_scratch`: `hewn_complex_vertex_normals`.
pub const HEWN_OPERATION_NORMALS: u32 = 6;
/// For `hewn_complex_scratch`: `hewn_complex_filter`.
pub const HEWN_OPERATION_FILTER: u32 = 7;

/// How to weld a complex. Zeroed, it merges only vertices that are equal in every column.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnComplexWeldOptions {
    /// The furthest that a vertex may move.
    pub tolerance: f64,
    /// If not 0, vertices whose attributes differ merge too, and keep those of the first.
    pub ignore_attributes: u32,
}

impl Call<'_> {
    /// Keeps the complex that `operation` makes from `source`, and gives the host its handle.
    #[inline]
    pub(super) fn derive_complex(
        &mut self,
        result: *mut HewnComplex,
        store: *mut HewnStore,
        source: HewnComplex,
        arena: *mut HewnArena,
        operation: impl FnOnce(&Complex<'static>, &mut Arena<'_>) -> Result<Complex<'static>>,
    ) -> Result<()> {
        self.new_complex(result, store, |call, store| {
            let source = store.idle(ComplexId(source))?;
            call.with_arena(arena, |arena| operation(source, arena))
        })
    }
}

/// An arena size that is enough for one operation on this complex: `HEWN_OPERATION_WELD` or the like.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_scratch(
    bytes: *mut usize,
    store: *const HewnStore,
    handle: HewnComplex,
    operation: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let complex = call.store(store)?.get(ComplexId(handle))?;
        let size = match operation {
            HEWN_OPERATION_WELD => complex.weld_scratch(),
            HEWN_OPERATION_SURFACE => complex.surface_scratch(),
            HEWN_OPERATION_EDGES => complex.edges_scratch(),
            HEWN_OPERATION_FACES => complex.faces_scratch(),
            HEWN_OPERATION_ORIENT => complex.orient_scratch(),
            HEWN_OPERATION_PARTS => complex.parts_scratch(),
            HEWN_OPERATION_NORMALS => complex.normals_scratch(),
            HEWN_OPERATION_FILTER => complex.filter_scratch(),
            _ => return Err(Error::invalid("operation", "is no known constant")),
        };
        call.answer(bytes, size)
    })
}

/// Transforms a complex in its own space, before its instances place it.
///
/// Each column of vertices or simplices follows its role. If the transform mirrors, triangles and
/// tetrahedra are rewound. Implicit geometry takes the transform into its instances' matrices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_transform(
    store: *mut HewnStore,
    handle: HewnComplex,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let transform = call.transform(transform)?;
        call.change_store(store, |_, store| store.get_mut(ComplexId(handle))?.transform(&transform))
    })
}

/// Makes a complex whose vertices are merged as in `hewn_points_weld`.
///
/// Vertices whose attributes differ stay apart, but move to the same place, so that no seam opens.
/// A simplex that loses a corner is dropped. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_weld(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    options: *const HewnComplexWeldOptions,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let HewnComplexWeldOptions { tolerance, ignore_attributes } =
            call.optional("options", options, Call::value)?.unwrap_or_default();
        let options = WeldOptions { tolerance, ignore_attributes: ignore_attributes != 0 };
        call.derive_complex(result, store, source, arena, |source, arena| {
            source.welded(&options, arena)
        })
    })
}

/// Makes a complex with one unmoved instance, which holds a placed copy of the geometry for each
/// instance of `source`. The instances' attributes move to their vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_bake(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.new_complex(result, store, |_, store| store.idle(ComplexId(source))?.baked())
    })
}

/// Makes a complex with the rows of `count` others, in order, each baked first.
///
/// Rows get the default of a column that their part lacks. Columns of one name must have one type,
/// except that floats widen to doubles. Implicit parts must be of one kind, and keep their instances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_merge(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    parts: *const HewnComplex,
    count: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.new_complex(result, store, |call, store| {
        let handles = call.slice("parts", parts, count)?;
        let mut parts = Buffer::with_capacity(store.pool(), count)?;
        handles.iter().try_for_each(|&handle| parts.push(store.idle(ComplexId(handle))?))?;
        Complex::merged(parts.iter().copied())
    }))
}
