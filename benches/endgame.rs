//! The endgame benchmark.

fn main() {}
