//! A PDN file in memory, to browse, search and explore.

use std::io::{self, Read};

use board_core::{GameKind, Side, for_game};
use board_play::{
    AnySession,
    board_pdn::{BadGame, ReadError, Reader, Warning},
    with_session,
};
use board_study::{Collectable, Query, Results};
use js_sys::{ArrayBuffer, Function, Uint8Array};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::Move,
    convert::{BySide, from_js, to_js},
    refusal::{Refusal, Result},
    words::{player_name, words},
};

/// More faults or notes than anyone reads.
const REMARKS_KEPT: usize = 200;
const BYTES_PER_READ: usize = 1 << 16;

/// A position of either game.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Position {
    game: GameKind,
    fen: String,
    rules: String,
}

/// What a file holds.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CollectionView {
    games: usize,
    /// For checkers and Ugolki, if the file has them, where to start exploring.
    starts: Vec<Position>,
    /// The games that were left out.
    bad_games: usize,
    /// Why, for the first 200 of them.
    faults: Vec<String>,
    /// What the reader had to decide: 200 at most, with doubts about a main line before the rest.
    notes: Vec<String>,
}

/// Which games are wanted. By default, all.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct GameFilter {
    /// Words of the players, the event or the date, or a game's number.
    #[tsify(optional)]
    text: Option<String>,
    /// A position on the main line, by any order of moves.
    #[tsify(optional)]
    reaching: Option<Position>,
}

/// Some of the games that a filter admits.
#[derive(Serialize, Tsify)]
pub struct GameList {
    /// All that it admits.
    total: usize,
    games: Vec<GameListing>,
}

/// A game in a list. Its text is the file's own, and is empty where the file has none.
#[derive(Serialize, Tsify)]
pub struct GameListing {
    /// For `Collection.pdn`.
    index: usize,
    /// Its place in the file, from 1. Bad games count.
    number: usize,
    /// In the order of play.
    players: [String; 2],
    event: String,
    date: String,
    /// `1-0` for a win of the side that opens a game, `0-1`, `1/2-1/2` or `*`.
    result: String,
    plies: usize,
    /// The plies after which it reaches the filter's position.
    ply: usize,
}

/// How some games ended.
#[derive(Serialize, Tsify)]
pub struct ResultsView {
    /// With or without a result.
    games: usize,
    wins: BySide<usize>,
    draws: usize,
}

/// What the games play in a position.
#[derive(Serialize, Tsify)]
pub struct Exploration {
    total: ResultsView,
    /// The most popular first.
    moves: Vec<ExploredMove>,
}

#[derive(Serialize, Tsify)]
pub struct ExploredMove {
    #[serde(rename = "move")]
    mv: Move,
    results: ResultsView,
}

/// The games of a PDN file.
#[wasm_bindgen]
#[derive(Default)]
pub struct Collection {
    inner: board_study::Collection,
    bad_games: usize,
    faults: Vec<BadGame>,
    notes: Vec<Warning>,
}

#[wasm_bindgen]
impl Collection {
    /// Reads a file in any usual encoding, and passes over its bad games. `progress` is told how
    /// much is read, from 0 to 1.
    pub fn read(
        bytes: &Uint8Array,
        #[wasm_bindgen(unchecked_optional_param_type = "(done: number) => void")] progress: Option<
            Function,
        >,
    ) -> Result<Collection, JsValue> {
        if !ArrayBuffer::is_view(bytes) {
            return Err(Refusal::bad_argument("expected a file's bytes, as a Uint8Array").into());
        }
        let mut collection = Collection::default();
        for game in Reader::new(Source { bytes, read: 0, progress }) {
            match game {
                Ok(game) => {
                    collection.inner.push(&game);
                    collection.notes.extend_from_slice(game.warnings());
                    if collection.notes.len() > REMARKS_KEPT {
                        collection.notes.sort_by_key(|note| !note.is_doubt());
                        collection.notes.truncate(REMARKS_KEPT);
                    }
                }
                Err(ReadError::Game(bad)) => {
                    collection.bad_games += 1;
                    collection
                        .faults
                        .extend((collection.bad_games <= REMARKS_KEPT).then_some(*bad));
                }
                Err(error) => return Err(Refusal::from(error).into()),
            }
        }
        if collection.inner.games().is_empty() {
            let first = collection.faults.into_iter().next();
            let cause = first.map(|bad| ReadError::Game(bad.into()).into());
            return Err(cause.unwrap_or_else(|| Refusal::coded("no-game")).into());
        }
        Ok(collection)
    }

    /// What the file holds.
    pub fn view(&self) -> Ts<CollectionView> {
        to_js(&CollectionView {
            games: self.inner.games().len(),
            starts: GameKind::ALL.iter().filter_map(|&game| self.start(game)).collect(),
            bad_games: self.bad_games,
            faults: self.faults.iter().map(|bad| words().phrase(bad)).collect(),
            notes: self.notes.iter().map(|note| words().phrase(note)).collect(),
        })
    }

