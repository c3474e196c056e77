//! Reads and writes PDN game records of checkers and Ugolki.

pub use board_core;
