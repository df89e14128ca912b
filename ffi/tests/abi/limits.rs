//! Past a limit, a call refuses before it reads its input or asks for memory.
//!
//! The sweeps give every view 2^32 elements too many. These are the limits that they cannot reach.

use crate::harness::{NOWHERE, Trial, message};
use hewn::*;
use hewn_kernel::ErrorKind;
use std::ptr::{null, null_mut};

/// The words in which a call refuses what is too large.
macro_rules! refusal {
    ($function:ident($($argument:expr),*)) => {{
        let mut error = HewnError::default();
        let status = unsafe { $function($($argument,)* &mut error) };
        assert_eq!(status, ErrorKind::TooLarge as HewnStatus, "{}", message(&error));
        message(&error)
    }};
}

/// So many points, at an address where reading any would crash.
fn unreadable(count: usize) -> HewnCoords {
    HewnCoords { data: NOWHERE.cast(), count, ..Default::default() }
}

#[test]
fn size_queries_never_wrap_around() {
    let queries: &[fn(usize) -> usize] = &[
        |n| hewn_convex_scratch(n),
        |n| hewn_polygon_triangulate_scratch(n, n),
        |n| hewn_polygon_triangulate_batch_scratch(n, n, n),
        |n| hewn_polygon_extrude_scratch(n, n),
        |n| hewn_polygon_voronoi_scratch(n, n),
        |n| hewn_points_weld_scratch(n),
        |n| hewn_mesh_remove_degenerate_scratch(n),
        |n| hewn_mesh_neighbours_scratch(n, n),
        |n| hewn_mesh_vertex_triangles_scratch(n, n),
        |n| hewn_points_hull_scratch(n, n),
        |n| hewn_mesh_lumped_volumes_scratch(n),
        |n| hewn_mesh_merge_scratch(n),
        |n| hewn_mesh_normals_scratch(n, n),
        |n| hewn_mesh_orient_scratch(n, n, 3),
        |n| hewn_mesh_edges_scratch(n, n, 4),
        |n| hewn_mesh_faces_scratch(n, n),
        |n| hewn_mesh_surface_scratch(n, n),
        |n| hewn_mesh_parts_scratch(n, n),
        |n| hewn_mesh_validate_scratch(n, n, 3),
        |n| hewn_mesh_validate_scratch(n, n, 4),
        |n| hewn_mesh_filter_scratch(n, n, n),
        |n| hewn_tree_pairs_scratch(n),
        |n| hewn_tree_contacts_scratch(n),
        |n| hewn_tree_in_box_scratch(n),
        |n| hewn_tree_in_sphere_scratch(n),
        |n| hewn_tree_all_hits_scratch(n),
        |n| hewn_tree_size(HEWN_TREE_TRIANGLES, n, HEWN_F64),
        |n| hewn_tree_build_scratch(n, HEWN_BUILD_QUALITY),
        |n| hewn_tree_build_scratch(n, HEWN_BUILD_FAST),
        |n| hewn_pieces_link_scratch(n),
        |n| hewn_points_voronoi_scratch(n, n, n),
        |n| hewn_solid_fracture_scratch(n, n, n),
        |n| hewn_solid_size(n, n, n),
        |n| hewn_plate_size(n),
        |n| hewn_store_size(n, n, n),
    ];
    let counts =
        || (8..usize::BITS).flat_map(|bits| [(1 << bits) - 1, 1 << bits]).chain([usize::MAX]);
    for (number, query) in queries.iter().enumerate() {
        assert!(counts().all(|count| query(count) >= count), "query {number}");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn one_element_too_many_is_refused_unread() {
    let (t, arena) = (Trial::default(), &mut HewnArena::default());
    let vertices = unreadable((1 << 30) + 1);
    let simplices =
        HewnIndices { data: NOWHERE.cast(), count: (1 << 28) + 1, ..Default::default() };
    let (point, border) = (t.coords(&[[0.0; 3]]), t.coords(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]));
    let refusals = [
        refusal!(hewn_points_hull(t.indices_out::<3>(1), null_mut(), &vertices, 0, arena)),
        refusal!(hewn_mesh_area(t.out(), point, &simplices)),
        refusal!(hewn_polygon_triangulate(
            t.indices_out::<3>(1),
            null_mut(),
            &unreadable((1 << 24) + 1),
            2,
            null(),
            0,
            null(),
            null(),
            arena
        )),
        refusal!(hewn_polygon_voronoi(
            t.buffer::<u32>(4),
            t.coords_out::<2>(1),
            null_mut(),
            border,
            &unreadable(4097),
            arena
        )),
    ];
    let expected = [
        "there are more than 2^30 vertices",
        "there are more than 2^28 simplices",
        "there are more than 2^24 points or edges",
        "border: it has more than 4,096 points",
    ];
    assert_eq!(refusals, expected);
}

#[test]
fn too_many_walls_or_sites_are_refused_without_memory() {
    let (t, arena) = (Trial::default(), &mut HewnArena::default());
    let (bounds, walls) = (HewnBounds { min: [0.0; 3], max: [1.0; 3] }, vec![1.0; 4 * 4097]);
    let cells = refusal!(hewn_points_voronoi(
        t.buffer::<HewnCell>(1),
        t.coords_out::<3>(1),
        t.buffer::<HewnCellFace>(1),
        t.buffer::<u32>(1),
        t.coords(&[[0.0; 3]]),
        &bounds,
        walls.as_ptr(),
        4097,
        0,
        1,
        arena
    ));
    assert_eq!(cells, "walls: there are more than 4096");
    let solid = crate::fracture::tetrahedron();
    let sites =
        refusal!(hewn_solid_sites(t.coords_out::<3>(1), solid, (1 << 30) + 1, null(), 1, arena));
    assert_eq!(sites, "sites: there are more than 2^30");
}
