//! Fair play. Where no deadline forbids it, a player can put off losing for ever: by staying at
//! home, or by walling in a man that wants to leave. The engine does neither, though under
//! `blockade` a wall is a way to win. Nor does even the lowest level lose by copying.

use board_core::{Game, Position, Reason, Side, Ugolki, ugolki::Move};

use super::hand_written::{COUNTING_MOVES, moves_to_limit};
use crate::Manners;

/// The engine does not go back to where its army stood within so many plies.
const MEMORY_PLIES: usize = 60;
/// An opponent who has passed up a way out within so many plies is taken to be staying.
pub(super) const PATIENCE_PLIES: usize = 12;

pub fn judge(game: &Game<Ugolki>, mv: Move) -> Manners {
    if is_sporting(game, mv) {
        Manners::Sporting
    } else if is_stalling(game.position(), mv) {
        Manners::Stalling
    } else {
        Manners::Unsporting
    }
}

fn is_sporting(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    let side = position.side_to_move();
    let rules = position.rules();
    let after = position.play_unchecked(mv);
    let outcome = after.outcome();
    if outcome.is_some_and(|it| it.reason() == Reason::Copied) {
        return false;
    } else if rules.leave_by().is_some() || outcome.is_some_and(|it| it.winner() == Some(side)) {
        return true;
    }
    if position.is_awaited(side) && position.can_leave(side) {
        return position.is_leaving(side, mv);
    }
    if position.is_awaited(!side) && !rules.blockade() {
        if !is_staying(game, !side) {
            return after.can_leave(!side);
        }
        // With the goal held up nothing is urgent, so a search would put off the last arrival.
        let fills_goal = |mv| {
            let after = position.play_unchecked(mv);
            after.arrived(side) | after.at_home(!side) == rules.home().goal(side)
        };
        return fills_goal(mv) || !position.legal_moves().iter().copied().any(fills_goal);
    }
    let mut recent = game.positions().iter().rev().take(MEMORY_PLIES);
    !returns_home(position, mv) && !recent.any(|earlier| earlier.men(side) == after.men(side))
}

/// Whether the unsporting move `mv` keeps a man at home, or takes one back there. Near `limit`
/// that holds nothing up, and is part of playing for the count.
fn is_stalling(position: &Ugolki, mv: Move) -> bool {
    let side = position.side_to_move();
    let is_near_limit = moves_to_limit(position).is_some_and(|moves| moves <= COUNTING_MOVES);
    let stays_home = position.is_awaited(side) && position.can_leave(side);
    !is_near_limit && (stays_home || returns_home(position, mv))
}

fn returns_home(position: &Ugolki, mv: Move) -> bool {
    let home = position.rules().home().squares(position.side_to_move());
    home.contains(mv.to()) && !home.contains(mv.from())
}

/// Whether `side` has lately passed up a way out of its home, although it is awaited.
pub(super) fn is_staying(game: &Game<Ugolki>, side: Side) -> bool {
    let mut turns = game.positions().iter().zip(game.moves()).rev().take(PATIENCE_PLIES);
    turns.any(|(position, &mv)| {
        position.side_to_move() == side
            && position.is_awaited(side)
            && position.can_leave(side)
            && !position.is_leaving(side, mv)
    })
}
