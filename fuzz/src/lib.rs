//! What the targets share: shapes drawn from the fuzzer's bytes, and the test suites' judges.

pub mod shapes;
mod tape;

pub use tape::Tape;

#[path = "../../formats/tests/files/judge.rs"]
pub mod file_judge;
#[path = "../../kernel/tests/filter/judge.rs"]
pub mod filter_judge;
#[path = "../../formats/tests/files/fixtures.rs"]
pub mod fixtures;
#[path = "../../kernel/tests/fracture/judge.rs"]
pub mod fracture_judge;
#[path = "../../kernel/tests/polygon/judge.rs"]
pub mod polygon_judge;
#[path = "../../formats/tests/files/samples.rs"]
pub mod samples;

pub mod readers;

/// Prints what the bytes have been made into if `HEWN_SHOW` is set, to turn a finding into a test.
pub fn show<T: std::fmt::Debug>(value: T) -> T {
    if std::env::var_os("HEWN_SHOW").is_some() {
        eprintln!("{value:?}");
    }
    value
}
