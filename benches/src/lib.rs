//! The benchmarks: races between Hewn, called through its C ABI, and its peers. `cargo bench` and
//! `benches/compare` run the same races with different clocks.

#![allow(unsafe_code, reason = "plays the C host")]

#[macro_use]
mod abi;
mod inputs;
mod jobs;
mod peers;
mod race;

pub use inputs::Files;
pub use jobs::JOBS;
pub use race::{Bench, Budget, Clock, Entrant, Heat, Role, Runner};
