//! The margin of a won race, worked out once.

use std::collections::HashMap;

use board_core::{Bitboard, Outcome, Position, Reason, Side, Ugolki, ugolki::Rules};
use board_endgame::Margin;

use crate::TableGame;

/// A few megabytes, however long a file of games is.
const MOST_KEPT: usize = 50_000;

/// The margins that have been worked out. One can take a twentieth of a second, and a screen asks
/// for the same one at each redraw, as a file of games does for each loser with the same men.
///
/// ```
/// use board_play::{Language, Margins, Words, board_core::Ugolki};
///
/// let end: Ugolki = "B:Wf6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3".parse()?;
/// let win = Margins::default().of(&end).unwrap();
/// assert_eq!(Words::new(Language::English).phrase(&win), "White wins, by 2 moves.");
/// # Ok::<(), board_play::board_core::StartError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Margins(HashMap<(Rules, Side, Bitboard), Option<Margin>>);

/// A game that was won by a filled goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WonRace {
    /// The side that filled its goal.
    pub winner: Side,
    /// The moves that the loser still needed.
    pub margin: Margin,
}

impl Margins {
    /// The winner and the margin, if `end` is a race that has been won.
    pub fn of<P: TableGame>(&mut self, end: &P) -> Option<WonRace> {
        end.won_race(self)
    }

    pub(crate) fn of_ugolki(&mut self, end: &Ugolki) -> Option<WonRace> {
        let filled = end.outcome().filter(|outcome| outcome.reason() == Reason::GoalFilled);
        let winner = filled.and_then(Outcome::winner)?;
        if self.0.len() >= MOST_KEPT {
            self.0.clear();
        }
        let known = self.0.entry((end.rules(), winner, end.men(!winner)));
        known.or_insert_with(|| Margin::of(end)).map(|margin| WonRace { winner, margin })
    }
}
