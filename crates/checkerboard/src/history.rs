//! The moves that lead to a position, for the draw rules.

use board_core::{Checkers, Game, Notation};

/// The game of a `set gamehist` command: a FEN, and the king moves since. Some programs cut the
/// command short, so one that does not lead to `position` counts for nothing.
pub fn game_at(position: Checkers, history: &str) -> Game<Checkers> {
    let (fen, moves) = history.split_once(' ').unwrap_or((history, ""));
    let replayed = Checkers::new_game(Some(fen), "").ok().and_then(|mut game| {
        game.play_all(moves).ok()?;
        (*game.position() == position).then_some(game)
    });
    replayed.unwrap_or_else(|| Game::new(position))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_history_that_reaches_the_board_counts() {
        let position = "B:WK32:BK1".parse().unwrap();
        let occurrences = |history| game_at(position, history).occurrences();
        assert_eq!(occurrences("B:WK32:BK1 1-5 32-28 5-1 28-32"), 2);
        for history in ["", "B:WK32:BK1 1-5", "K32:BK1 1-5 32-28 5-1 28-32", "B:WK32:BK1 1-9"] {
            assert_eq!(occurrences(history), 1, "{history}");
        }
    }
}
