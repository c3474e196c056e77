//! The Hub engine protocol for checkers and Ugolki.

pub use board_core;
