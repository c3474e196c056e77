//! A game of a match, once it has ended.

use std::{fmt, ops::Not, time::Duration};

use board_core::{Game, Outcome, Reason, Side, Verdict};
use board_pdn::{EditError, Record};
use search::Score;

use crate::{Decision, Fault, FaultKind, MatchGame};

/// Which of a match's two entrants. Results are the first one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Slot {
    First,
    Second,
}

impl Slot {
    /// Both, in order.
    pub const BOTH: [Slot; 2] = [Slot::First, Slot::Second];
}

impl Not for Slot {
    type Output = Slot;

    fn not(self) -> Slot {
        if self == Slot::First { Slot::Second } else { Slot::First }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Slot::First { "first" } else { "second" })
    }
}

/// How a game of a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By the rules. A draw that can be claimed is claimed.
    Played(Outcome),
    /// This side lost by a fault.
    Forfeit(Side, Fault),
    /// It was still going at the limit on its length, and counts as a draw.
    Unfinished,
}

/// A move that a player made, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedMove<M> {
    pub(crate) side: Side,
    pub(crate) decision: Decision<M>,
    pub(crate) time: Duration,
    pub(crate) was_forced: bool,
}

impl<M: Copy> PlayedMove<M> {
    /// The side that made it.
    pub const fn side(&self) -> Side {
        self.side
    }

    /// The move.
    pub const fn mv(&self) -> M {
        self.decision.mv
    }

    /// The score that the player gave, for its own side.
    pub const fn score(&self) -> Option<Score> {
        self.decision.score
    }

    /// The nodes that the player says it searched.
    pub const fn nodes(&self) -> Option<u64> {
        self.decision.nodes
    }

    /// The time from the question to the answer.
    pub const fn time(&self) -> Duration {
        self.time
    }

    /// Such as `+0.25/12 0.030s`, as chess's match programs write it.
    fn comment(&self) -> String {
        let Decision { score, depth, status, .. } = &self.decision;
        let depth = depth.map(|depth| format!("/{depth}")).unwrap_or_default();
        let score = score.map(|score| format!("{score}{depth} ")).unwrap_or_default();
        let status = status.as_ref().map(|status| format!(", {status}")).unwrap_or_default();
        format!("{score}{:.3}s{status}", self.time.as_secs_f64())
    }
}

/// A game's place in its match, from 0. Two in a row share an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Round(pub usize);

impl Round {
    pub fn pair(self) -> usize {
        self.0 / 2
    }

    /// The first entrant has White, and then Black.
    pub fn slot_of(self, side: Side) -> Slot {
        if (side == Side::White) == self.0.is_multiple_of(2) { Slot::First } else { Slot::Second }
    }
}

/// A game of a match that has ended.
#[derive(Clone, Debug)]
pub struct PlayedGame<P: MatchGame> {
    pub(crate) round: Round,
    pub(crate) names: [String; 2],
    pub(crate) game: Game<P>,
    pub(crate) moves: Vec<PlayedMove<P::Move>>,
    pub(crate) ending: Ending,
}

impl<P: MatchGame> PlayedGame<P> {
    /// Its number in the match, from 1. Games 1 and 2 share an opening, and so on.
    pub const fn number(&self) -> usize {
        self.round.0 + 1
    }

    /// The entrant that had `side`.
    pub fn slot_of(&self, side: Side) -> Slot {
        self.round.slot_of(side)
    }

    /// The side that the first entrant had.
    pub fn first_side(&self) -> Side {
        if self.slot_of(Side::White) == Slot::First { Side::White } else { Side::Black }
    }

    /// The name of the entrant that had `side`.
    pub fn name_of(&self, side: Side) -> &str {
        &self.names[self.slot_of(side) as usize]
    }

    /// The whole game, with the opening's moves.
    pub const fn game(&self) -> &Game<P> {
        &self.game
    }

    /// The moves after the opening.
    pub fn moves(&self) -> &[PlayedMove<P::Move>] {
        &self.moves
    }

    /// How it ended.
    pub const fn ending(&self) -> &Ending {
        &self.ending
    }

    /// Its result, however it ended.
    pub fn outcome(&self) -> Outcome {
        match &self.ending {
            Ending::Played(outcome) => *outcome,
            Ending::Forfeit(loser, fault) if fault.kind() == FaultKind::Timeout => {
                Outcome::win(!*loser, Reason::Timeout)
            }
            Ending::Forfeit(loser, _) => Outcome::win(!*loser, Reason::Other),
            Ending::Unfinished => Outcome::draw(Reason::Other),
        }
    }

    /// Its result for the first entrant.
    pub fn verdict(&self) -> Verdict {
        self.outcome().verdict(self.first_side())
    }

    /// The game for a PDN file, with each move's score, depth and time as its comment.
    pub fn record(&self) -> Record<P> {
        let mut record = Record::new(&self.game);
        let annotated = self.annotate(&mut record);
        debug_assert!(annotated.is_ok(), "the tags' names are fixed, and the moves are the game's");
        record
    }

    fn annotate(&self, record: &mut Record<P>) -> Result<(), EditError> {
        record.set_tag("Event", &self.names.join(" against "))?;
        record.set_tag("Round", &self.number().to_string())?;
        for side in [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE] {
            record.set_tag(&side.to_string(), self.name_of(side))?;
        }
        record.set_result(Some(self.outcome()));
        match &self.ending {
            Ending::Played(_) => {}
            Ending::Unfinished => record.set_tag("Termination", "unfinished")?,
            Ending::Forfeit(loser, fault) => {
                if fault.kind() != FaultKind::Timeout {
                    record.set_tag("Termination", fault.kind().name())?;
                }
                record.set_tag("Forfeit", &format!("{loser} {fault}"))?;
            }
        }
        let opening_plies = self.game.moves().len() - self.moves.len();
        (opening_plies..)
            .zip(&self.moves)
            .try_for_each(|(at, mv)| record.add_comment(at, &mv.comment()))
    }
}
