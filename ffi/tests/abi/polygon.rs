use hewn::*;
use hewn_kernel::ErrorKind;
use std::ptr::null;

const DIAMOND: [[f32; 2]; 4] = [[1., 0.1], [-1., 0.], [0., -1.], [0., 1.]];

#[test]
fn sorting_and_fanning() {
    let facing = HewnFacing { clockwise: 1, ..Default::default() };
    let out = sweep!(t => hewn_convex_sort(t.indices_out::<1>(4), t.coords(&DIAMOND), 2, null(), t.nullable().arena(0), t.error()));
    assert_eq!(out.list::<u32>(0), [0, 3, 1, 2]);
    let out = sweep!(t => hewn_convex_fan(t.indices_out::<3>(2), t.coords(&DIAMOND), 2, t.nullable().value(&facing), t.nullable().arena(0), t.error()));
    assert_eq!(out.list::<[u32; 3]>(0), [[3, 0, 2], [3, 2, 1]]);
    let parabola: [[f64; 3]; 20] = std::array::from_fn(|k| [k as f64, 5.0, (k * k) as f64]);
    let scratch = hewn_convex_scratch(20);
    let out = sweep!(t => hewn_convex_fan(t.indices_out::<3>(18), t.coords(&parabola), 3, null(), t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 3]>(0).len(), 18);
}

#[test]
fn batches_of_convex_polygons() {
    let (points, sizes) = ([&[[0.; 2]; 3][..], &DIAMOND].concat(), [3, 4]);
    let bad = HewnPolygonResult { status: ErrorKind::TooFewPoints as HewnStatus, count: 0 };
    let good = |count| HewnPolygonResult { status: HEWN_OK, count };
    let out = sweep!(t => hewn_convex_sort_batch(t.indices_out::<1>(7), t.array(2), t.unchecked().coords(&points), 2, t.slice(&sizes), 2, null(), t.nullable().arena(0), t.error()));
    assert_eq!((out.list(0), out.list(1)), (vec![3u32, 6, 4, 5], vec![bad, good(4)]));
    let out = sweep!(t => hewn_convex_fan_batch(t.indices_out::<3>(3), t.array(2), t.unchecked().coords(&points), 2, t.slice(&sizes), 2, null(), t.nullable().arena(0), t.error()));
    assert_eq!((out.list(0), out.list(1)), (vec![[3u32, 6, 4], [3, 4, 5]], vec![bad, good(2)]));
}

#[test]
fn extruding() {
    let (cap, scratch) = ([[0u32, 3, 1]], hewn_polygon_extrude_scratch(4, 1));
    let out = sweep!(t => hewn_polygon_extrude(t.coords_out::<3>(6), t.indices_out::<3>(8), t.nullable().buffer::<u32>(6), t.coords(&DIAMOND), 2, t.indices(&cap), t.slice(&[0., 0., 2.]), t.arena(scratch), t.error()));
    assert_eq!(out.list::<[f64; 3]>(0)[4], [-1., 0., 2.]);
    assert_eq!((out.list::<[u32; 3]>(1).len(), out.list(2)), (8, vec![0u32, 1, 3, 0, 1, 3]));
}
