use hewn::*;

const SOUP: [[f32; 3]; 6] =
    [[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 0., 0.], [1., 1., 0.], [0.5, 0.51, 0.]];
const SQUARE: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

#[test]
fn welding() {
    let scratch = hewn_points_weld_scratch(6);
    for tolerance in [0.0, 0.1] {
        let out = sweep!(t => hewn_points_weld(t.buffer::<u32>(6), t.nullable().out(), t.nullable().coords_out::<3>(6), t.nullable().buffer::<u32>(6), t.coords(&SOUP), tolerance, t.arena(scratch), t.error()));
        assert_eq!(
            (out.value(0), out.value(1), out.list(3)),
            (SQUARE, 4usize, vec![0u32, 1, 2, 5])
        );
        assert_eq!(out.list::<[f64; 3]>(2)[2], [1.0, 1.0, 0.0]);
    }
}

#[test]
fn degenerate_triangles() {
    let scratch = hewn_mesh_remove_degenerate_scratch(2);
    let out = sweep!(t => hewn_mesh_remove_degenerate(t.buffer::<u32>(2), t.coords(&SOUP), std::ptr::null(), 0.1, t.arena(scratch), t.error()));
    assert_eq!(out.list::<u32>(0), [0]);
}

#[test]
fn adjacency() {
    let scratch = hewn_mesh_neighbours_scratch(2, 4);
    let out = sweep!(t => hewn_mesh_neighbours(t.buffer::<u32>(6), t.nullable().buffer::<u32>(6), t.indices(&SQUARE), 4, t.arena(scratch), t.error()));
    assert_eq!(out.list::<u32>(0), [HEWN_NONE, HEWN_NONE, 1, 0, HEWN_NONE, HEWN_NONE]);
    assert_eq!(out.list::<u32>(1), [0, 1, 3, 2, 4, 5]);
    let scratch = hewn_mesh_vertex_triangles_scratch(2, 4);
    let out = sweep!(t => hewn_mesh_vertex_triangles(t.buffer::<u32>(5), t.buffer::<u32>(6), t.indices(&SQUARE), 4, t.arena(scratch), t.error()));
    assert_eq!(
        (out.list::<u32>(0), out.list::<u32>(1)),
        (vec![0, 2, 3, 5, 6], vec![0, 1, 0, 0, 1, 1])
    );
}
