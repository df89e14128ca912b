//! The filter, on any triangles.

#![no_main]

use hewn_fuzz::filter_judge::{judged, run, within};
use hewn_fuzz::shapes::{Placement, damaged};
use hewn_fuzz::{Tape, show};
use hewn_kernel::filter::{Appearance, Channel, Options};
use hewn_kernel::math::Vector;
use hewn_kernel::view::Coords;
use hewn_testkit::Surface;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tape = &mut Tape(bytes);
    let place = Placement::new(tape);
    let tolerance = place.scale * 0.5f64.powi(tape.below(40) as i32);
    let options = match tape.below(4) {
        0 => within(0.0),
        1 => Options::default(),
        2 => within(tolerance),
        _ => Options { scale: Vector((tape.lattice(2) / 2.0).exp()), ..within(tolerance) },
    };
    let has_looks = tape.below(4) == 0;
    let surface = damaged(tape).moved(|point| place.of(point));
    show((&surface, options));
    match has_looks {
        true => filter_with_looks(&surface, &options, tape),
        false => _ = judged(&surface, &options),
    }
});

/// With labels and a channel, the sources must exist and a closed surface must stay closed.
fn filter_with_looks(surface: &Surface, options: &Options, tape: &mut Tape) {
    let labels: Vec<_> = surface.triangles.iter().map(|_| tape.below(2) as u32).collect();
    let values: Vec<_> = surface.positions.iter().map(|_| [tape.whole(2)]).collect();
    let channels = [Channel { values: Coords::new(&values), tolerance: tape.nudge().length() }];
    let out = run(
        surface,
        &Appearance { labels: Some(&labels), channels: &channels, normals: None },
        options,
    );
    assert!(out.triangle_sources.iter().all(|&source| (source as usize) < labels.len()));
    for blend in &out.blends {
        assert!((blend.weights.iter().sum::<f64>() - 1.0).abs() < 1e-6, "{blend:?}");
    }
    let welded = Surface::from_corners(out.surface.corners());
    assert!(!surface.is_closed() || welded.is_closed(), "it has opened");
}
