//! Questions about many games.

mod explorer;
mod listing;
mod names;
mod query;

use std::fmt;

use board_core::{Checkers, GameKind, Outcome, Position, Ugolki};
use board_pdn::{AnyRecord, GoodGame, Reader, Record};

use crate::StudyGame;
pub use explorer::{Explorer, Results};
pub use listing::Listing;
pub use names::NearestPlayers;
use names::{Found, Name};
pub use query::{Query, ResultFilter, ResultFilterError};

/// The games of a file, of either kind, kept in memory to list, search and open.
///
/// Each game is kept as its text and its moves. For one question, a [`Query`] or an [`Explorer`]
/// needs to keep nothing.
///
/// ```
/// use board_study::{Collection, board_core::Checkers, board_pdn::Reader};
///
/// let file = "[Black \"Ann\"] 11-15 23-19 1-0  [Black \"Bob\"] 11-15 22-18 0-1";
/// let mut collection = Collection::default();
/// for game in Reader::new(file.as_bytes()) {
///     collection.push(&game?);
/// }
/// assert_eq!(collection.search("bob"), [1]);
/// assert_eq!(collection.explore(Checkers::START).total().games(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Collection {
    listings: Vec<Listing>,
    /// A record is several times as large as its text.
    texts: Vec<Box<str>>,
    checkers: Vec<MainLine<Checkers>>,
    ugolki: Vec<MainLine<Ugolki>>,
}

/// The moves of one game of a [`Collection`].
#[derive(Debug)]
pub struct MainLine<P: Position> {
    index: usize,
    start: P,
    moves: Box<[P::Move]>,
    result: Option<Outcome>,
}

/// A game of which a [`Collection`] can hold records.
pub trait Collectable: StudyGame {
    /// The collection's games of this kind.
    fn main_lines(collection: &Collection) -> &[MainLine<Self>];
}

impl Collectable for Checkers {
    fn main_lines(collection: &Collection) -> &[MainLine<Checkers>] {
        &collection.checkers
    }
}

impl Collectable for Ugolki {
    fn main_lines(collection: &Collection) -> &[MainLine<Ugolki>] {
        &collection.ugolki
    }
}

impl Collection {
    /// Adds a game at the end.
    pub fn push(&mut self, game: &GoodGame) {
        match game.record() {
            AnyRecord::Checkers(record) => {
                let line = self.list(game.number(), GameKind::Checkers, record);
                self.checkers.push(line);
            }
            AnyRecord::Ugolki(record) => {
                let line = self.list(game.number(), GameKind::Ugolki, record);
                self.ugolki.push(line);
            }
        }
    }

    fn list<P: StudyGame>(
        &mut self,
        number: usize,
        kind: GameKind,
        record: &Record<P>,
    ) -> MainLine<P> {
        let index = self.listings.len();
        self.listings.push(Listing::of(number, kind, record));
        self.texts.push(record.to_string().as_str().into());
        let (start, result) = (*record.start(), record.tagged_result());
        MainLine { index, start, moves: record.moves().collect(), result }
    }

    /// A line for each game. The other calls take and give indices into this.
    pub fn games(&self) -> &[Listing] {
        &self.listings
    }

    /// The game at `index`, with all its tags and notes.
    pub fn record(&self, index: usize) -> Option<AnyRecord> {
        let pdn = self.texts.get(index)?;
        Some(Reader::new(pdn.as_bytes()).next()?.ok()?.into_record())
    }

    /// The games that have every word of `text` in their players, event or date. Players are
    /// matched as by [`Query::with_player`].
    pub fn search(&self, text: &str) -> Vec<usize> {
        let wanted = Name::new(text);
        // In `tinsley martin`, Martin is the opponent if there is one, and else the M of MF Tinsley.
        let mut surnames: Found = 0;
        for listing in &self.listings {
            let [one, other] = listing.players().map(|name| wanted.spelled_in(name, false));
            if one & !other != 0 && other & !one != 0 {
                surnames |= one | other;
            }
        }
        let matching = |is_letter_a_word| {
            let is_wanted = |listing: &Listing| {
                let players = listing.players().map(|name| wanted.in_player(name, !surnames));
                let [one, other] = listing.players();
                let spelled = [one, other, listing.event(), listing.date()]
                    .map(|text| wanted.spelled_in(text, is_letter_a_word));
                wanted.is_all(players.into_iter().chain(spelled).fold(0, |all, it| all | it))
            };
            (0..self.listings.len()).filter(|&it| is_wanted(&self.listings[it])).collect::<Vec<_>>()
        };
        // A letter that is nobody's initial may be a word that is still being typed.
        let is_typing = text.strip_suffix(char::is_alphabetic).is_some_and(|it| it.ends_with(' '));
        Some(matching(false))
            .filter(|found| !found.is_empty() || !is_typing)
            .unwrap_or_else(|| matching(true))
    }

    /// Each game that `query` asks for, with the plies after which it reaches the position.
    pub fn find<P: Collectable>(&self, query: &Query<P>) -> Vec<(usize, usize)> {
        let found = P::main_lines(self).iter().filter_map(|line| {
            let index = line.index;
            let ply = query.ply_in(line.start, line.moves.iter().copied())?;
            query.admits(self.listings[index].players(), line.result).then_some((index, ply))
        });
        found.collect()
    }

    /// The moves that the games play in `position`.
    pub fn explore<P: Collectable>(&self, position: P) -> Explorer<P> {
        let mut explorer = Explorer::new(position);
        for line in P::main_lines(self) {
            explorer.add_line(line.start, line.moves.iter().copied(), || line.result);
        }
        explorer
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("games", &self.texts.len()).finish_non_exhaustive()
    }
}

/// Takes from `moves` those that first lead from `start` to `target`, and counts them.
fn plies_to<P: StudyGame>(
    target: &P,
    start: P,
    moves: &mut impl Iterator<Item = P::Move>,
) -> Option<usize> {
    let mut position = start;
    let mut plies = 0;
    while !position.looks_like(target) {
        position = position.play_unchecked(moves.next()?);
        plies += 1;
    }
    Some(plies)
}

/// The tag's value, unless it only says that none is known.
fn known_tag<'a, P: StudyGame>(record: &'a Record<P>, name: &str) -> &'a str {
    record.tag(name).map(str::trim).filter(|&value| value != "?").unwrap_or_default()
}

/// The players, in the order of play.
fn players<P: StudyGame>(record: &Record<P>) -> [&str; 2] {
    [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE].map(|side| known_tag(record, &side.to_string()))
}
