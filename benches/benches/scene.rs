//! Benchmarks of the scene calls.

fn main() {}
