use crate::harness::{Trial, message};
use crate::math::scale;
use hewn::*;
use std::f64::consts::PI;
use std::ptr::{null, null_mut};

/// An unused vertex, and then the corner of a cube.
const CORNER: [[f64; 3]; 5] = [[0.25; 3], [0.; 3], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];
const CELL: [[u32; 4]; 1] = [[1, 2, 3, 4]];
const SKIN: [[u32; 3]; 4] = [[2, 3, 4], [1, 4, 3], [1, 2, 4], [1, 3, 2]];

#[test]
fn edges_and_faces() {
    let scratch = hewn_mesh_edges_scratch(5, 1, 4);
    let out = sweep!(t => hewn_mesh_edges(t.indices_out::<2>(6), t.nullable().buffer::<u32>(6), t.nullable().buffer::<u32>(6), t.coords(&CORNER), t.indices(&CELL), 4, t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 2]>(0), [[1, 2], [2, 3], [3, 1], [1, 4], [2, 4], [3, 4]]);
    let scratch = hewn_mesh_edges_scratch(5, 4, 3);
    let out = sweep!(t => hewn_mesh_edges(t.indices_out::<2>(6), t.nullable().buffer::<u32>(6), t.nullable().buffer::<u32>(12), t.coords(&CORNER), t.indices(&SKIN), 3, t.arena(scratch), t.error()));
    assert_eq!(out.list::<u32>(1), [0, 0, 0, 1, 1, 2]);
    assert_eq!(out.list::<u32>(2), [0, 1, 2, 3, 1, 4, 5, 2, 3, 4, 0, 5]);
    let scratch = hewn_mesh_faces_scratch(5, 1);
    let out = sweep!(t => hewn_mesh_faces(t.indices_out::<3>(4), t.nullable().buffer::<u32>(4), t.nullable().buffer::<u32>(4), t.coords(&CORNER), t.indices(&CELL), t.arena(scratch), t.error()));
    assert_eq!((out.value(0), out.value(1), out.value(2)), (SKIN, [0u32; 4], [0u32, 1, 2, 3]));
}

#[test]
fn the_surface_of_tetrahedra() {
    let scratch = hewn_mesh_surface_scratch(5, 1);
    let out = sweep!(t => hewn_mesh_surface(t.indices_out::<3>(4), t.nullable().buffer::<u32>(4), t.nullable().buffer::<u32>(4), t.nullable().buffer::<u8>(1), t.coords(&CORNER), t.indices(&CELL), t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 3]>(0), SKIN.map(|face| face.map(|vertex| vertex - 1)));
    assert_eq!((out.value(1), out.value(2), out.value(3)), (CELL[0], [0u32; 4], 0b1111u8));
    let out = sweep!(t => hewn_mesh_surface(t.indices_out::<3>(4), null_mut(), null_mut(), null_mut(), t.coords(&CORNER), t.indices(&CELL), t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 3]>(0), SKIN);
}

#[test]
fn parts() {
    let scratch = hewn_mesh_parts_scratch(5, 2);
    let out = sweep!(t => hewn_mesh_parts(t.out(), t.nullable().buffer::<u32>(2), t.nullable().buffer::<u32>(5), t.coords(&CORNER), t.indices(&[[4, 2], [1, 3]]), 2, t.arena(scratch), t.error()));
    assert_eq!((out.value(0), out.value(1)), (2usize, [0u32, 1]));
    assert_eq!(out.list::<u32>(2), [HEWN_NONE, 1, 0, 1, 0]);
}

#[test]
fn orienting() {
    let wrong = [[2, 4, 3], SKIN[1], SKIN[2], SKIN[3]];
    let scratch = hewn_mesh_orient_scratch(5, 4, 3);
    let out = sweep!(t => hewn_mesh_orient(t.indices_in_place(&wrong), t.nullable().buffer::<u32>(4), t.coords(&CORNER), null(), 3, t.arena(scratch), t.error()));
    assert_eq!((out.value(0), out.list(1)), (SKIN, vec![0u32]));
    let normals = CORNER.map(|point| point.map(|c| c - 0.25));
    let out = sweep!(t => hewn_mesh_orient(t.indices_in_place(&wrong), null_mut(), t.coords(&CORNER), t.nullable().coords(&normals), 3, t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 3]>(0), SKIN);
    let scratch = hewn_mesh_orient_scratch(5, 1, 4);
    let out = sweep!(t => hewn_mesh_orient(t.indices_in_place(&[[1, 2, 4, 3]]), null_mut(), t.coords(&CORNER), null(), 4, t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 4]>(0), CELL);
}

#[test]
fn normals() {
    let scratch = hewn_mesh_normals_scratch(5, 4);
    let out = sweep!(t => hewn_mesh_normals(t.coords_out::<3>(13), t.buffer::<u32>(13), t.indices_out::<3>(4), t.coords(&CORNER), t.indices(&SKIN), 0.5, t.arena(scratch), t.error()));
    let (normals, sources, base) =
        (out.list::<[f64; 3]>(0), out.list::<u32>(1), out.list::<[u32; 3]>(2)[3]);
    assert_eq!(base.map(|vertex| normals[vertex as usize]), [[0.0, 0.0, -1.0]; 3]);
    assert_eq!(base.map(|vertex| sources[vertex as usize]), SKIN[3]);
    let out = sweep!(t => hewn_mesh_normals(t.coords_out::<3>(5), null_mut(), null_mut(), t.coords(&CORNER), t.indices(&SKIN), PI, t.arena(scratch), t.error()));
    assert!(out.list::<[f64; 3]>(0)[1].iter().all(|c| (c + 3f64.sqrt().recip()).abs() < 1e-12));
}

