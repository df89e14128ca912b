//! The vertex filter. Its peers are not crates: `benches/compare` runs them beside it.
//!
//! Targets: 5x CGAL where much can go and 10x where nothing can, and 10x Manifold. Five million
//! triangles take at most 1.5x the time per triangle of half a million.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use hewn::*;
use hewn_benches::{arena, c_call, coords, coords_out, indices, indices_out, quick};
use hewn_testkit::shapes::{bumpy_torus, gridded_box, perforated_plate};
use hewn_testkit::{Rng, Surface, block};
use std::ptr::{null, null_mut};

#[derive(Clone, Copy, PartialEq)]
enum Given {
    Indexed,
    Soup,
    WithUvs,
}

fn time(
    criterion: &mut Criterion,
    name: &str,
    given: Given,
    make: impl Fn() -> Surface,
    count: u64,
) {
    let mut made = None;
    let mut group = criterion.benchmark_group("filter");
    group.throughput(Throughput::Elements(count)).bench_function(name, |bencher| {
        // Only the cases that are asked for pay for their meshes.
        let (surface, positions, block) = made.get_or_insert_with(|| {
            let surface = make();
            assert_eq!(surface.triangles.len() as u64, count);
            let positions =
                if given == Given::Soup { surface.soup() } else { surface.positions_f32() };
            let block =
                block(hewn_mesh_filter_scratch(positions.len(), surface.triangles.len(), 2));
            (surface, positions, block)
        });
        let (mut out_positions, mut out_triangles) = (positions.clone(), surface.triangles.clone());
        let (data, triangles) = (positions.as_ptr().cast(), indices(&surface.triangles));
        let uvs =
            HewnAttribute { data, stride: 12, tolerance: 1e-4, components: 2, scalar: HEWN_F32 };
        let attribute_count = usize::from(given == Given::WithUvs);
        let appearance = HewnAppearance { attributes: &uvs, attribute_count, ..Default::default() };
        bencher.iter(|| {
            c_call!(hewn_mesh_filter(
                &mut coords_out(&mut out_positions),
                &mut indices_out(&mut out_triangles),
                null_mut(),
                null_mut(),
                null_mut(),
                null_mut(),
                &coords(positions),
                if given == Given::Soup { null() } else { &triangles },
                &appearance,
                null(),
                &mut arena(block)
            ))
        });
    });
}

fn filter(criterion: &mut Criterion) {
    let cube = |side: i32| move || gridded_box(side, side, side);
    let plate = || perforated_plate(4, 24);
    time(criterion, "small box", Given::Indexed, cube(2), 48);
    time(criterion, "box", Given::Indexed, cube(100), 120_000);
    time(criterion, "box soup", Given::Soup, cube(100), 120_000);
    time(criterion, "box with UVs", Given::WithUvs, cube(100), 120_000);
    time(criterion, "plate", Given::Indexed, plate, 264_960);
    time(
        criterion,
        "tilted plate",
        Given::Indexed,
        || plate().tilted(&mut Rng::with_seed(1)),
        264_960,
    );
    time(criterion, "curved", Given::Indexed, || bumpy_torus(400, 125), 100_000);
    time(criterion, "half a million", Given::Indexed, cube(205), 504_300);
    time(criterion, "five million", Given::Indexed, cube(646), 5_007_792);
}

criterion_group! { name = benches; config = quick(); targets = filter }
criterion_main!(benches);
