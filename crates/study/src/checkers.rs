//! Studying checkers, which is lost at a stroke, by a man.

use board_core::Checkers;

use crate::StudyGame;

impl StudyGame for Checkers {
    fn puzzle_records() -> &'static str {
        include_str!("../puzzles/checkers.pdn")
    }
}
