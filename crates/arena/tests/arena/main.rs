//! Matches, as a program would play them.

mod functions;
mod openings;
#[cfg(unix)]
mod programs;

use board_arena::{Entrant, Match, MatchGame, PlayedGame, Standing, TimeControl};
use board_core::Game;

fn first_move<P: MatchGame>() -> Entrant<P> {
    Entrant::function("first move", |game: &Game<P>| game.position().legal_moves()[0])
}

/// One pair against `first_move`, in which no player can be too slow.
fn trial<P: MatchGame>(entrant: Entrant<P>) -> Match<P> {
    Match::new(entrant, first_move()).with_time_control(TimeControl::Nodes(200)).with_pairs(1)
}

/// The games by their numbers, and the standing.
fn played<P: MatchGame>(contest: Match<P>) -> (Vec<PlayedGame<P>>, Standing) {
    let mut games = Vec::new();
    let standing = contest.play(|game, _| games.push(game.clone())).unwrap();
    games.sort_by_key(PlayedGame::number);
    (games, standing)
}

fn refusal<P: MatchGame>(contest: Match<P>) -> String {
    contest.play(|_, _| {}).unwrap_err().to_string()
}
