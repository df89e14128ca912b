//! Bounds and transforms of many points, beside glam and a plain copy.

use criterion::{Criterion, Throughput};
use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use hewn::*;
use hewn_benches::{c_call, coords, coords_out, quick};
use hewn_kernel::math::{Transform, Vector};
use hewn_testkit::{Rng, random_vec3};
use std::hint::black_box;
use std::ptr::null_mut;

fn glam_bounds(points: &[[f32; 3]]) -> (Vec3A, Vec3A) {
    let points = points.iter().map(|&point| Vec3A::from(point));
    points.fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(min, max), p| (min.min(p), max.max(p)))
}

fn glam_map(to: &mut [[f32; 3]], from: &[[f32; 3]], map: impl Fn(Vec3) -> Vec3) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = map(from.into()).into());
}

fn batches(criterion: &mut Criterion, count: usize) {
    let mut rng = Rng::with_seed(1);
    let doubles: Vec<[f64; 3]> = (0..count).map(|_| random_vec3(&mut rng).into()).collect();
    let points: Vec<[f32; 3]> = doubles.iter().map(|point| point.map(|c| c as f32)).collect();
    let normals = points.clone();
    let mut vertices: Vec<[f32; 8]> =
        points.iter().map(|p| std::array::from_fn(|k| p[k % 3])).collect();
    let (mut out, mut out_normals, mut out_doubles) =
        (points.clone(), points.clone(), doubles.clone());
    let turn = Transform::rotate(Vector::new(1.0, 2.0, 3.0), 1.0).expect("the axis has a length");
    let (transform, affine): (HewnTransform, Affine3A) = (turn.into(), turn.affine().as_affine3a());
    let normal_matrix: Mat3A = affine.matrix3.inverse().transpose();
    let mut bounds = HewnBounds::default();

    let mut group = criterion.benchmark_group(format!("{count} points"));
    group.throughput(Throughput::Elements(count as u64));
    let mut time = |name: &str, work: &mut dyn FnMut()| {
        group.bench_function(name, |bencher| bencher.iter(&mut *work));
    };
    time("bounds/hewn", &mut || c_call!(hewn_points_bounds(&mut bounds, &coords(&points))));
    time("bounds/hewn f64", &mut || c_call!(hewn_points_bounds(&mut bounds, &coords(&doubles))));
    let stride = size_of::<[f32; 8]>();
    time("bounds/hewn interleaved", &mut || {
        c_call!(hewn_points_bounds(&mut bounds, &HewnCoords { stride, ..coords(&vertices) }))
    });
    time("bounds/glam", &mut || _ = black_box(glam_bounds(&points)));
    time("transform/hewn", &mut || {
        c_call!(hewn_points_transform(
            &mut coords_out(&mut out),
            null_mut(),
            &coords(&points),
            &transform
        ))
    });
    time("transform/hewn f64", &mut || {
        c_call!(hewn_points_transform(
            &mut coords_out(&mut out_doubles),
            null_mut(),
            &coords(&doubles),
            &transform
        ))
    });
    time("transform/hewn interleaved", &mut || {
        let mut to = HewnCoordsOut { stride, ..coords_out(&mut vertices) };
        c_call!(hewn_points_transform(&mut to, null_mut(), std::ptr::null(), &transform))
    });
    time("transform/hewn f64 to f32", &mut || {
        let mut to = coords_out(&mut out);
        c_call!(hewn_points_transform(&mut to, null_mut(), &coords(&doubles), &transform))
    });
    time("transform/glam", &mut || glam_map(&mut out, &points, |p| affine.transform_point3(p)));
    time("transform/memcpy", &mut || out.copy_from_slice(&points));
    time("with bounds/hewn", &mut || {
        c_call!(hewn_points_transform(
            &mut coords_out(&mut out),
            &mut bounds,
            &coords(&points),
            &transform
        ))
    });
    time("with bounds/glam", &mut || {
        glam_map(&mut out, &points, |p| affine.transform_point3(p));
        black_box(glam_bounds(&out));
    });
    time("with normals/hewn", &mut || {
        let (mut to, mut to_normals) = (coords_out(&mut out), coords_out(&mut out_normals));
        c_call!(hewn_vertices_transform(
            &mut to,
            &mut to_normals,
            &mut bounds,
            &coords(&points),
            &coords(&normals),
            &transform
        ));
    });
    time("with normals/hewn interleaved", &mut || {
        let mut to = HewnCoordsOut { stride, ..coords_out(&mut vertices) };
        let mut to_normals = HewnCoordsOut { data: to.data.wrapping_byte_add(12), ..to };
        c_call!(hewn_vertices_transform(
            &mut to,
            &mut to_normals,
            &mut bounds,
            std::ptr::null(),
            std::ptr::null(),
            &transform
        ));
    });
    time("with normals/glam", &mut || {
        glam_map(&mut out, &points, |p| affine.transform_point3(p));
        glam_map(&mut out_normals, &normals, |n| (normal_matrix * n).normalize_or_zero());
        black_box(glam_bounds(&out));
    });
}

fn main() {
    let mut criterion = quick().configure_from_args();
    for count in [8, 1000, 4_000_000] {
        batches(&mut criterion, count);
    }
}
