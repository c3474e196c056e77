//! The records benchmark.

fn main() {}