#[test]
fn measures() {
    let area =
        sweep!(t => hewn_mesh_area(t.out(), t.coords(&CORNER), t.indices(&SKIN[1..]), t.error()));
    assert_eq!(area.value::<f64>(0), 1.5);
    for out in [
        sweep!(t => hewn_mesh_mass_properties(t.out(), t.coords(&CORNER), t.indices(&SKIN), 3, t.error())),
        sweep!(t => hewn_mesh_mass_properties(t.out(), t.coords(&CORNER), t.indices(&CELL), 4, t.error())),
    ] {
        let HewnMassProperties { volume, centre, inertia } = out.value(0);
        assert_eq!((volume, centre), (1.0 / 6.0, [0.25; 3]));
        assert!((inertia[0] - 1.0 / 80.0).abs() + (inertia[1] - 1.0 / 480.0).abs() < 1e-15);
    }
    let scratch = hewn_mesh_lumped_volumes_scratch(5);
    let out = sweep!(t => hewn_mesh_lumped_volumes(t.buffer::<f64>(5), t.coords(&CORNER), t.indices(&CELL), 4, t.arena(scratch), t.error()));
    assert_eq!(out.list::<f64>(0), [0.0, 1.0, 1.0, 1.0, 1.0].map(|share| share / 24.0));
}

#[test]
fn validation() {
    let scratch = hewn_mesh_validate_scratch(5, 3, 3);
    let out = sweep!(t => hewn_mesh_validate(t.out(), t.nullable().buffer::<HewnFinding>(3), t.unchecked().coords(&CORNER), t.indices(&SKIN[..3]), 3, t.arena(scratch), t.error()));
    assert_eq!(
        out.value::<HewnValidation>(0),
        HewnValidation { total: 3, counts: [0, 0, 0, 3, 0, 0] }
    );
    assert_eq!(
        out.value::<HewnFinding>(1),
        HewnFinding { kind: HEWN_FINDING_OPEN_EDGE, index: 2, other: 3 }
    );
    let scratch = hewn_mesh_validate_scratch(5, 1, 4);
    let out = sweep!(t => hewn_mesh_validate(t.out(), t.nullable().buffer::<HewnFinding>(1), t.unchecked().coords(&CORNER), t.indices(&[[2, 1, 3, 4]]), 4, t.arena(scratch), t.error()));
    assert_eq!(
        out.list::<HewnFinding>(1),
        [HewnFinding { kind: HEWN_FINDING_INVERTED, index: 0, other: HEWN_NONE }]
    );
}

#[test]
fn the_hull() {
    for limit in [0, 4] {
        let scratch = hewn_points_hull_scratch(5, limit);
        let out = sweep!(t => hewn_points_hull(t.indices_out::<3>(4), t.nullable().buffer::<u32>(4), t.coords(&CORNER), limit, t.arena(scratch), t.error()));
        assert_eq!((out.list::<[u32; 3]>(0).len(), out.value(1)), (4, CELL[0]));
    }
}

fn views<const N: usize>(meshes: [&[[u32; 3]]; N]) -> ([HewnCoords; N], [HewnIndices; N]) {
    let positions = HewnCoords {
        data: CORNER.as_ptr().cast(),
        count: 5,
        scalar: HEWN_F64,
        ..Default::default()
    };
    let indices = |of: &[[u32; 3]]| HewnIndices {
        data: of.as_ptr().cast(),
        count: of.len(),
        ..Default::default()
    };
    ([positions; N], meshes.map(indices))
}

#[test]
fn merging() {
    let ((positions, triangles), scratch) =
        (views([&SKIN[..1], &SKIN[1..2]]), hewn_mesh_merge_scratch(2));
    let out = sweep!(t => hewn_mesh_merge(t.coords_out::<3>(10), t.indices_out::<3>(2), t.slice(&positions), t.slice(&triangles), 2, 3, t.arena(scratch), t.error()));
    assert_eq!((out.value(0), out.value(1)), ([CORNER; 2], [[2u32, 3, 4], [6, 9, 8]]));
}

#[test]
fn merging_takes_any_number_of_meshes_and_names_a_bad_one() {
    let mut meshes = [&SKIN[..]; 50];
    meshes[40] = &[[0, 1, 2], [0, 1, 5]];
    let ((positions, triangles), t) = (views(meshes), Trial::default());
    let (arena, mut error) = (t.arena(hewn_mesh_merge_scratch(50)), HewnError::default());
    unsafe {
        hewn_mesh_merge(
            t.coords_out::<3>(250),
            t.indices_out::<3>(200),
            positions.as_ptr(),
            triangles.as_ptr(),
            50,
            3,
            arena,
            &mut error,
        )
    };
    assert_eq!(
        (error.other, &*message(&error)),
        (40, "triangle 1: uses a vertex that does not exist")
    );
}

#[test]
fn baking_instances() {
    let transforms = [scale(1.0, 1.0, 1.0), scale(-2.0, 1.0, 1.0)];
    let normals = [[1.0, 0.0, 0.0]; 5];
    let out = sweep!(t => hewn_mesh_bake_instances(t.coords_out::<3>(10), t.coords_out::<3>(10), t.indices_out::<4>(2), t.coords(&CORNER), t.unchecked().coords(&normals), t.indices(&CELL), 4, t.slice(&transforms), 2, t.error()));
    assert_eq!([0, 1].map(|output| out.list::<[f64; 3]>(output)[7][0]), [-2.0, -1.0]);
    assert_eq!(out.list::<[u32; 4]>(2), [CELL[0], [6, 7, 9, 8]]);
}
