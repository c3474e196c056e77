//! Answers to an opponent who copies, or who stays at home. The search expects the best replies,
//! and so cannot see that such a player will go on as before.

use board_core::{Game, Position, Side, Ugolki, ugolki::Move};

use super::manners::{PATIENCE_PLIES, is_staying};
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
    position.move_number() > Some(check)
        && game.positions().iter().rev().take(WARY_PLIES).any(has_copied)
        && position.play_unchecked(mv).copying_move().is_some()
}

/// Only once the rest of the goal is filled is it plain who holds the game up.
fn idles_before_a_stayer(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    let opponent = !position.side_to_move();
    // Under `blockade` no manners let a man out, so one that is walled in stays too.
    let is_walled_in = || {
        let mut recent = game.positions().iter().rev().take(PATIENCE_PLIES);
        position.rules().blockade() && recent.all(|earlier| earlier.is_awaited(opponent))
    };
    position.rules().leave_by().is_none()
        && position.is_awaited(opponent)
        && position.headway_to_holes(mv) <= 0
        && (is_staying(game, opponent) || is_walled_in())
}

#[cfg(test)]
mod tests {
    use board_core::Notation;

    use super::*;

    fn penalty_of(fen: Option<&str>, rules: &str, moves: &str, mv: &str) -> Value {
        let mut game = Ugolki::new_game(fen, rules).unwrap();
        game.play_all(moves).unwrap();
        penalty(&game, mv.parse().unwrap())
    }

    #[test]
    fn white_shuns_the_symmetry_only_after_the_check_and_against_a_copier() {
        let broke_off = "c3-d3 f6-e6 a3-a4 f7-e7";
        assert_eq!(penalty_of(None, "no-copying=2", broke_off, "c2-d2"), SYMMETRY_PENALTY);
        assert_eq!(penalty_of(None, "no-copying=2", broke_off, "c1-d1"), 0);
        assert_eq!(penalty_of(None, "no-copying=3", broke_off, "c2-d2"), 0);
        assert_eq!(penalty_of(None, "equalize", broke_off, "c2-d2"), 0);
    }

    #[test]
    fn under_blockade_a_wall_is_not_kept_for_its_own_sake() {
        let fen = "W:Wg4,f5,g5,e6,f6,h6,e7,g7,d8,e8,f8,h8:Ba1,b1,c1,d1,a2,b2,d2,b3,c3,d3,c4,g6";
        let penalty = |rules, mv| penalty_of(Some(fen), rules, "", mv);
        assert_eq!(penalty("blockade,home=3x4", "d8-c8"), IDLING_PENALTY);
        assert_eq!(penalty("blockade,home=3x4", "f6-f7"), 0);
        assert_eq!(penalty("home=3x4", "d8-c8"), 0);
    }
}
