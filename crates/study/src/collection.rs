//! Questions about many games.

mod explorer;
mod listing;
mod query;

use std::{any::Any, fmt};

use board_core::{GameKind, Outcome, Position};
use board_pdn::{AnyRecord, GoodGame, Reader, Record};

use crate::StudyGame;
pub use explorer::{Explorer, Results};
pub use listing::Listing;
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
    games: Vec<StoredGame>,
}

struct StoredGame {
    /// A record is several times as large as its text.
    pdn: Box<str>,
    /// A [`MainLine`] of the game's own position type.
    main_line: Box<dyn Any + Send + Sync>,
}

struct MainLine<P: Position> {
    start: P,
    moves: Box<[P::Move]>,
    result: Option<Outcome>,
}

impl Collection {
    /// Adds a game at the end.
    pub fn push(&mut self, game: &GoodGame) {
        match game.record() {
            AnyRecord::Checkers(record) => self.store(game.number(), GameKind::Checkers, record),
            AnyRecord::Ugolki(record) => self.store(game.number(), GameKind::Ugolki, record),
        }
    }

    fn store<P: StudyGame>(&mut self, number: usize, kind: GameKind, record: &Record<P>) {
        let main_line = MainLine {
            start: *record.start(),
            moves: record.moves().collect(),
            result: record.tagged_result(),
        };
        let pdn = record.to_string().as_str().into();
        self.listings.push(Listing::of(number, kind, record));
        self.games.push(StoredGame { pdn, main_line: Box::new(main_line) });
    }

    /// A line for each game. The other calls take and give indices into this.
    pub fn games(&self) -> &[Listing] {
        &self.listings
    }

    /// The game at `index`, with all its tags and notes.
    pub fn record(&self, index: usize) -> Option<AnyRecord> {
        let pdn = &self.games.get(index)?.pdn;
        Some(Reader::new(pdn.as_bytes()).next()?.ok()?.into_record())
    }

    /// The games that have every word of `text` in their players, event or date, in any letter case.
    pub fn search(&self, text: &str) -> Vec<usize> {
        let wanted = query::SearchWords::new(text);
        (0..self.listings.len()).filter(|&it| wanted.are_in(&self.listings[it].text())).collect()
    }

    /// Each game that `query` asks for, with the plies after which it reaches the position.
    pub fn find<P: StudyGame>(&self, query: &Query<P>) -> Vec<(usize, usize)> {
        let found = self.main_lines::<P>().filter_map(|(index, line)| {
            let ply = query.ply_in(line.start, line.moves.iter().copied())?;
            query.admits(self.listings[index].players(), line.result).then_some((index, ply))
        });
        found.collect()
    }

    /// The moves that the games play in `position`.
    pub fn explore<P: StudyGame>(&self, position: P) -> Explorer<P> {
        let mut explorer = Explorer::new(position);
        for (_, line) in self.main_lines::<P>() {
            explorer.add_line(line.start, line.moves.iter().copied(), || line.result);
        }
        explorer
    }

    fn main_lines<P: StudyGame>(&self) -> impl Iterator<Item = (usize, &MainLine<P>)> {
        let games = self.games.iter().enumerate();
        games.filter_map(|(index, game)| Some((index, game.main_line.downcast_ref()?)))
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("games", &self.games.len()).finish_non_exhaustive()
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
