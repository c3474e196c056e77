//! Counts, divides and verifies the move trees of checkers, Ugolki or your own game.

pub use board_core;
