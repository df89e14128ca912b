//! Giving a complex new triangles, and carrying its attributes over to them.

use crate::call::{Call, call};
use crate::{
    HewnArena, HewnBlend, HewnComplex, HewnCoords, HewnError, HewnFilterOptions, HewnFilterReport,
    HewnIndices, HewnStatus, HewnStore,
};
use hewn_kernel::complex::{ComplexId, FilterOptions, SourceMap};
use hewn_kernel::filter::{Blend, Report};
use hewn_kernel::memory::Buffer;

/// New triangles, and where in a complex each of them and their vertices came from.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnSourceMap {
    /// The new triangles, on the new vertices.
    pub triangles: *const HewnIndices,
    /// The source of each new triangle, or `HEWN_NONE` for each column's default.
    pub triangle_sources: *const u32,
    /// The source of each new vertex, or `HEWN_NONE` for each column's default.
    pub vertex_sources: *const u32,
    /// The number of new vertices.
    pub vertex_count: usize,
    /// New vertices whose attributes are mixed from three old ones instead.
    pub blends: *const HewnBlend,
    /// The number of blends.
    pub blend_count: usize,
    /// Where the new vertices are. If null, each is where its source is, or else at its blend.
    pub positions: *const HewnCoords,
}

/// Makes a complex without the vertices that `hewn_mesh_filter` finds redundant.
///
/// A vertex stays unless every real attribute is linear across it, and every integer, text and
/// triangle attribute is constant around it. Edges, tetrahedra and points all stay. If
/// `ignore_attributes` is not 0, the attributes of vertices and triangles are dropped instead.
/// `report` and `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_filter(
    result: *mut HewnComplex,
    report: *mut HewnFilterReport,
    store: *mut HewnStore,
    source: HewnComplex,
    options: *const HewnFilterOptions,
    ignore_attributes: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (report, mut done) = (call.optional("report", report, Call::slot)?, Report::default());
        let geometry = call.filter_options(options)?;
        let options = FilterOptions { geometry, ignore_attributes: ignore_attributes != 0 };
        call.derive_complex(result, store, source, arena, |source, arena| {
            let filtered;
            (filtered, done) = source.filtered(&options, arena)?;
            Ok(filtered)
        })?;
        report.into_iter().for_each(|report| report.write(done.into()));
        Ok(())
    })
}

/// Makes the mesh of triangles that `map` describes, with every column of `source`'s vertices and
/// triangles, its instances and its meta.
///
/// In a blend, reals are interpolated and normals keep length 1. Integers and text come from the
/// corner with the most weight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_complex_remesh(
    result: *mut HewnComplex,
    store: *mut HewnStore,
    source: HewnComplex,
    map: *const HewnSourceMap,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        call.new_complex(result, store, |call, store| {
            let (map, pool) = (call.value("map", map)?, store.pool());
            let triangles = call.indices::<3>("triangles", map.triangles)?;
            let triangles = Buffer::collect(pool, triangles.iter())?;
            let blends = call.slice("blends", map.blends, map.blend_count)?;
            let blends = Buffer::collect(pool, blends.iter().map(Blend::from))?;
            store.idle(ComplexId(source))?.remeshed(&SourceMap {
                triangles: &triangles,
                triangle_sources: call.slice(
                    "triangle_sources",
                    map.triangle_sources,
                    triangles.len(),
                )?,
                vertex_sources: call.slice(
                    "vertex_sources",
                    map.vertex_sources,
                    map.vertex_count,
                )?,
                blends: &blends,
                positions: call.optional("positions", map.positions, Call::coords)?,
            })
        })
    })
}
