//! Inputs that are known to break mesh libraries.

use crate::*;
use hewn_kernel::mesh::*;
use hewn_kernel::view::IndicesMut;
use std::f64::consts::TAU;

#[test]
fn a_soup_of_two_cubes_that_share_an_edge_is_closed_and_outward() {
    let soup = together([cube([0.0; 3], 1.0), inside_out(&cube([1.0, 1.0, 0.0], 1.0))]).soup();
    within(1 << 16, |arena| {
        let welded = weld(Coords::new(&soup), 0.0, arena)?;
        let positions: Vec<_> = welded.sources().map(|v| soup[v as usize].map(f64::from)).collect();
        let triangles = welded.remap.as_chunks_mut().0;
        orient_outward(&mesh(&positions, triangles), arena)?.apply(IndicesMut::new(triangles));
        let found = validate_triangles(Coords::new(&positions), Indices::new(triangles), arena)?;
        assert_eq!(found.non_manifold_edges.len(), 1);
        assert!(Findings { non_manifold_edges: &[], ..found }.is_clean());
        assert_eq!(volume(&mesh(&positions, triangles)), 2.0);
        Ok(())
    });
}

#[test]
fn a_small_cube_far_from_the_origin_keeps_its_shape() {
    let far = cube([5e6; 3], 0.01);
    within(1 << 16, |arena| {
        let positions = Coords::new(&far.positions);
        assert_eq!(weld(positions, 0.009, arena)?.count, 8);
        assert_eq!(remove_degenerate(&view(&far), 0.007, arena)?.len(), 12);
        assert_eq!(convex_hull(positions, None, arena)?.triangles.len(), 12);
        assert!(validate_triangles(positions, Indices::new(&far.triangles), arena)?.is_clean());
        assert!((volume(&view(&far)) - 1e-6).abs() < 1e-12);
        Ok(())
    });
}

#[test]
fn a_tetrahedron_with_two_indices_swapped_is_reported_and_mended() {
    let (positions, mut cell) = (Coords::new(&CORNER), [[1, 0, 2, 3]]);
    within(1 << 16, |arena| {
        assert_eq!(validate_tetrahedra(positions, Indices::new(&cell), arena)?.inverted, [0]);
        orient_tetrahedra(&mesh(&CORNER, &cell), arena)?.apply(IndicesMut::new(&mut cell));
        assert!(validate_tetrahedra(positions, Indices::new(&cell), arena)?.is_clean());
        let skin = tet_surface(&mesh(&CORNER, &cell), arena)?;
        assert_eq!(volume(&mesh(&CORNER, skin.triangles)), 1.0 / 6.0);
        Ok(())
    });
}

/// What each operation makes of a surface, within the memory that its size query gives.
fn counts(surface: &Surface) -> [usize; 5] {
    let (mesh, vertices, triangles) =
        (view(surface), surface.positions.len(), surface.triangles.len());
    let edges = within(derive_edges_scratch::<3>(vertices, triangles), |arena| {
        Ok(derive_edges(&mesh, arena)?.simplices.len())
    });
    assert_eq!(edges, surface.edge_uses().len());
    [
        within(parts_scratch(vertices, triangles), |arena| Ok(parts(&mesh, arena)?.count)),
        within(orient_outward_scratch(vertices, triangles), |arena| {
            Ok(orient_outward(&mesh, arena)?.simplices.len())
        }),
        within(validate_triangles_scratch(vertices, triangles), |arena| {
            Ok(validate_triangles(mesh.positions(), mesh.simplices(), arena)?.open_edges.len())
        }),
        within(vertex_normals_scratch(vertices, triangles), |arena| {
            Ok(vertex_normals(&mesh, 0.5, arena)?.normals.len())
        }),
        within(convex_hull_scratch(vertices, None), |arena| {
            Ok(convex_hull(mesh.positions(), None, arena)?.vertices.len())
        }),
    ]
}

#[test]
fn awkward_shapes_give_the_same_answers_at_any_scale() {
    assert_eq!(counts(&Surface::default()), [0; 5]);
    for (name, surface) in shapes::awkward(2000) {
        let right = counts(&surface);
        for scale in [2f64.powi(-100), 2f64.powi(100)] {
            assert_eq!(counts(&surface.moved(|p| p * scale)), right, "{name}");
        }
    }
}

#[test]
fn a_vertex_or_an_edge_may_have_100_000_simplices() {
    let around = |k: u32| (f64::from(k) * TAU / 100_000.0).sin_cos();
    let rim = (0..100_000).map(around).map(|(y, x)| [x, y, 0.0]);
    let positions: Vec<_> = [[0.0, 0.0, -1.0], [0.0, 0.0, 1.0]].into_iter().chain(rim).collect();
    let tetrahedra: Vec<_> = (0..100_000).map(|k| [0, 1, 2 + k, 2 + (k + 1) % 100_000]).collect();
    within(tet_surface_scratch(positions.len(), tetrahedra.len()), |arena| {
        let triangles = tet_surface(&mesh(&positions, &tetrahedra), arena)?.triangles.to_vec();
        assert_eq!(counts(&Surface { positions, triangles }), [1, 0, 0, 200_002, 100_002]);
        Ok(())
    });
}
