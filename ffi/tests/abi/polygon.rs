use hewn::*;
use hewn_kernel::ErrorKind;
use std::ptr::{null, null_mut};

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

const BOW_TIE: [[f64; 2]; 4] = [[0., 0.], [2., 2.], [2., 0.], [0., 2.]];

#[test]
fn triangulating() {
    let (square, scratch) =
        ([0, 2, 1, 3].map(|k| BOW_TIE[k]), hewn_polygon_triangulate_scratch(4, 1));
    let out = sweep!(t => hewn_polygon_triangulate(t.indices_out::<3>(2), null_mut(), t.coords(&square), 2, null(), 0, null(), null(), t.arena(scratch), t.error()));
    assert_eq!(out.list::<[u32; 3]>(0).len(), 2);
    for diagonal in [[0u32, 2], [1, 3]] {
        let out = sweep!(t => hewn_polygon_triangulate(t.indices_out::<3>(2), null_mut(), t.coords(&square), 2, t.slice(&[4]), 1, t.nullable().indices(&[diagonal]), null(), t.arena(scratch), t.error()));
        assert!(out.list::<[u32; 3]>(0).iter().all(|t| diagonal.iter().all(|end| t.contains(end))));
    }
    let scratch = hewn_polygon_triangulate_scratch(8, 0);
    let out = sweep!(t => hewn_polygon_triangulate(t.indices_out::<3>(2), t.buffer::<HewnPolygonCrossing>(1), t.coords(&BOW_TIE), 2, null(), 0, null(), null(), t.arena(scratch), t.error()));
    assert_eq!(out.value::<HewnPolygonCrossing>(1).position, [1., 1., 0.]);
    assert!(out.list::<[u32; 3]>(0).iter().all(|triangle| triangle.contains(&4)));
}

#[test]
fn triangulating_a_batch() {
    let points = [&[[f64::NAN; 2]; 3][..], &BOW_TIE].concat();
    let scratch = hewn_polygon_triangulate_batch_scratch(7, 2, 8);
    let out = sweep!(t => hewn_polygon_triangulate_batch(t.indices_out::<3>(2), t.buffer::<HewnPolygonCrossing>(1), t.array(2), t.unchecked().coords(&points), 2, t.slice(&[3, 4]), 2, t.slice(&[1, 1]), 2, null(), t.arena(scratch), t.error()));
    assert_eq!(out.list::<HewnPolygonResult>(2), [Err(ErrorKind::NotFinite).into(), Ok(2).into()]);
    assert!(out.list::<[u32; 3]>(0).iter().all(|triangle| triangle.contains(&7)));
}

#[test]
fn voronoi_cells_and_circumcentres() {
    let (sites, scratch) = ([[0.5f32, 1.], [1.5, 1.]], hewn_polygon_voronoi_scratch(2, 4));
    let out = sweep!(t => hewn_polygon_voronoi(t.buffer::<u32>(3), t.coords_out::<2>(16), t.nullable().buffer::<u32>(16), t.coords(&sites), t.coords(&BOW_TIE), t.arena(scratch), t.error()));
    assert_eq!(out.list::<u32>(0), [0, 4, 8]);
    let shared = out.list::<u32>(2).iter().position(|&site| site == 1).unwrap();
    assert_eq!(out.list::<[f64; 2]>(1)[shared], [1., 0.]);
    let out = sweep!(t => hewn_triangle_circumcentre(t.array(3), t.slice(&[0., 0., 5.]), t.slice(&[2., 0., 5.]), t.slice(&[0., 4., 5.]), t.error()));
    assert_eq!(out.list::<f64>(0), [1., 2., 5.]);
}
