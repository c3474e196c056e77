//! One line in a list of games.

use board_core::GameKind;
use board_pdn::Record;

use super::{known_tag, players};
use crate::StudyGame;

/// What a list shows of a game. Its text is the file's own, and is empty where the file has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    number: usize,
    kind: GameKind,
    players: [Box<str>; 2],
    event: Box<str>,
    date: Box<str>,
    result: Box<str>,
    plies: usize,
}

impl Listing {
    pub(super) fn of<P: StudyGame>(number: usize, kind: GameKind, record: &Record<P>) -> Listing {
        Listing {
            number,
            kind,
            players: players(record).map(Box::from),
            event: known_tag(record, "Event").into(),
            date: known_tag(record, "Date").into(),
            result: record.tag("Result").unwrap_or("*").into(),
            plies: record.moves().count(),
        }
    }

    /// The game's place in its file, from 1. Bad games count.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Checkers or Ugolki.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The players, in the order of play.
    pub fn players(&self) -> [&str; 2] {
        [&self.players[0], &self.players[1]]
    }

    /// The `Event` tag.
    pub fn event(&self) -> &str {
        &self.event
    }

    /// The `Date` tag.
    pub fn date(&self) -> &str {
        &self.date
    }

    /// `1-0` for a win of the side that opens a game, `0-1`, `1/2-1/2`, `*`, or whatever else the
    /// file says.
    pub fn result(&self) -> &str {
        &self.result
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        self.plies
    }
}
