use crate::harness::message;
use crate::math::scale;
use hewn::*;
use std::ptr::{null, null_mut};

const POINTS: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
const SCALED: [[f64; 3]; 3] = [[-1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 4.0]];
const NORMALS: [[f64; 3]; 3] = [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
const AROUND: HewnBounds = HewnBounds { min: [-1.0, 0.0, 0.0], max: [0.0, 2.0, 4.0] };

#[test]
fn batches() {
    let mirror = scale(-1.0, 2.0, 4.0);
    let input = |t: &crate::harness::Trial| t.nullable().unchecked().coords(&POINTS);
    assert_eq!(
        sweep!(t => hewn_points_bounds(t.out(), t.unlimited().coords(&SCALED), t.error()))
            .value::<HewnBounds>(0),
        AROUND
    );
    let out = sweep!(t => hewn_points_transform(t.coords_out::<3>(3), t.nullable().out(), input(t), t.value(&mirror), t.error()));
    assert_eq!((out.value(0), out.value(1)), (SCALED, AROUND));
    let out = sweep!(t => hewn_vectors_transform(t.coords_out::<3>(3), input(t), t.value(&mirror), t.error()));
    assert_eq!(out.list::<[f64; 3]>(0), SCALED);
    let out = sweep!(t => hewn_normals_transform(t.coords_out::<3>(3), input(t), t.value(&mirror), t.error()));
    assert_eq!(out.list::<[f64; 3]>(0), NORMALS);
    let out = sweep!(t => hewn_vertices_transform(t.coords_out::<3>(3), t.coords_out::<3>(3), t.nullable().out(), input(t), input(t), t.value(&mirror), t.error()));
    assert_eq!((out.value(0), out.value(1), out.value(2)), (SCALED, NORMALS, AROUND));
}

#[test]
fn a_mirrored_mesh_is_rewound() {
    let mirror = scale(-1.0, 2.0, 4.0);
    let out = sweep!(t => hewn_mesh_transform(t.coords_in_place(&POINTS), t.nullable().unchecked().coords_in_place(&POINTS), t.indices_in_place(&[[0, 1, 2]]), t.nullable().out(), 3, t.value(&mirror), t.error()));
    assert_eq!(
        (out.value(0), out.value(1), out.value(2), out.value(3)),
        (SCALED, NORMALS, [0u32, 2, 1], AROUND)
    );
}

#[test]
fn only_the_same_view_or_another_field_may_share_a_buffer() {
    let mut vertices = [[1.0f32; 8]; 4];
    let base = vertices.as_mut_ptr().cast::<f32>();
    let transform = |to: usize, from: usize| {
        let data = base.wrapping_add(to).cast();
        let mut out = HewnCoordsOut { data, capacity: 3, stride: 32, ..Default::default() };
        let points = HewnCoords {
            data: base.wrapping_add(from).cast(),
            count: 3,
            stride: 32,
            ..Default::default()
        };
        let mut error = HewnError::default();
        unsafe {
            hewn_points_transform(&mut out, null_mut(), &points, &scale(2.0, 2.0, 2.0), &mut error)
        };
        message(&error)
    };
    assert_eq!([transform(0, 0), transform(3, 0)], ["no error"; 2]);
    assert_eq!(
        [transform(2, 0), transform(8, 0), transform(0, 6)],
        ["points: overlaps another argument"; 3]
    );

    let mut all = HewnCoordsOut { data: base.cast(), capacity: 1, ..Default::default() };
    assert_eq!(
        unsafe { hewn_vectors_transform(&mut all, null(), &scale(1.0, 1.0, 3.0), null_mut()) },
        HEWN_OK
    );
    assert_eq!(vertices[0], [2.0, 2.0, 6.0, 4.0, 4.0, 4.0, 1.0, 1.0]);
}
