//! `Game`.

use board_core::{map_game, with_game};
use board_env::State;
use board_play::{
    Margins,
    board_book::{Ballot, Opening},
};
use numpy::{PyArray1, PyArray3, ndarray::Array3};
use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyDict, PyList, PyType},
};

use crate::{
    arguments::{Int, new_game, other_game},
    errors::{IllegalMoveError, WithAttribute, move_error, type_error},
    kind::{AnyGame, Kind},
    legal_moves::LegalMoves,
    moves::{Move, given_move, move_list},
    position::{Position, Recipe, call_text, svg},
    values::{self, Value},
};

/// A game with its history: moves are pushed and popped, and draws can be claimed.
#[pyclass(eq, module = "checkers_ugolki")]
#[derive(Clone)]
pub struct Game(pub AnyGame);

/// A copy of a `Game`, or the game that starts from a `Position`.
pub fn game(object: &Bound<'_, PyAny>) -> PyResult<AnyGame> {
    if let Ok(game) = object.cast::<Game>() {
        Ok(game.try_borrow()?.0.clone())
    } else if let Ok(position) = object.cast::<Position>() {
        Ok(map_game!(position.get().0, it => board_core::Game::new(it)))
    } else {
        Err(type_error("a Game or a Position", object))
    }
}

/// Like [`game`], where only `P` will do.
pub fn game_of<P: Kind>(object: &Bound<'_, PyAny>) -> PyResult<board_core::Game<P>> {
    let game = game(object)?;
    let found = game.kind();
    P::narrow_game(game).ok_or_else(|| other_game("position", found, P::KIND))
}

pub fn observation<'py, P: Kind>(py: Python<'py>, state: &State<P>) -> Bound<'py, PyArray3<u8>> {
    let mut planes = Array3::zeros([P::PLANES.len(), 8, 8]);
    state.write_planes(planes.as_slice_mut().unwrap_or_default().as_chunks_mut().0);
    PyArray3::from_owned_array(py, planes)
}

pub fn action_mask<'py, P: Kind>(py: Python<'py>, state: &State<P>) -> Bound<'py, PyArray1<i8>> {
    let mut mask = vec![0; P::ACTIONS];
    state.write_mask(&mut mask);
    PyArray1::from_vec(py, mask.into_iter().map(u8::cast_signed).collect())
}

/// What needs the game's type by name.
trait Typed {
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>>;
    fn outcome_value<'py>(&self, py: Python<'py>) -> Value<'py>;
    fn result(&self) -> &'static str;
    fn recipe(&self) -> Recipe;
    fn opening(&self) -> Option<Opening>;
    fn svg(&self, bottom: Option<&str>, size: Option<Int>) -> PyResult<String>;
}

impl<P: Kind> Typed for board_core::Game<P> {
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list::<P>(py, self.moves())
    }

    fn outcome_value<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::outcome::<P>(py, self.outcome())
    }

    fn result(&self) -> &'static str {
        values::result::<P>(self.outcome())
    }

    fn recipe(&self) -> Recipe {
        (P::NAME, P::start_fen(self), self.rules())
    }

    fn opening(&self) -> Option<Opening> {
        P::opening(self)
    }

    fn svg(&self, bottom: Option<&str>, size: Option<Int>) -> PyResult<String> {
        let last = self.positions().iter().zip(self.moves()).next_back();
        let route = last.and_then(|(before, &mv)| before.route(mv).ok());
        svg(*self.position(), &route.unwrap_or_default(), bottom, size)
    }
}

impl Game {
    fn typed(&self) -> &dyn Typed {
        with_game!(&self.0, it => it)
    }

    fn line(&self) -> String {
        with_game!(&self.0, it => it.moves().iter().map(|mv| format!("{mv} ")).collect())
    }
}

/// Popped moves make no difference, as they do to the library's `Game`.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.typed().recipe() == other.typed().recipe() && self.line() == other.line()
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game = "checkers", fen = None, rules = ""))]
    fn new(game: &str, fen: Option<&str>, rules: &str) -> PyResult<Game> {
        new_game(game, fen, rules).map(Game)
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    #[getter]
    fn rules(&self) -> String {
        with_game!(&self.0, it => it.rules())
    }

    #[getter]
    fn position(&self) -> Position {
        Position(map_game!(&self.0, it => *it.position()))
    }

    #[getter]
    fn positions(&self) -> Vec<Position> {
        let plies = with_game!(&self.0, it => it.moves().len());
        (0..=plies).map(|ply| Position(map_game!(&self.0, it => it.positions()[ply]))).collect()
    }

    #[getter]
    fn turn(&self) -> &'static str {
        self.position().turn()
    }

    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves::of(self.position())
    }

    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.typed().move_stack(py)
    }

    #[getter]
    fn opening(&self) -> Option<&'static str> {
        self.typed().opening()?.name()
    }

    #[getter]
    fn ballot(&self) -> Option<u8> {
        self.typed().opening()?.ballot().map(Ballot::number)
    }

    fn fen(&self) -> String {
        with_game!(&self.0, it => it.fen())
    }

    fn parse_move(&self, text: &str) -> PyResult<Move> {
        self.position().parse_move(text)
    }

    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        with_game!(&mut self.0, it => it.play(given_move(it.position(), r#move)?))
            .map_err(move_error)
    }

    fn push_all(&mut self, moves: &str) -> PyResult<()> {
        let played = with_game!(&mut self.0, it => it.play_all(moves));
        played.map_err(|error| {
            IllegalMoveError::new_err(error.to_string()).with("code", error.cause.code())
        })
    }

    fn peek(&self) -> PyResult<Move> {
        let last = with_game!(&self.0, it => it.moves().last().map(|&mv| Move::at(it.start(), mv)));
        last.ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    fn pop(&mut self) -> PyResult<Move> {
        let last = self.peek()?;
        with_game!(&mut self.0, it => _ = it.undo());
        Ok(last)
    }

    fn outcome<'py>(&self, py: Python<'py>) -> Value<'py> {
        self.typed().outcome_value(py)
    }

    fn margin<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let race = with_game!(&self.0, it => Margins::default().of(it.position()));
        race.map(|it| values::value(py, "Margin", (it.margin.least, it.margin.most))).transpose()
    }

    fn is_game_over(&self) -> bool {
        with_game!(&self.0, it => it.outcome().is_some())
    }

    fn result(&self) -> &'static str {
        self.typed().result()
    }

    fn piece_at<'py>(&self, py: Python<'py>, square: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.position().piece_at(py, square)
    }

    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.position().piece_map(py)
    }

    fn observation<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<u8>> {
        with_game!(&self.0, it => observation(py, &State::of(it)))
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        with_game!(&self.0, it => action_mask(py, &State::of(it)))
    }

    fn action_for(&self, r#move: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.position().action_for(r#move)
    }

    fn move_for(&self, action: Int) -> PyResult<Move> {
        self.position().move_for(action)
    }

    fn copy(&self) -> Game {
        self.clone()
    }

    #[pyo3(signature = (*, bottom = None, size = None))]
    fn svg(&self, bottom: Option<&str>, size: Option<Int>) -> PyResult<String> {
        self.typed().svg(bottom, size)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None, None)
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.position().__str__()
    }

    fn __repr__(&self) -> String {
        call_text("Game", (self.kind(), self.fen(), self.rules()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Recipe, String) {
        (py.get_type::<Game>(), self.typed().recipe(), self.line())
    }

    fn __setstate__(&mut self, moves: &str) -> PyResult<()> {
        self.push_all(moves)
    }
}
