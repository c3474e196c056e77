//! `Book` and `ballots`.

use std::{borrow::Cow, path::PathBuf};

use board_core::{Checkers, Game, GameKind, PerGame, Ugolki, for_game, with_game};
use board_play::{BookSource, TableGame, board_book};
use pyo3::{exceptions::PyRuntimeWarning, prelude::*};

use crate::{
    arguments::{Int, count, parsed},
    errors::{caused_error, value_error},
    game::game_of,
    kind::Kind,
    moves::Move,
    values::{score, value},
};

type Held<P> = Cow<'static, board_book::Book<P>>;
type Values<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

/// An opening book: the built-in one, or a file's.
#[pyclass(frozen, module = "checkers_ugolki")]
pub struct Book(PerGame<Held<Checkers>, Held<Ugolki>>);

fn open<P: Kind>(py: Python<'_>, source: &BookSource) -> PyResult<Held<P>> {
    let book = py.detach(|| source.open()).map_err(caused_error)?;
    book.ok_or_else(|| value_error(format!("{} has no built-in book", P::NAME)))
}

/// The game that `position` stands for, with a warning if the book is for other rules.
fn asked<P: Kind>(book: &board_book::Book<P>, position: &Bound<'_, PyAny>) -> PyResult<Game<P>> {
    let (py, game) = (position.py(), game_of::<P>(position)?);
    if let Err(rules) = book.check_rules(game.position()) {
        let warning = (rules.to_string(), py.get_type::<PyRuntimeWarning>());
        py.import("warnings")?.call_method1("warn", warning)?;
    }
    Ok(game)
}

fn moves<'py, P: Kind>(book: &board_book::Book<P>, position: &Bound<'py, PyAny>) -> Values<'py> {
    let py = position.py();
    let entry = |it: board_book::BookMove<P::Move>| {
        value(py, "BookMove", (Move::of::<P>(it.mv()), score(py, it.score())?, it.plies()))
    };
    book.moves(asked(book, position)?.position()).into_iter().map(entry).collect()
}

fn choose<P: Kind>(
    book: &board_book::Book<P>,
    game: &Bound<'_, PyAny>,
    seed: u64,
) -> PyResult<Option<Move>> {
    Ok(book.choose(&asked(book, game)?, seed).map(Move::of::<P>))
}

#[pymethods]
impl Book {
    #[new]
    #[pyo3(signature = (game = "checkers", path = None))]
    fn new(py: Python<'_>, game: &str, path: Option<PathBuf>) -> PyResult<Book> {
        let source = path.map_or(BookSource::BuiltIn, BookSource::File);
        Ok(Book(for_game!(parsed::<GameKind>(game)?, P => P::per_game(open::<P>(py, &source)?))))
    }

    fn moves<'py>(&self, position: &Bound<'py, PyAny>) -> Values<'py> {
        with_game!(&self.0, it => moves(it, position))
    }

    #[pyo3(signature = (position, *, seed = 0))]
    fn choose(&self, position: &Bound<'_, PyAny>, seed: Int) -> PyResult<Option<Move>> {
        with_game!(&self.0, it => choose(it, position, count("seed", seed)?))
    }

    fn __len__(&self) -> usize {
        with_game!(&self.0, it => it.len())
    }
}

/// The three-move ballots of checkers.
#[pyfunction]
pub fn ballots(py: Python<'_>) -> Values<'_> {
    let ballots = Checkers::openings().into_iter().flat_map(|openings| openings.ballots());
    ballots.map(|it| value(py, "Ballot", (it.number(), it.moves(), it.is_barred()))).collect()
}
