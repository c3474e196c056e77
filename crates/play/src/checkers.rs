//! Checkers at the table.

use std::sync::Arc;

use board_book::{Book, Openings};
use board_core::{Bitboard, Checkers, Position, Square};

use crate::{TableGame, table_game::MakeOracle, teaching::Goal};

/// Half of the pieces.
const LATE_PIECES: usize = 12;

impl TableGame for Checkers {
    const IS_NUMBERED: bool = true;

    /// The chain comes last, since the opponent may never allow one.
    const GOALS: &[Goal] = &[Goal::BringOut, Goal::Capture, Goal::Crown, Goal::Chain];

    const ORACLE: Option<MakeOracle<Checkers>> = Some(|databases| Arc::new(databases));

    fn must_capture(&self) -> Bitboard {
        self.capturers(self.side_to_move()).iter().map(Square::from).collect()
    }

    fn is_late(&self) -> bool {
        self.occupied().len() <= LATE_PIECES
    }

    fn openings() -> Option<&'static Openings<Checkers>> {
        Some(Openings::checkers())
    }

    fn book() -> Option<&'static Book<Checkers>> {
        Some(Book::checkers())
    }
}
