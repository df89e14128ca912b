//! Benchmarks of the contact calls.

fn main() {}