    /// At most `count` of the games that `filter` admits, after the first `skip`.
    pub fn list(&self, filter: &Ts<GameFilter>, skip: usize, count: usize) -> Result<Ts<GameList>> {
        let found = self.find(from_js(filter)?)?;
        let games = found.iter().skip(skip).take(count).map(|&(index, ply)| {
            let listing = &self.inner.games()[index];
            GameListing {
                index,
                number: listing.number(),
                players: listing.players().map(player_name),
                event: listing.event().into(),
                date: listing.date().into(),
                result: listing.result().into(),
                plies: listing.plies(),
                ply,
            }
        });
        Ok(to_js(&GameList { total: found.len(), games: games.collect() }))
    }

    /// The game at `index`, with all its tags and notes.
    pub fn pdn(&self, index: usize) -> Result<String> {
        Ok(self.inner.record(index).ok_or_else(|| Refusal::coded("no-such-game"))?.to_string())
    }

    /// The games that `filter` admits, as a PDN file.
    #[wasm_bindgen(js_name = toPdn)]
    pub fn to_pdn(&self, filter: &Ts<GameFilter>) -> Result<String> {
        let found = self.find(from_js(filter)?)?;
        let games = found.into_iter().map(|(index, _)| self.pdn(index));
        Ok(games.collect::<Result<Vec<_>>>()?.join("\n"))
    }

    /// The moves that the games play in a position, with their results.
    pub fn explore(&self, position: &Ts<Position>) -> Result<Ts<Exploration>> {
        let position = from_js(position)?;
        Ok(to_js(&for_game!(position.game, P => self.exploration::<P>(&position))?))
    }
}

impl Collection {
    /// The usual start under the first game's rules or, if no game has it, that game's own.
    fn start(&self, game: GameKind) -> Option<Position> {
        let first = self.inner.games().iter().position(|listing| listing.kind() == game)?;
        let mut own = AnySession::from_record(&self.inner.record(first)?);
        own.go_to_ply(0).ok()?;
        let usual = AnySession::new(game, None, &own.rules()).ok()?;
        let games = with_session!(&usual, it => self.inner.explore(*it.position()).total().games());
        let start = if games > 0 { usual } else { own };
        Some(Position { game, fen: start.fen(), rules: start.rules() })
    }

    /// Each game's index, with the plies after which it reaches the filter's position.
    fn find(&self, filter: GameFilter) -> Result<Vec<(usize, usize)>> {
        let text = filter.text.unwrap_or_default();
        let named = self.inner.search(&text);
        let number = text.trim_matches([' ', '#', '№']).parse().ok();
        let numbered = self.inner.games().iter().position(|it| Some(it.number()) == number);
        let Some(Position { game, fen, rules }) = filter.reaching else {
            let others = named.into_iter().filter(|&index| Some(index) != numbered);
            return Ok(numbered.into_iter().chain(others).map(|index| (index, 0)).collect());
        };
        let mut found = with_session!(&AnySession::new(game, Some(&fen), &rules)?, it => {
            self.inner.find(&Query::default().reaching(*it.position()))
        });
        found.retain(|&(index, _)| numbered == Some(index) || named.binary_search(&index).is_ok());
        Ok(found)
    }

    fn exploration<P: Collectable>(&self, position: &Position) -> Result<Exploration> {
        let game = P::new_game(Some(&position.fen), &position.rules)?;
        let mover = game.position().side_to_move();
        let view = |results: Results| ResultsView {
            games: results.games(),
            wins: BySide::new(
                |side: Side| if side == mover { results.wins() } else { results.losses() },
            ),
            draws: results.draws(),
        };
        let explorer = self.inner.explore(*game.position());
        let explored =
            |(mv, results)| ExploredMove { mv: Move::next(&game, mv), results: view(results) };
        Ok(Exploration {
            total: view(explorer.total()),
            moves: explorer.moves().into_iter().map(explored).collect(),
        })
    }
}

/// Bytes that stay in JavaScript's memory, since the module's own never shrinks.
struct Source<'a> {
    bytes: &'a Uint8Array,
    read: u32,
    progress: Option<Function>,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let total = self.bytes.length();
        let count = buffer.len().min(BYTES_PER_READ).min((total - self.read) as usize);
        let end = self.read + count as u32;
        self.bytes.subarray(self.read, end).copy_to(&mut buffer[..count]);
        self.read = end;
        if let Some(progress) = self.progress.as_ref().filter(|_| count > 0) {
            // A fault in showing the progress is no reason to lose the file.
            _ = progress.call1(&JsValue::NULL, &(f64::from(end) / f64::from(total)).into());
        }
        Ok(count)
    }
}
