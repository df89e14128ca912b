//! Benchmarks of the filter calls.

fn main() {}
