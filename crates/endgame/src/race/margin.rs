//! The margin, by which Ugolki players keep score.

use board_core::{Position, Reason, Ugolki};

use super::Racer;
use crate::Bytes;

/// About a twentieth of a second, so that nobody waits for a margin.
const NODES: u64 = 50_000;
const MEMORY_LIMIT: Bytes = Bytes::mib(16);

/// The moves that the loser of a game of Ugolki still needed, alone on the board.
///
/// ```
/// use board_core::Ugolki;
/// use board_endgame::Margin;
///
/// let won: Ugolki = "B:Wf6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3".parse()?;
/// assert_eq!(Margin::of(&won), Some(Margin { least: 2, most: Some(2) }));
/// assert_eq!(Margin::of(&Ugolki::START), None);
/// # Ok::<(), board_core::StartError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margin {
    /// No race of the loser's is shorter.
    pub least: usize,
    /// The shortest that was found. It is above `least` where the race is too hard to solve at once.
    pub most: Option<usize>,
}

impl Margin {
    /// The margin of a game that was won by a filled goal, and `None` for any other position.
    /// The work is bounded, and the answer is the same on every machine.
    pub fn of(end: &Ugolki) -> Option<Margin> {
        let outcome = end.outcome().filter(|outcome| outcome.reason() == Reason::GoalFilled)?;
        let loser = !outcome.winner()?;
        let mut racer = Racer::within(end.rules(), MEMORY_LIMIT);
        let race = racer.estimate(loser, end.men(loser), NODES).ok()?;
        Some(Margin { least: race.at_least, most: race.best.as_ref().map(Vec::len) })
    }

    /// The margin, if it is known exactly.
    pub fn exact(self) -> Option<usize> {
        self.most.filter(|&most| most == self.least)
    }
}
