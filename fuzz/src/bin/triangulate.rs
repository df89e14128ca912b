//! Both entries of the triangulator.

#![no_main]

use hewn_fuzz::polygon_judge::{judge_fill, loops, sizes, solve};
use hewn_fuzz::{Tape, shapes, show};
use hewn_kernel::glam::DVec2;
use hewn_testkit::Rng;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (tape, rng) = (&mut Tape(bytes), &mut Rng::with_seed(1));
    let (steps, scale) = (tape.pick(&[1, 2, 3, 4, 7, 127]), tape.pick(&[1.0, 1e-30, 1e30]));
    let angle = if tape.flag() { f64::from(tape.byte()) / 64.0 } else { 0.0 };
    let turn = DVec2::from_angle(angle) * scale;
    let (mut rings, mut inner) = (shapes::rings(tape, steps), shapes::grid_points(tape, 8, steps));
    rings.iter_mut().flatten().chain(&mut inner).for_each(|point| *point = turn.rotate(*point));
    let points = rings.concat();
    let count = points.len() + inner.len();
    let constraints = tape.several(count.min(6), |tape| [(); 2].map(|()| tape.below(count) as u32));
    show((&rings, &inner, &constraints));
    solve(&rings, &inner, &constraints).judge(&constraints, scale, rng);

    // Loops that meet name the same point, or each their own.
    let mut edges = loops(&sizes(&rings));
    if tape.flag() {
        let first =
            |end: u32| points.iter().position(|&p| p == points[end as usize]).unwrap() as u32;
        edges.iter_mut().for_each(|edge| *edge = edge.map(first));
    }
    let slits =
        constraints.iter().filter(|ends| ends.iter().all(|&end| (end as usize) < points.len()));
    edges.extend(slits.flat_map(|&[a, b]| [[a, b], [b, a]]));
    edges.retain(|[from, to]| from != to);
    judge_fill(&points, show(&edges), scale, rng);
});
