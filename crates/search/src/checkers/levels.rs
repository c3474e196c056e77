//! The levels in checkers, as tuned by `lab checkers levels`.

use board_core::Checkers;

use crate::{Level, handicap::Handicap};

/// A club player knows the textbook endings, which have at most so many pieces.
const TEXTBOOK_PIECES: usize = 4;

const BEGINNER: Handicap = Handicap { impulse: 100, patience: 20, ..Handicap::sight(1, 2_000, 90) };
const EASY: Handicap = Handicap { impulse: 20, ..Handicap::sight(1, 2_000, 90) };
const NORMAL: Handicap = Handicap::sight(2, 10_000, 70);
const HARD: Handicap = Handicap::sight(6, 50_000, 20);
const HARD_IN_TEXTBOOK_ENDINGS: Handicap =
    Handicap { patience: u32::MAX, ..Handicap::sight(60, 400_000, 0) };

pub fn handicap(level: Level, root: &Checkers) -> Option<Handicap> {
    match level {
        Level::Beginner => Some(BEGINNER),
        Level::Easy => Some(EASY),
        Level::Normal => Some(NORMAL),
        Level::Hard if root.occupied().len() <= TEXTBOOK_PIECES => Some(HARD_IN_TEXTBOOK_ENDINGS),
        Level::Hard => Some(HARD),
        Level::Max => None,
    }
}
