//! Answers to an opponent who copies, or who stays at home. The search expects the best replies,
//! and so cannot see that such a player will go on as before.

use board_core::{Game, Position, Side, Ugolki, ugolki::Move};

use super::manners::is_staying;
use crate::value::Value;

/// What White gives to keep a copier from the symmetry, and for how many plies after the check.
const SYMMETRY_PENALTY: Value = 60;
const WARY_PLIES: usize = 24;
/// What the engine gives to get on with the race, where waiting would widen its margin.
const IDLING_PENALTY: Value = 200;

pub fn penalty(game: &Game<Ugolki>, mv: Move) -> Value {
    if lets_the_copier_back(game, mv) {
        SYMMETRY_PENALTY
    } else if idles_before_a_stayer(game, mv) {
        IDLING_PENALTY
    } else {
        0
    }
}

/// `no-copying` is judged once. If the symmetry comes back after that, Black copies to a draw.
fn lets_the_copier_back(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    let Some(check) = position.rules().no_copying() else { return false };
    let has_copied = |earlier: &Ugolki| {
        earlier.move_number().is_some_and(|number| number >= check - 1)
            && earlier.side_to_move() == Side::White
            && earlier.is_symmetric()
    };
    let after = position.play_unchecked(mv);
    position.side_to_move() == Side::White
        && position.move_number() > Some(check)
        && game.positions().iter().rev().take(WARY_PLIES).any(has_copied)
        && after.legal_moves().iter().any(|&reply| after.play_unchecked(reply).is_symmetric())
}

/// Only once the rest of the goal is filled is it plain who holds the game up.
fn idles_before_a_stayer(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    let opponent = !position.side_to_move();
    position.rules().leave_by().is_none()
        && position.is_awaited(opponent)
        && position.headway_to_holes(mv) <= 0
        && is_staying(game, opponent)
}
