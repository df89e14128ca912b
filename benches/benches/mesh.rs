//! Benchmarks of the mesh calls.

fn main() {}
