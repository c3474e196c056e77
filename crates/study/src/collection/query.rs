//! Choosing games by position, player and result.

use std::str::FromStr;

use board_core::{Outcome, Side, excerpt};
use board_pdn::Record;
use thiserror::Error;

use super::{names::Name, players, plies_to};
use crate::StudyGame;

/// What to look for in records. By default, it is any game.
///
/// ```
/// use board_study::{Query, board_core::{Checkers, Game}, board_pdn::Reader};
///
/// let mut wanted = Game::new(Checkers::START);
/// wanted.play_all("9-13 22-18 12-16")?;
/// let query = Query::default().reaching(*wanted.position()).with_player("ann");
///
/// let transposed = "[White \"Ann Lee\"] 12-16 22-18 9-13 24-20 *";
/// let record = Reader::new(transposed.as_bytes()).records().next().unwrap()?;
/// assert_eq!(query.matches(&record), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query<P> {
    position: Option<P>,
    player: Option<Name>,
    result: Option<ResultFilter>,
}

/// How a game must have ended. It parses from the words given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResultFilter {
    /// `1-0`: the side that opens a game won.
    FirstWins,
    /// `0-1`: the other side won.
    SecondWins,
    /// `white` or `black`: that side won.
    Winner(Side),
    /// `1/2-1/2` or `draw`.
    Draw,
    /// `*` or `unknown`.
    Unknown,
    /// `win`: the query's player won or, if it names none, anyone did.
    Win,
    /// `loss`: the query's player lost or, if it names none, anyone did.
    Loss,
}

/// Text that is no [`ResultFilter`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("\"{0}\" is no result: use 1-0, 0-1, draw, unknown, white, black, win or loss")]
pub struct ResultFilterError(String);

impl FromStr for ResultFilter {
    type Err = ResultFilterError;

    fn from_str(text: &str) -> Result<ResultFilter, ResultFilterError> {
        Ok(match text.trim().to_lowercase().as_str() {
            "1-0" | "2-0" => ResultFilter::FirstWins,
            "0-1" | "0-2" => ResultFilter::SecondWins,
            "white" => ResultFilter::Winner(Side::White),
            "black" | "red" => ResultFilter::Winner(Side::Black),
            "1/2-1/2" | "1/2" | "½-½" | "1-1" | "draw" => ResultFilter::Draw,
            "*" | "unknown" => ResultFilter::Unknown,
            "win" => ResultFilter::Win,
            "loss" => ResultFilter::Loss,
            _ => return Err(ResultFilterError(excerpt(text))),
        })
    }
}

impl<P> Default for Query<P> {
    fn default() -> Query<P> {
        Query { position: None, player: None, result: None }
    }
}

impl<P: StudyGame> Query<P> {
    /// Asks for games whose main line reaches `position`, by any order of moves.
    #[must_use]
    pub fn reaching(self, position: P) -> Query<P> {
        Query { position: Some(position), ..self }
    }

    /// Asks for a player by any parts of the name, in any order. Letter case, accents and
    /// punctuation do not count, and a given name matches its initial.
    #[must_use]
    pub fn with_player(self, name: &str) -> Query<P> {
        Query { player: Some(Name::new(name)), ..self }
    }

    /// Asks for a result.
    #[must_use]
    pub fn with_result(self, result: ResultFilter) -> Query<P> {
        Query { result: Some(result), ..self }
    }

    /// If `record` is such a game, the plies after which it first reaches the position; 0 where the
    /// query has none.
    pub fn matches(&self, record: &Record<P>) -> Option<usize> {
        let ply = self.ply_in(*record.start(), record.moves())?;
        let result = self.result.and_then(|_| record.tagged_result());
        self.admits(players(record), result).then_some(ply)
    }

    pub(super) fn ply_in(
        &self,
        start: P,
        mut moves: impl Iterator<Item = P::Move>,
    ) -> Option<usize> {
        self.position.map_or(Some(0), |position| plies_to(&position, start, &mut moves))
    }

    /// Whether one of the `players`, in the order of play, is the wanted one with the wanted result.
    pub(super) fn admits(&self, players: [&str; 2], result: Option<Outcome>) -> bool {
        let winner = result.and_then(Outcome::winner);
        let has_result = |side: Side| match self.result {
            None => true,
            Some(ResultFilter::FirstWins) => winner == Some(P::FIRST_TO_MOVE),
            Some(ResultFilter::SecondWins) => winner == Some(!P::FIRST_TO_MOVE),
            Some(ResultFilter::Winner(wanted)) => winner == Some(wanted),
            Some(ResultFilter::Draw) => result.is_some() && winner.is_none(),
            Some(ResultFilter::Unknown) => result.is_none(),
            Some(ResultFilter::Win) => winner == Some(side),
            Some(ResultFilter::Loss) => winner == Some(!side),
        };
        let is_named = |name| self.player.as_ref().is_none_or(|wanted| wanted.names(name));
        let mut sides = [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE].into_iter().zip(players);
        sides.any(|(side, name)| has_result(side) && is_named(name))
    }
}
