//! Exact results: checkers endgame databases and Ugolki races.

pub use board_core;
