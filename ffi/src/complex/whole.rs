//! Making, copying, describing and resizing complexes.

use super::named;
use crate::call::{Call, call};
use crate::{HewnComplex, HewnCoords, HewnError, HewnIndices, HewnShape, HewnStatus, HewnStore};
use hewn_kernel::Error;
use hewn_kernel::complex::{Collection, Complex, ComplexId};

/// What a complex holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnComplexInfo {
    /// The rows of each collection, indexed by `HEWN_VERTICES` and the like.
    pub rows: [usize; 6],
    /// The columns of each collection.
    pub columns: [usize; 6],
    /// 3 if there are tetrahedra, or else 2 if there are triangles, 1 if there are edges, or 0.
    pub dim: u32,
    /// The kind of shape if the geometry is implicit, or 0.
    pub uid: u32,
}

/// Makes a point cloud, or a mesh of lines, triangles or tetrahedra, for a `dim` from 0 to 3.
///
/// The positions are copied in their own precision, and each simplex has `dim + 1` corners. A
/// point cloud's `simplices` must be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_create(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    dim: u32,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.new_complex(result, store, |call, store| match dim {
        0 if simplices.is_null() =>
            Complex::point_cloud(store.pool(), call.coords("positions", positions)?),
        0 => Err(Error::invalid("simplices", "a point cloud has none")),
        1 => Complex::from_mesh(store.pool(), &call.mesh::<2>(positions, simplices)?),
        2 => Complex::from_mesh(store.pool(), &call.mesh::<3>(positions, simplices)?),
        3 => Complex::from_mesh(store.pool(), &call.mesh::<4>(positions, simplices)?),
        _ => Err(Error::invalid("dim", "is not from 0 to 3")),
    }))
}

/// Makes implicit geometry with one instance. `uid` is a kind of shape: 1 for a half-plane.
///
/// Each instance has the columns "P" and, as its kind needs, "N", "radius", "axis" and
/// "half_size", all of doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_create_implicit(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    uid: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.new_complex(result, store, |_, store| {
            Complex::implicit(store.pool(), named("uid", uid)?)
        })
    })
}

/// Makes implicit geometry whose one instance is `shape`. A turned box is placed by its transform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_from_shape(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    shape: *const HewnShape,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.new_complex(result, store, |call, store| {
        Complex::from_shape(store.pool(), &call.shape("shape", shape)?)
    }))
}

/// Copies a complex in constant time. The two share each column until one of them writes to it.
///
/// It is refused while a column is open, as are resizing, reordering, destroying and operations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_copy(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.new_complex(result, store, |_, store| store.idle(ComplexId(source)).cloned())
    })
}

/// Destroys a complex. Its handle and its columns' then give `HEWN_ERR_STALE_HANDLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_destroy(
    store: *mut HewnStore,
    handle: HewnComplex,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call
        .change_store(store, |_, store| store.remove(ComplexId(handle)).map(drop)))
}

/// Counts what a complex holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_info(
    info: *mut HewnComplexInfo,
    store: *const HewnStore,
    handle: HewnComplex,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let complex = call.store(store)?.get(ComplexId(handle))?;
        let counts = HewnComplexInfo {
            rows: Collection::ALL.map(|collection| complex.size(collection)),
            columns: Collection::ALL.map(|collection| complex.columns(collection).count()),
            dim: complex.dim() as u32,
            uid: complex.shape_kind().map_or(0, |kind| kind as u32),
        };
        call.answer(info, counts)
    })
}

/// Describes the positions, and the simplices of dimension `dim`, for any call that takes a mesh.
///
/// Nothing is copied, and the views hold until the complex next changes. `simplices` may be null,
/// and then `dim` is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_mesh(
    positions: *mut HewnCoords,
    simplices: *mut HewnIndices,
    store: *const HewnStore,
    handle: HewnComplex,
    dim: u32,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let complex = call.store(store)?.get(ComplexId(handle))?;
        let positions = call.slot("positions", positions)?;
        if let Some(simplices) = call.optional("simplices", simplices, Call::slot)? {
            let of_dim = Collection::SIMPLICES.get((dim as usize).wrapping_sub(1));
            let topology =
                complex.protected(*of_dim.ok_or(Error::invalid("dim", "is not from 1 to 3"))?);
            let (data, count) = (topology.bytes().as_ptr().cast(), topology.rows());
            simplices.write(HewnIndices { data, count, ..Default::default() });
        }
        let position = complex.protected(Collection::Vertices);
        let (data, count) = (position.bytes().as_ptr().cast(), position.rows());
        let scalar = position.value_type().kind as u32;
        positions.write(HewnCoords { data, count, scalar, ..Default::default() });
        Ok(())
    })
}

/// One instance of implicit geometry, placed by its transform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_shape(
    shape: *mut HewnShape,
    store: *const HewnStore,
    handle: HewnComplex,
    instance: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let placed = call.store(store)?.get(ComplexId(handle))?.shape(instance)?;
        call.answer(shape, placed.into())
    })
}

/// Sets the number of rows in a collection. New rows hold each column's default.
///
/// Meta cannot be resized, and a vertex that a simplex uses cannot be removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_resize(
    store: *mut HewnStore,
    handle: HewnComplex,
    collection: u32,
    rows: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| call.change_store(store, |_, store| {
        store.get_mut(ComplexId(handle))?.resize(named("collection", collection)?, rows)
    }))
}

/// Moves the row `order[i]` to `i`, in every column. The simplices follow their vertices.
///
/// `order` names each of the collection's `rows` once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_reorder(
    store: *mut HewnStore,
    handle: HewnComplex,
    collection: u32,
    order: *const u32,
    rows: usize,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let order = call.slice("order", order, rows)?;
        call.change_store_with(store, order, |store, order| {
            store.get_mut(ComplexId(handle))?.reorder(named("collection", collection)?, order)
        })
    })
}
