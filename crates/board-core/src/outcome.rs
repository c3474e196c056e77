//! How a game ended.

use core::fmt;

use crate::{Side, Verdict};

/// The end of a game: who won, and why.
///
/// ```
/// use board_core::{Checkers, Position, Side};
///
/// let blocked: Checkers = "B:W32:B28".parse()?;
/// let outcome = blocked.outcome().unwrap();
/// assert_eq!(outcome.winner(), Some(Side::White));
/// assert_eq!(outcome.to_string(), "White wins: Black has no legal move");
/// # Ok::<(), board_core::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    winner: Option<Side>,
    reason: Reason,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// The side to move has no piece left.
    NoPieces,
    /// The side to move has no legal move.
    NoMoves,
    /// The same position came up again, as often as the draw rules name.
    Repetition,
    /// Too many plies passed with no capture and no man moved.
    NoProgress,
    /// A goal was filled; in a draw, both were.
    GoalFilled,
    /// A man was at home after the `leave-by` deadline.
    StayedHome,
    /// The `limit` was reached, and the men in each goal were counted.
    MoveLimit,
    /// A player gave up.
    Resignation,
    /// A rule of a game that is not in this crate.
    Other,
    /// The players agreed on the result.
    Agreement,
    /// A player ran out of time.
    Timeout,
    /// Black's men stood opposite White's at the move that `no-copying` names.
    Copied,
}

impl Outcome {
    /// A win for `winner`.
    pub const fn win(winner: Side, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    /// A draw.
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// The winner, or `None` in a draw.
    pub const fn winner(self) -> Option<Side> {
        self.winner
    }

    /// Whether `side` has won, drawn or lost.
    #[inline]
    pub fn verdict(self, side: Side) -> Verdict {
        match self.winner {
            None => Verdict::Draw,
            Some(winner) if winner == side => Verdict::Win,
            Some(_) => Verdict::Loss,
        }
    }

    /// Why the game ended.
    pub const fn reason(self) -> Reason {
        self.reason
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else {
            return f.write_str(match self.reason {
                Reason::Repetition => "Draw: the position was repeated",
                Reason::NoProgress => "Draw: too many moves with no capture and no man moved",
                Reason::GoalFilled => "Draw: both goals are filled",
                Reason::StayedHome => "Draw: both sides have a man at home after the deadline",
                Reason::MoveLimit => "Draw: equally many men have arrived at the move limit",
                Reason::Agreement => "Draw by agreement",
                Reason::Timeout => "Draw: the time ran out",
                _ => "Draw",
            });
        };
        let loser = !winner;
        write!(f, "{winner} wins")?;
        match self.reason {
            Reason::NoPieces => write!(f, ": {loser} has no pieces left"),
            Reason::NoMoves => write!(f, ": {loser} has no legal move"),
            Reason::GoalFilled => write!(f, ": the goal is filled"),
            Reason::StayedHome => write!(f, ": {loser} has a man at home after the deadline"),
            Reason::Copied => write!(f, ": {loser} copied {winner}'s moves"),
            Reason::MoveLimit => write!(f, ": more men have arrived at the move limit"),
            Reason::Resignation => write!(f, ": {loser} resigned"),
            Reason::Agreement => write!(f, " by agreement"),
            Reason::Timeout => write!(f, ": {loser} ran out of time"),
            _ => Ok(()),
        }
    }
}
