//! What a fault allowed or missed, where that can be counted.

use board_core::Reason;
use board_play::{Words, say};

use super::JudgedMove;
use crate::{
    StudyGame,
    material::{is_capture_due, jumps, pieces},
};

/// The plies with no capture in them that may lead up to a shot: the move, a threat and a defence.
const QUIET_PLIES: usize = 3;
/// A shorter chain is everyday play.
const LADDER_JUMPS: usize = 3;

/// A short, forcing reason why a move is bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactic {
    /// The opponent wins material, such as two for one.
    AllowsShot {
        /// The pieces that the mover loses.
        lost: usize,
        /// The pieces that it gets for them, if any.
        won: usize,
    },
    /// The better move would have won material.
    MissesShot {
        /// The pieces that the mover would have taken.
        won: usize,
        /// The pieces that it would have given for them, if any.
        lost: usize,
    },
    /// The opponent gets a long chain of jumps.
    AllowsLadder {
        /// Its length.
        jumps: usize,
    },
    /// The better move was a long chain of jumps.
    MissesLadder {
        /// Its length.
        jumps: usize,
    },
    /// It copies White at the move where `no-copying` makes that lose.
    Copies,
}

impl Tactic {
    pub(super) fn sentence(self, words: Words, line: &str) -> String {
        match self {
            Tactic::AllowsShot { lost, won } => {
                say!(words, "tactic-allows-shot", more = lost, fewer = won, line = line)
            }
            Tactic::MissesShot { won, lost } => {
                say!(words, "tactic-misses-shot", more = won, fewer = lost)
            }
            Tactic::AllowsLadder { jumps } => {
                say!(words, "tactic-allows-ladder", jumps = jumps, line = line)
            }
            Tactic::MissesLadder { jumps } => say!(words, "tactic-misses-ladder", jumps = jumps),
            Tactic::Copies => say!(words, "tactic-copies"),
        }
    }
}

/// The tactic behind a fault, with the part of `refutation` that shows it.
pub(super) fn of<P: StudyGame>(
    judged: &JudgedMove<P>,
    refutation: &[P::Move],
) -> Option<(Tactic, Vec<P::Move>)> {
    let outcome = judged.position.play_unchecked(judged.played).outcome();
    if outcome.is_some_and(|outcome| outcome.reason() == Reason::Copied) {
        return Some((Tactic::Copies, Vec::new()));
    }
    let line = [&[judged.played], refutation].concat();
    let played = Exchange::along(&judged.position, &line);
    let better = Exchange::along(&judged.position, &judged.best_line);
    if played.gain() < better.gain().min(0) {
        let Exchange { won, lost, plies } = played;
        Some((Tactic::AllowsShot { lost, won }, line[1..plies].to_vec()))
    } else if better.gain() > played.gain().max(0) {
        Some((Tactic::MissesShot { won: better.won, lost: better.lost }, Vec::new()))
    } else {
        ladder(judged, refutation.first().copied())
    }
}

fn ladder<P: StudyGame>(
    judged: &JudgedMove<P>,
    reply: Option<P::Move>,
) -> Option<(Tactic, Vec<P::Move>)> {
    let length =
        |at: &P, mv| Some(jumps(at, mv)).filter(|&n| n >= LADDER_JUMPS && at.headway(mv) > 0);
    let JudgedMove { position, played, .. } = *judged;
    let best = judged.best_line[0];
    let allowed = reply.filter(|&reply| !position.play_unchecked(best).is_legal(reply));
    if let Some(reply) = allowed
        && let Some(jumps) = length(&position.play_unchecked(played), reply)
    {
        return Some((Tactic::AllowsLadder { jumps }, vec![reply]));
    }
    let jumps = length(&position, best)?;
    (position.headway(best) > position.headway(played))
        .then_some((Tactic::MissesLadder { jumps }, Vec::new()))
}

/// The pieces that change hands at the start of a line, for the side that begins it.
#[derive(Clone, Copy, Default)]
struct Exchange {
    won: usize,
    lost: usize,
    plies: usize,
}

impl Exchange {
    /// Follows `line` while it is forcing, to the first pause at which one side is ahead and the
    /// captures do not start again at once.
    fn along<P: StudyGame>(start: &P, line: &[P::Move]) -> Exchange {
        let side = start.side_to_move();
        let mut exchange = Exchange::default();
        let mut position = *start;
        let mut quiet_plies = 0;
        for (index, &mv) in line.iter().enumerate() {
            let was_capture = is_capture_due(&position);
            position = position.play_unchecked(mv);
            if is_capture_due(&position) {
                continue;
            }
            if !was_capture {
                quiet_plies += 1;
                if quiet_plies >= QUIET_PLIES || exchange.gain() != 0 {
                    break;
                }
                continue;
            }
            let gone = |side| pieces(start, side).saturating_sub(pieces(&position, side));
            let now = Exchange { won: gone(!side), lost: gone(side), plies: index + 1 };
            if now.gain() != exchange.gain() {
                exchange = now;
            }
        }
        exchange
    }

    fn gain(self) -> isize {
        self.won as isize - self.lost as isize
    }
}
