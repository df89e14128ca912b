//! Benchmarks of the fracture calls.

fn main() {}
