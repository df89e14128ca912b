//! Runs a call with hard numbers in place of its own, with and without flush-to-zero.

use super::spoil::{Argument, Spoil};
use super::{Call, Outputs, Plan, run};

/// The smallest denormals of both scalars, and the ends of the ranges.
const HARD: [f64; 10] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    5e-324,
    -1.4e-45,
    1e-30,
    1e30,
    -3e38,
    1e60,
    f64::MAX,
];
const SCALES: [f64; 6] = [0.0, 1e-310, 1e-100, 1e-30, 1e30, 1e59];

/// Each run is refused or gives no NaN. A NaN must be refused, unless it is in an unused field.
#[track_caller]
pub fn sweep_argument(call: Call, number: usize, argument: &Argument, right: &Outputs) {
    let each =
        (0..argument.reals.len()).flat_map(|index| HARD.map(|hard| Spoil::Number(index, hard)));
    let whole = SCALES
        .map(Spoil::Scaled)
        .into_iter()
        .chain(HARD[3..6].iter().map(|&tiny| Spoil::Zeros(tiny)));
    let spoils = each.chain(whole.filter(|_| !argument.reals.is_empty()));
    for spoil in spoils.chain(argument.is_view.then_some(Spoil::Empty)) {
        for flushes in [false, true] {
            let plan = Plan { flushes, ..Plan::spoiling(number, spoil) };
            if let (Ok(outputs), false) = (run(call, plan).1, argument.exempt.unchecked) {
                let has_nan = matches!(spoil, Spoil::Number(_, value) if value.is_nan());
                let is_unused_field =
                    !argument.is_view && argument.layout.size > 8 && outputs == *right;
                assert!(!has_nan || is_unused_field, "NaN was accepted with {plan:?}");
                assert!(!outputs.has_nan(), "the result has a NaN with {plan:?}");
            }
        }
    }
    if argument.reals.contains(&0.0) {
        assert_alike(call, Plan::spoiling(number, Spoil::Zeros(-0.0)), right, |real| real + 0.0);
    }
}

/// Spoils all the arguments at once. The last run is the plain call under flush-to-zero.
#[track_caller]
pub fn sweep_together(call: Call, arguments: &[Argument], right: &Outputs) {
    let everywhere = |spoil| Plan { spoil: Some(spoil), ..Plan::default() };
    for plan in SCALES.map(Spoil::Scaled).into_iter().chain([Spoil::Empty]).map(everywhere) {
        let has_nan = run(call, plan).1.is_ok_and(|outputs| outputs.has_nan());
        assert!(
            !has_nan || arguments.iter().any(|it| it.exempt.unchecked),
            "the result has a NaN with {plan:?}"
        );
    }
    // Where every real is a coordinate, a power of two as a scale may change only exponents.
    if arguments
        .iter()
        .all(|it| it.is_view && !it.exempt.anchored || it.reals.iter().all(|&real| real == 0.0))
    {
        let mantissa = |real: f64| f64::from_bits(real.to_bits() & !f64::INFINITY.to_bits());
        for exponent in [-100, 100] {
            assert_alike(call, everywhere(Spoil::Scaled(2f64.powi(exponent))), right, mantissa);
        }
    }
    assert_alike(call, Plan { flushes: true, ..Plan::default() }, right, |real| real);
}

#[track_caller]
fn assert_alike(call: Call, plan: Plan, right: &Outputs, essence: fn(f64) -> f64) {
    let outputs = run(call, plan).1.map_err(|error| super::message(&error));
    let is_alike =
        outputs.as_ref().is_ok_and(|outputs| outputs.mapped(essence) == right.mapped(essence));
    assert!(is_alike, "another result with {plan:?}: {:?}", outputs.err());
}
