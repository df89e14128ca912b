//! Benchmarks of the polygon calls.

fn main() {}
