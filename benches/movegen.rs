//! The movegen benchmark.

fn main() {}
