use hewn::*;
use std::ptr::{null, null_mut};

/// A square fanned from its centre.
const POINTS: [[f32; 3]; 5] =
    [[0., 0., 0.], [2., 0., 0.], [2., 2., 0.], [0., 2., 0.], [1., 1., 0.]];
const FAN: [[u32; 3]; 4] = [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]];

#[test]
fn filtering() {
    let scratch = hewn_mesh_filter_scratch(5, 4, 0);
    let options = HewnFilterOptions { exact: 1, ..Default::default() };
    let out = sweep!(t => hewn_mesh_filter(t.nullable().coords_out::<3>(5), t.indices_out::<3>(4), t.nullable().buffer::<u32>(5), t.nullable().buffer::<u32>(4), t.nullable().buffer::<HewnBlend>(1), t.nullable().out(), t.coords(&POINTS), t.indices(&FAN), null(), t.nullable().value(&options), t.arena(scratch), t.error()));
    let mut sources = out.list::<u32>(2);
    assert!(
        out.list::<[f64; 3]>(0)
            .into_iter()
            .eq(sources.iter().map(|&v| POINTS[v as usize].map(f64::from)))
    );
    sources.sort();
    assert_eq!((sources, out.list::<u32>(3)), (vec![0, 1, 2, 3], vec![0, 1]));
    let report = HewnFilterReport { inner_vertices: 1, rebuilt_regions: 1, ..Default::default() };
    assert_eq!(out.value::<HewnFilterReport>(5), report);
}

#[test]
fn attributes_and_labels_keep_their_vertices() {
    let count = |centre: [f32; 2], labels: [u32; 4]| {
        let uvs = [[0., 0.], [1., 0.], [1., 1.], [0., 1.], centre];
        let uvs = HewnAttribute {
            data: uvs.as_ptr().cast(),
            components: 2,
            tolerance: 1e-4,
            ..Default::default()
        };
        let appearance = HewnAppearance {
            normals: null(),
            labels: labels.as_ptr(),
            attributes: &uvs,
            attribute_count: 1,
        };
        let scratch = hewn_mesh_filter_scratch(5, 4, 2);
        let out = sweep!(t => hewn_mesh_filter(null_mut(), t.indices_out::<3>(4), null_mut(), null_mut(), null_mut(), null_mut(), t.coords(&POINTS), t.indices(&FAN), t.nullable().value(&appearance), null(), t.arena(scratch), t.error()));
        out.list::<[u32; 3]>(0).len()
    };
    assert_eq!(
        [count([0.5, 0.5], [7; 4]), count([0.5, 0.6], [7; 4]), count([0.5, 0.5], [7, 7, 7, 8])],
        [2, 4, 4]
    );
}

#[test]
fn mending_at_every_capacity() {
    // A T-junction, a repeat and a triangle without area.
    let [a, b, c, d, m] = POINTS;
    let soup = [[a, b, c], [a, m, d], [m, c, d], [m, c, d], [a, a, b]].concat();
    let scratch = hewn_mesh_filter_scratch(15, 5, 0);
    let out = sweep!(t => hewn_mesh_filter(null_mut(), t.indices_out::<3>(5), null_mut(), null_mut(), null_mut(), t.nullable().out(), t.coords(&soup), null(), null(), null(), t.arena(scratch), t.error()));
    let report = out.value::<HewnFilterReport>(1);
    assert_eq!(
        (report.stitches, report.repeated_triangles, report.degenerate_triangles),
        (1, 1, 1)
    );
    assert_eq!(out.list::<[u32; 3]>(0).len(), 2);
}
