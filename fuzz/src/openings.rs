//! A file of openings is refused, or a match can start from it.

use std::path::Path;

use board_arena::{Ending, Entrant, Match, MatchGame, OpeningSet, TimeControl};
use board_core::{Checkers, Game, Ugolki};
use board_pdn::Recordable;

use crate::assert_printable;

pub fn check(input: &[u8]) {
    play::<Checkers>(input);
    play::<Ugolki>(input);
}

fn play<P: MatchGame + Recordable>(input: &[u8]) {
    let openings = match OpeningSet::<P>::read(Path::new("openings"), input, "") {
        Ok(openings) => openings,
        Err(error) => return assert_printable(error),
    };
    let bot = Entrant::function("bot", |game: &Game<P>| game.position().legal_moves()[0]);
    let contest = Match::new(bot.clone(), bot).with_time_control(TimeControl::Nodes(1));
    let contest = contest.with_openings(openings).with_pairs(1).with_max_plies(4);
    match contest.play(|game, _| assert!(!matches!(game.ending(), Ending::Forfeit(..)))) {
        Ok(standing) => assert_eq!(standing.games(), 2),
        Err(error) => assert_printable(error),
    }
}
