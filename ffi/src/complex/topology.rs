//! Operations that read how a complex is connected. Each makes another complex, which shares the
//! columns that did not change.

use super::named;
use crate::call::{Call, call};
use crate::{HewnArena, HewnComplex, HewnError, HewnStatus, HewnStore};
use hewn_kernel::complex::Complex;

/// Triangles face out of the solid. A vertex normal that is left behind them is turned round too.
pub const HEWN_ORIENT_OUTWARD: u32 = 0;
/// Triangles face the way that the vertices' column "normal" does.
pub const HEWN_ORIENT_BY_NORMALS: u32 = 1;

/// Makes the outward boundary of the tetrahedra as a mesh of triangles, or a copy if there are none.
///
/// A face has the attributes of its tetrahedron, which it names in the `uint32_t` column "parent".
/// Those of a triangle on the same vertices take precedence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_surface(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.derive_complex(result, store, source, arena, Complex::surface))
}

/// Makes a copy whose vertices and simplices have the `uint8_t` column "on_surface", which is not 0
/// on the boundary of the tetrahedra. On a tetrahedron, bit `k` is the face opposite corner `k`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_label_surface(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.derive_complex(result, store, source, arena, Complex::with_surface_labels)
    })
}

/// Makes a copy with every edge of the triangles and tetrahedra. Those that were lacking follow the
/// others, with each column's default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_derive_edges(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.derive_complex(result, store, source, arena, Complex::with_edges))
}

/// Makes a copy with every face of the tetrahedra. Those that were lacking follow the others, wound
/// as in their first tetrahedron, with each column's default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_derive_faces(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.derive_complex(result, store, source, arena, Complex::with_faces))
}

/// Makes a copy whose tetrahedra have a positive volume, and whose triangles face as `orientation`
/// says: `HEWN_ORIENT_OUTWARD` or `HEWN_ORIENT_BY_NORMALS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_orient(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    orientation: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.derive_complex(result, store, source, arena, |source, arena| {
        source.oriented(named("orientation", orientation)?, arena)
    }))
}

/// Makes a copy whose vertices and simplices have their connected part in the `uint32_t` column
/// "part". A vertex that no simplex uses is a part too. `count` gets their number, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_label_parts(
    result: *mut HewnComplex,
    count: *mut usize,
    store: *mut HewnStore,
    source: HewnComplex,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (count, mut parts) = (call.optional("count", count, Call::slot)?, 0);
        call.derive_complex(result, store, source, arena, |source, arena| {
            let labelled;
            (labelled, parts) = source.with_parts(arena)?;
            Ok(labelled)
        })?;
        count.into_iter().for_each(|count| count.write(parts));
        Ok(())
    })
}

/// Makes a complex of one of the parts that `hewn_complex_label_parts` has labelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_part(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    part: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.derive_complex(result, store, source, arena, |source, arena| source.part(part, arena))
    })
}

/// Makes a copy whose vertices have the column "normal", smooth across seams and in a soup.
///
/// Vertices are split along edges that bend by more than `crease_radians`. They keep their numbers,
/// and the copies follow them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_vertex_normals(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    crease_radians: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.derive_complex(result, store, source, arena, |source, arena| {
        source.with_normals(crease_radians, arena)
    }))
}
