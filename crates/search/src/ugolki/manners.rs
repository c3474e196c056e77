//! Fair play. Where no deadline forbids it, a player can put off losing for ever by staying at
//! home. The engine does not.

use board_core::{Game, Position, Ugolki, ugolki::Move};

use super::progress;

/// The engine does not go back to where its army stood within so many plies.
const MEMORY_PLIES: usize = 60;

pub fn is_sporting(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    let (side, rules) = (position.side_to_move(), position.rules());
    let after = position.play_unchecked(mv);
    if rules.leave_by().is_some() || after.outcome().is_some_and(|it| it.winner() == Some(side)) {
        return true;
    }
    let home = rules.home().squares(side);
    let returns_home = home.contains(mv.to()) && !home.contains(mv.from());
    let mut recent = game.positions().iter().rev().take(MEMORY_PLIES);
    if returns_home || recent.any(|earlier| earlier.men(side) == after.men(side)) {
        return false;
    }

    // Once the opponent has mostly arrived, the men still at home go first, if they can.
    let is_leaving =
        |mv: Move| home.contains(mv.from()) && (progress(side, mv) > 0 || !home.contains(mv.to()));
    let is_awaited = 2 * position.arrived(!side).len() > home.len();
    !is_awaited || is_leaving(mv) || !position.legal_moves().into_iter().any(is_leaving)
}
