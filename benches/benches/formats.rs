//! Benchmarks of the formats calls.

fn main() {}
