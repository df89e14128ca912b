//! Benchmarks of the complex calls.

fn main() {}
