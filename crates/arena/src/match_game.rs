//! What a match needs to know of a game.

use board_core::{Checkers, Ugolki};
use board_hub::HubGame;
use board_play::{TableGame, board_book::ElevenManBallot};

/// A game in which matches can be played. One that is a [`TableGame`] and a [`HubGame`] needs only
/// an empty `impl`.
pub trait MatchGame: TableGame + HubGame {
    /// Whether libraries with CheckerBoard's interface play it.
    const HAS_LIBRARIES: bool = false;

    /// The positions of its 11-man ballots that are not barred.
    fn eleven_man_ballots() -> Vec<Self> {
        Vec::new()
    }
}

impl MatchGame for Checkers {
    const HAS_LIBRARIES: bool = true;

    fn eleven_man_ballots() -> Vec<Checkers> {
        let ballots = ElevenManBallot::all();
        ballots.iter().filter(|it| !it.is_barred()).map(ElevenManBallot::position).collect()
    }
}

impl MatchGame for Ugolki {}
