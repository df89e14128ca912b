//! Benchmarks of the query calls.

fn main() {}
