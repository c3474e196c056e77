//! The perft benchmark.

fn main() {}
