//! Welding, degenerate triangles and adjacency.

use crate::call::outputs::{MaybeOutput, MaybeReserved};
use crate::call::{Call, call};
use crate::{HewnArena, HewnBuffer, HewnCoords, HewnCoordsOut, HewnError, HewnIndices, HewnStatus};
use hewn_kernel::mesh::{self, Adjacency};

/// Merges each point into the first kept point that is within `tolerance` of it. No point moves
/// further than that. A tolerance of 0 merges only equal points.
///
/// `remap` gets each point's new vertex, as a `uint32_t`: for a soup, that is the index buffer.
/// `vertex_count` gets the number of new vertices, `positions` their positions, and `sources` the
/// point that each one keeps, as a `uint32_t`. Room for every point is enough in each buffer.
/// All outputs but `remap` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_points_weld(
    remap: *mut HewnBuffer,
    vertex_count: *mut usize,
    positions: *mut HewnCoordsOut,
    sources: *mut HewnBuffer,
    points: *const HewnCoords,
    tolerance: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let remap = call.buffer::<u32>("remap", remap)?;
        let vertex_count = call.optional("vertex_count", vertex_count, Call::slot)?;
        let positions = call.optional("positions", positions, Call::coords_out::<3>)?;
        let sources = call.optional("sources", sources, Call::buffer::<u32>)?;
        let points = call.coords("points", points)?;
        call.with_arena(arena, |arena| {
            let remap = remap.reserve(points.len())?;
            let welded = mesh::weld(points, tolerance, arena)?;
            let (positions, sources) =
                (positions.reserve(welded.count)?, sources.reserve(welded.count)?);
            remap.write(welded.remap.iter().copied());
            positions.write(welded.sources().map(|point| points.get(point as usize)));
            sources.write(welded.sources());
            vertex_count.into_iter().for_each(|count| count.write(welded.count));
            Ok(())
        })
    })
}

/// An arena size that is enough for `hewn_points_weld`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_points_weld_scratch(points: usize) -> usize {
    mesh::weld_scratch(points)
}

/// Lists the triangles that are thicker than `tolerance`. With 0, that is all that have any area.
///
/// `kept` gets their numbers in order, as `uint32_t`. Room for every triangle is enough. Dropping
/// the others can leave a T-junction; `hewn_mesh_filter` drops them and keeps the surface closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_remove_degenerate(
    kept: *mut HewnBuffer,
    positions: *const HewnCoords,
    triangles: *const HewnIndices,
    tolerance: f64,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let kept = call.buffer::<u32>("kept", kept)?;
        let mesh = call.mesh(positions, triangles)?;
        call.with_arena(arena, |arena| {
            let thick = mesh::remove_degenerate(&mesh, tolerance, arena)?;
            kept.reserve(thick.len()).map(|kept| kept.write(thick.iter().copied()))
        })
    })
}

/// An arena size that is enough for `hewn_mesh_remove_degenerate`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_remove_degenerate_scratch(triangles: usize) -> usize {
    mesh::remove_degenerate_scratch(triangles)
}

/// Finds the neighbours of each triangle, by vertex index. Side `3 * t + k` runs from corner `k` of
/// triangle `t` to the next corner.
///
/// Each buffer needs room for a `uint32_t` for every side. `neighbours` gets the triangle across
/// each side, or `HEWN_NONE` unless there is just one and it runs the other way. `next_on_edge`,
/// which may be null, gets the next side on the same edge, in a ring: itself on an open edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_neighbours(
    neighbours: *mut HewnBuffer,
    next_on_edge: *mut HewnBuffer,
    triangles: *const HewnIndices,
    vertex_count: usize,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let neighbours = call.buffer::<u32>("neighbours", neighbours)?;
        let next_on_edge = call.optional("next_on_edge", next_on_edge, Call::buffer::<u32>)?;
        let triangles = call.indices("triangles", triangles)?;
        call.with_arena(arena, |arena| {
            let adjacency = Adjacency::new(triangles, vertex_count, arena)?;
            let sides = 0..adjacency.side_count();
            let (neighbours, rings) =
                (neighbours.reserve(sides.len())?, next_on_edge.reserve(sides.len())?);
            neighbours.write(adjacency.neighbours().flatten());
            rings.write(sides.map(|side| adjacency.next_on_edge(side)));
            Ok(())
        })
    })
}

/// An arena size that is enough for `hewn_mesh_neighbours`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_neighbours_scratch(triangles: usize, vertices: usize) -> usize {
    mesh::adjacency_scratch(triangles, vertices)
}

/// Lists the triangles at each vertex: those of vertex `v` are `lists[starts[v]]` up to
/// `lists[starts[v + 1]]`, in ascending order.
///
/// `starts` needs room for `vertex_count + 1` of `uint32_t`, and `lists` for 3 for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_mesh_vertex_triangles(
    starts: *mut HewnBuffer,
    lists: *mut HewnBuffer,
    triangles: *const HewnIndices,
    vertex_count: usize,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let (starts, lists) =
            (call.buffer::<u32>("starts", starts)?, call.buffer::<u32>("lists", lists)?);
        let triangles = call.indices::<3>("triangles", triangles)?;
        call.with_arena(arena, |arena| {
            let groups = mesh::simplices_at_vertices(triangles, vertex_count, arena)?;
            let (starts, lists) =
                (starts.reserve(groups.starts().len())?, lists.reserve(groups.items().len())?);
            starts.write(groups.starts().iter().copied());
            lists.write(groups.items().iter().copied());
            Ok(())
        })
    })
}

/// An arena size that is enough for `hewn_mesh_vertex_triangles`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_mesh_vertex_triangles_scratch(triangles: usize, vertices: usize) -> usize {
    mesh::simplices_at_vertices_scratch::<3>(triangles, vertices)
}
