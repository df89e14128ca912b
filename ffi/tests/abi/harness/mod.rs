//! Runs one call many times: as written, then with each argument spoiled in each way, then with
//! each block and output buffer at each size up to enough.
//!
//! ```ignore
//! let out = sweep!(t => hewn_points_bounds(t.out(), t.coords(&POINTS), t.error()));
//! assert_eq!(out.value::<HewnBounds>(0).min, [0.0; 3]);
//! ```
//!
//! Every run must stay off the heap, leave its inputs alone and write only inside its buffers. A
//! run that fails must leave its outputs alone too, and one that succeeds must give the same bits.

mod arguments;
mod heap;

pub use arguments::Trial;
use arguments::{Role, Spoil};
use hewn::{HEWN_OK, HewnError, HewnStatus, hewn_error_message};
use hewn_kernel::ErrorKind;

macro_rules! sweep {
    ($trial:ident => $call:expr) => {
        $crate::harness::sweep(|$trial| unsafe { $call })
    };
}

/// The bytes that a call wrote to each output, in the order of its arguments.
#[derive(Debug, PartialEq)]
pub struct Outputs(Vec<Vec<u8>>);

impl Outputs {
    pub fn list<T: Copy>(&self, output: usize) -> Vec<T> {
        let values = self.0[output].chunks_exact(size_of::<T>());
        values.map(|bytes| unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }).collect()
    }

    pub fn value<T: Copy>(&self, output: usize) -> T {
        self.list(output)[0]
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
    let (trial, result) = run(&call, None);
    let right = result.unwrap_or_else(|error| panic!("the plain call failed: {}", message(&error)));
    for (number, argument) in trial.arguments.borrow().iter().enumerate() {
        for &spoil in &argument.spoils {
            let refused = run(&call, Some((number, spoil))).1.is_err();
            assert!(refused, "argument {number} was accepted though {spoil:?}");
        }
        if let Some(enough) = argument.capacity {
            sweep_capacity(&call, number, enough, argument.role, &right);
        }
    }
    right
}

#[track_caller]
fn sweep_capacity(call: Call, number: usize, enough: usize, role: Role, right: &Outputs) {
    let at = |size| run(call, Some((number, Spoil::Capacity(size)))).1;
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
fn run(call: Call, spoil: Option<(usize, Spoil)>) -> (Trial, Result<Outputs, HewnError>) {
    let trial = Trial::new(spoil);
    let (status, allocations) = heap::count(|| call(&trial));
    let error = trial.error.get();
    assert_ne!(status, ErrorKind::Internal as HewnStatus, "a panic with {spoil:?}");
    assert_eq!(allocations, 0, "the heap was used with {spoil:?}");
    assert_eq!(error.status, status, "the details disagree with the status with {spoil:?}");
    for (number, argument) in trial.arguments.borrow().iter().enumerate() {
        let may_change =
            argument.role == Role::Scratch || (argument.role == Role::Output && status == HEWN_OK);
        assert!(argument.is_fenced(), "a write beside argument {number} with {spoil:?}");
        assert!(may_change || argument.is_unchanged(), "argument {number} changed with {spoil:?}");
    }
    let result = if status == HEWN_OK { Ok(Outputs(trial.written())) } else { Err(error) };
    (trial, result)
}
