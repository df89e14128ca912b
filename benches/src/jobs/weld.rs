//! Welding, beside both of meshoptimizer's ways.

use crate::Bench;
use crate::abi::*;
use crate::inputs::{File, Input};
use glam::DVec3;
use hewn::*;
use hewn_testkit::shapes::bumpy_torus;
use hewn_testkit::{Rng, random_vec3};
use meshopt::ffi::{meshopt_generatePositionRemap, meshopt_generateVertexRemap};
use std::collections::HashMap;
use std::ptr::null_mut;

type Soup = Vec<[f32; 3]>;

/// Whether points have the same number just where they are the same.
fn is_weld(soup: &Soup, remap: &[u32]) -> bool {
    let (mut numbers, mut points) = (HashMap::new(), HashMap::new());
    soup.iter().map(|point| point.map(f32::to_bits)).zip(remap).all(|(point, number)| {
        *numbers.entry(point).or_insert(number) == number
            && *points.entry(number).or_insert(point) == point
    })
}

fn race(bench: &mut Bench, input: &Input<Soup>) {
    let (most, first) = (input.largest(Vec::len), &input.items[0]);
    let (remap, scratch) =
        (Room::<u32, _>::list(most), Block::new(hewn!(hewn_points_weld_scratch(most))));
    let weld = |points: HewnCoords, tolerance| {
        let (remap, arena) = (remap.out(), scratch.arena());
        call!(hewn_points_weld(
            remap,
            null_mut(),
            null_mut(),
            null_mut(),
            &points,
            tolerance,
            arena
        ));
    };
    let (wide, records, rng) = (doubles(first), vertices(first), &mut Rng::with_seed(1));
    let shake = |&point| (DVec3::from(point) + random_vec3(rng) * 2e-6).as_vec3().into();
    let shaken: Soup = wide.iter().map(shake).collect();
    bench
        .race("Exact weld", input, "point", Vec::len)
        .hewn(|soup, judge| {
            weld(coords(soup), 0.0);
            judge.check(|| is_weld(soup, &remap.written()));
        })
        .peer("meshoptimizer", 2.0, |soup, judge| {
            let (data, count) = (soup.as_ptr().cast(), soup.len());
            // SAFETY: both buffers hold `count` elements.
            unsafe {
                meshopt_generateVertexRemap(remap.data(), null_mut(), count, data, count, 12)
            };
            judge.check(|| is_weld(soup, &remap.first(count)));
        })
        .peer("meshoptimizer's position remap", None, |soup, judge| {
            // SAFETY: as above.
            unsafe {
                meshopt_generatePositionRemap(remap.data(), soup.as_ptr().cast(), soup.len(), 12)
            };
            judge.check(|| is_weld(soup, &remap.first(soup.len())));
        })
        .path("f64", 2.0, |_, _| weld(coords(&wide), 0.0))
        .path("interleaved", VERTEX_BYTES, |_, _| weld(interleaved(&records), 0.0))
        .path_within(3.0, "by distance", 1.0, |soup, _| weld(coords(soup), 1e-5))
        .path_within(3.0, "by distance, no two equal", 1.0, |_, _| weld(coords(&shaken), 1e-5))
        .run();
}

pub fn run(bench: &mut Bench) {
    let (small, large) = (bumpy_torus(6, 4), bumpy_torus(400, 125).soup());
    let mut shuffled = large.clone();
    Rng::with_seed(1).shuffle(shuffled.as_chunks_mut::<3>().0);
    race(bench, &Input::varied("144 points", 144, |rng| small.tilted(rng).soup()));
    race(bench, &Input::one("300k points", large).with_paths());
    race(bench, &Input::one("300k, shuffled", shuffled));
    for input in bench.files.inputs(File::surface) {
        race(bench, &input.map(hewn_testkit::Surface::soup));
    }
}
