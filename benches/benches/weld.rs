//! Welding beside meshoptimizer, on soups in order and shuffled.

use criterion::{Criterion, Throughput};
use hewn::*;
use hewn_benches::{arena, buffer, c_call, coords, quick};
use hewn_testkit::{Rng, block, random_vec3, shapes};
use std::hint::black_box;
use std::ptr::null_mut;

/// The peer's C call, since its Rust wrapper would add an allocation.
#[allow(unsafe_code, reason = "calls the peer as a C host would")]
fn meshopt_weld(remap: &mut [u32], points: &[[f32; 3]]) -> usize {
    let (remap, count) = (remap[..points.len()].as_mut_ptr(), points.len());
    let (data, size) = (points.as_ptr().cast(), size_of::<[f32; 3]>());
    // SAFETY: both buffers hold `count` elements.
    unsafe {
        meshopt::ffi::meshopt_generateVertexRemap(remap, null_mut(), count, data, count, size)
    }
}

fn weld(criterion: &mut Criterion, name: &str, points: &[[f32; 3]]) {
    let mut rng = Rng::with_seed(1);
    let doubles: Vec<[f64; 3]> = points.iter().map(|point| point.map(f64::from)).collect();
    let shake = |&point| (glam::DVec3::from(point) + random_vec3(&mut rng) * 2e-6).as_vec3().into();
    let shaken: Vec<[f32; 3]> = doubles.iter().map(shake).collect();
    let vertices: Vec<[f32; 8]> =
        points.iter().map(|p| std::array::from_fn(|k| p[k % 3])).collect();
    let interleaved = HewnCoords { stride: size_of::<[f32; 8]>(), ..coords(&vertices) };
    let mut remap = vec![0u32; points.len()];
    let mut scratch = block(hewn_points_weld_scratch(points.len()));

    let mut group = criterion.benchmark_group(format!("weld {name}"));
    group.throughput(Throughput::Elements(points.len() as u64));
    group.bench_function("meshopt", |b| b.iter(|| meshopt_weld(&mut remap, black_box(points))));
    for (name, points, tolerance) in [
        ("exact", coords(points), 0.0),
        ("near", coords(points), 1e-5),
        ("near, shaken", coords(&shaken), 1e-5),
        ("coarse", coords(points), 1e-2),
        ("f64", coords(&doubles), 0.0),
        ("interleaved", interleaved, 0.0),
    ] {
        let (remap, scratch) = (&mut buffer(&mut remap), &mut arena(&mut scratch));
        let mut work = || {
            c_call!(hewn_points_weld(
                remap,
                null_mut(),
                null_mut(),
                null_mut(),
                &points,
                tolerance,
                scratch
            ))
        };
        group.bench_function(name, |bencher| bencher.iter(&mut work));
    }
}

fn main() {
    let mut criterion = quick().configure_from_args();
    for (around, across) in [(6, 4), (100, 50), (500, 200)] {
        let mut soup = shapes::bumpy_torus(around, across).soup();
        weld(&mut criterion, &format!("{} in order", soup.len()), &soup);
        Rng::with_seed(1).shuffle(soup.as_chunks_mut::<3>().0);
        weld(&mut criterion, &format!("{} shuffled", soup.len()), &soup);
    }
    weld(&mut criterion, "a lattice", &shapes::gridded_box(100, 80, 60).soup());
    weld(&mut criterion, "distinct points", &shapes::bumpy_torus(500, 200).positions_f32());
}
