//! Runs one call many times: as written, with each argument spoiled in each way, with each block
//! and output buffer at each size up to enough, and with hard numbers in place of each real.
//!
//! ```ignore
//! let out = sweep!(t => hewn_points_bounds(t.out(), t.coords(&POINTS), t.error()));
//! assert_eq!(out.value::<HewnBounds>(0).min, [0.0; 3]);
//! ```
//!
//! Every run must stay off the heap, leave its inputs alone and write only inside its buffers. A
//! run that fails must leave its outputs alone too, and one that has room enough must give the same
//! bits. [`numbers`] says what is asked of the runs with other numbers.

mod arguments;
mod flush;
mod heap;
mod numbers;
mod reals;
mod spoil;

pub use arguments::{NOWHERE, Trial};
use hewn::{HEWN_OK, HewnError, HewnStatus, hewn_error_message};
use hewn_kernel::ErrorKind;
use reals::Layout;
use spoil::{Argument, Role, Spoil};

/// A call to [`sweep`], whose `double` arguments are spoiled like the rest.
macro_rules! trial {
    ($trial:ident => $function:ident($($argument:expr),*)) => {
        |$trial: &$crate::harness::Trial| unsafe { $function($($trial.pass($argument)),*) }
    };
}

macro_rules! sweep {
    ($($call:tt)*) => {
        $crate::harness::sweep(trial!($($call)*))
    };
}

/// What one run does to the call.
#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    /// The argument to spoil, or `None` for all.
    argument: Option<usize>,
    spoil: Option<Spoil>,
    flushes: bool,
}

impl Plan {
    fn spoiling(argument: usize, spoil: Spoil) -> Self {
        Self { argument: Some(argument), spoil: Some(spoil), flushes: false }
    }
}

/// The bytes that a call wrote to each output, in the order of its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Outputs(Vec<(Vec<u8>, Layout)>);

impl Outputs {
    fn of(arguments: &[Argument]) -> Self {
        let written = |output: &Argument| {
            let bytes = output.memory.bytes();
            let size = |count: *const usize| unsafe { count.read_unaligned() } * output.layout.size;
            (bytes[..output.count.map_or(bytes.len(), size)].to_vec(), output.layout)
        };
        Self(arguments.iter().filter(|it| it.role == Role::Output).map(written).collect())
    }

    pub fn list<T: Copy>(&self, output: usize) -> Vec<T> {
        let values = self.0[output].0.chunks_exact(size_of::<T>());
        values.map(|bytes| unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }).collect()
    }

    pub fn value<T: Copy>(&self, output: usize) -> T {
        self.list(output)[0]
    }

    fn has_nan(&self) -> bool {
        self.0
            .iter()
            .any(|(bytes, layout)| layout.reals(bytes.len()).any(|real| real.read(bytes).is_nan()))
    }

    fn mapped(&self, change: fn(f64) -> f64) -> Self {
        let mut mapped = self.clone();
        mapped.0.iter_mut().for_each(|(bytes, layout)| layout.map(bytes, change));
        mapped
    }
}

pub fn message(error: &HewnError) -> String {
    let mut text = [0u8; 256];
    let length = unsafe { hewn_error_message(text.as_mut_ptr().cast(), text.len(), error) };
    String::from_utf8(text[..length].to_vec()).unwrap()
}

type Call<'a> = &'a dyn Fn(&Trial) -> HewnStatus;

#[track_caller]
pub fn sweep(call: impl Fn(&Trial) -> HewnStatus) -> Outputs {
    let (trial, result) = run(&call, Plan::default());
    let right = result.unwrap_or_else(|error| panic!("the plain call failed: {}", message(&error)));
    let arguments = trial.arguments.borrow();
    for (number, argument) in arguments.iter().enumerate() {
        for &spoil in &argument.spoils {
            let refused = run(&call, Plan::spoiling(number, spoil)).1.is_err();
            assert!(refused, "argument {number} was accepted though {spoil:?}");
        }
        if let Some(enough) = argument.capacity {
            sweep_capacity(&call, number, enough, argument.role, &right);
        }
        numbers::sweep_argument(&call, number, argument, &right);
    }
    numbers::sweep_together(&call, &arguments, &right);
    right
}

#[track_caller]
fn sweep_capacity(call: Call, number: usize, enough: usize, role: Role, right: &Outputs) {
    let at = |size| run(call, Plan::spoiling(number, Spoil::Capacity(size))).1;
    let kind =
        if role == Role::Scratch { ErrorKind::BlockTooSmall } else { ErrorKind::BufferTooSmall };
    // Every size of a small buffer, and 256 sizes of a large one, at varying alignments.
    for size in (0..enough).step_by((enough / 256) | 1) {
        match at(size) {
            Ok(outputs) => {
                assert!(outputs == *right, "argument {number} at {size} gave other bits")
            }
            Err(error) => {
                let context = format!("argument {number} at {size}: {}", message(&error));
                assert!(error.status == kind as HewnStatus && error.needed > size, "{context}");
            }
        }
    }
}

#[track_caller]
fn run(call: Call, plan: Plan) -> (Trial, Result<Outputs, HewnError>) {
    let trial = Trial::new(plan);
    let (status, allocations) = heap::count(|| call(&trial));
    flush::flush_to_zero(false);
    let error = trial.error.get();
    assert_ne!(status, ErrorKind::Internal as HewnStatus, "a panic with {plan:?}");
    assert_eq!(allocations, 0, "the heap was used with {plan:?}");
    assert_eq!(error.status, status, "the details disagree with the status with {plan:?}");
    for (number, argument) in trial.arguments.borrow().iter().enumerate() {
        let may_change =
            argument.role == Role::Scratch || (argument.role == Role::Output && status == HEWN_OK);
        assert!(argument.memory.is_fenced(), "a write beside argument {number} with {plan:?}");
        assert!(
            may_change || argument.memory.is_unchanged(),
            "argument {number} changed with {plan:?}"
        );
    }
    let result = if status == HEWN_OK { Ok(trial.outputs()) } else { Err(error) };
    (trial, result)
}
