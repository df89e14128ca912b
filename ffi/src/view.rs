//! Batches over a host's own buffers.

use crate::call::{Call, call};
use crate::{
    HewnBounds, HewnCoords, HewnCoordsOut, HewnError, HewnIndicesOut, HewnStatus, HewnTransform,
};
use hewn_kernel::Error;
use hewn_kernel::view::{transform_mesh, transform_vertices};

/// The box around `points`. An error names the first point that is not finite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_bounds(
    bounds: *mut HewnBounds,
    points: *const HewnCoords,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 0 buffers, |call| {
        let around = call.unclaimed_coords::<3>("points", points)?.bounds()?;
        call.answer(bounds, around.into())
    })
}

/// Transforms points, and bounds the results in the same pass.
///
/// `out` needs room for every point, and may describe the same memory as `points`. If `points` is
/// null, the `capacity` elements of `out` are transformed in place. `bounds` may be null. A
/// coordinate that is NaN stays NaN, and is left out of the box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_transform(
    out: *mut HewnCoordsOut,
    bounds: *mut HewnBounds,
    points: *const HewnCoords,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 2 buffers, |call| {
        let transform = call.transform(transform)?;
        let bounds = call.optional("bounds", bounds, Call::slot)?;
        let points = call.batch("points", out, points)?.into_view();
        match bounds {
            Some(bounds) => bounds.write(points.transform_points_with_bounds(&transform).into()),
            None => points.transform_points(&transform),
        }
        Ok(())
    })
}

/// Transforms vectors, which translation leaves alone. The buffers are as in `hewn_points_transform`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_vectors_transform(
    out: *mut HewnCoordsOut,
    vectors: *const HewnCoords,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 2 buffers, |call| {
        let transform = call.transform(transform)?;
        call.batch("vectors", out, vectors)?.into_view().transform_vectors(&transform);
        Ok(())
    })
}

/// Transforms normals and scales them to length 1. Zero stays zero. The buffers are as in
/// `hewn_points_transform`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_normals_transform(
    out: *mut HewnCoordsOut,
    normals: *const HewnCoords,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 2 buffers, |call| {
        let transform = call.transform(transform)?;
        call.batch("normals", out, normals)?.into_view().transform_normals(&transform);
        Ok(())
    })
}

/// `hewn_points_transform` and `hewn_normals_transform` in one pass over memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_vertices_transform(
    out_positions: *mut HewnCoordsOut,
    out_normals: *mut HewnCoordsOut,
    bounds: *mut HewnBounds,
    positions: *const HewnCoords,
    normals: *const HewnCoords,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 4 buffers, |call| {
        let transform = call.transform(transform)?;
        let bounds = call.optional("bounds", bounds, Call::slot)?;
        let positions = call.batch("positions", out_positions, positions)?;
        let normals = call.batch("normals", out_normals, normals)?;
        if positions.len() != normals.len() {
            return Err(Error::invalid("normals", "there is not one for each position"));
        }
        let around = transform_vertices(&transform, positions.into_view(), normals.into_view())?;
        bounds.into_iter().for_each(|bounds| bounds.write(around.into()));
        Ok(())
    })
}

/// Checks a mesh and transforms it in place. If the transform mirrors, the simplices are rewound
/// so that faces stay outward.
///
/// Each buffer holds `capacity` elements. `corners` is 3 for triangles and 4 for tetrahedra.
/// `normals` and `bounds` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_transform(
    positions: *mut HewnCoordsOut,
    normals: *mut HewnCoordsOut,
    simplices: *mut HewnIndicesOut,
    bounds: *mut HewnBounds,
    corners: u32,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, 3 buffers, |call| {
        let transform = call.transform(transform)?;
        let bounds = call.optional("bounds", bounds, Call::slot)?;
        let positions = call.coords_out("positions", positions)?.in_place();
        let normals = call.optional("normals", normals, Call::coords_out)?.map(|n| n.in_place());
        let around = match corners {
            3 => {
                let triangles = call.indices_out::<3>("simplices", simplices)?.in_place();
                transform_mesh(&transform, positions, normals, triangles)?
            }
            4 => {
                let tetrahedra = call.indices_out::<4>("simplices", simplices)?.in_place();
                transform_mesh(&transform, positions, normals, tetrahedra)?
            }
            _ => return Err(Error::invalid("corners", "is neither 3 nor 4")),
        };
        bounds.into_iter().for_each(|bounds| bounds.write(around.into()));
        Ok(())
    })
}
