//! The `hewn` tool.

fn main() {}
