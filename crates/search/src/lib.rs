//! A parallel alpha-beta engine for checkers, Ugolki or your own game.

pub use board_core;
