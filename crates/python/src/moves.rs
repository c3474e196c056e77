//! `Move`.

use board_core::{Action, Board, Checkers, GameKind, Square, checkers, for_game};
use board_env::Symmetry;
use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString, PyType},
};

use crate::{
    arguments::{other_game, parsed},
    errors::{move_error, type_error, value_error},
    kind::Kind,
};

/// A move of either game. It depends on no position.
#[pyclass(frozen, eq, hash, module = "checkers_ugolki")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    kind: GameKind,
    action: Action,
}

/// One object for each action of each game, so that a list of moves allocates only itself.
static OBJECTS: [PyOnceLock<Vec<Py<Move>>>; 2] = [const { PyOnceLock::new() }; 2];

fn objects<P: Kind>(py: Python<'_>) -> PyResult<&'static [Py<Move>]> {
    let object = |index| Py::new(py, Move { kind: P::KIND, action: Action::new(index) });
    let make = || (0..P::ACTIONS).map(object).collect();
    OBJECTS[P::KIND as usize].get_or_try_init(py, make).map(Vec::as_slice)
}

pub fn move_list<'py, P: Kind>(py: Python<'py>, moves: &[P::Move]) -> PyResult<Bound<'py, PyList>> {
    let objects = objects::<P>(py)?;
    PyList::new(py, moves.iter().map(|&mv| objects[P::index(mv).index()].bind(py)))
}

pub fn move_object<P: Kind>(py: Python<'_>, mv: P::Move) -> PyResult<Bound<'_, Move>> {
    Ok(objects::<P>(py)?[P::index(mv).index()].bind(py).clone())
}

/// A `Move`, legal or not, or the legal move that a string names.
pub fn given_move<P: Kind>(position: &P, object: &Bound<'_, PyAny>) -> PyResult<P::Move> {
    if let Ok(mv) = object.cast_exact::<Move>() {
        mv.get().native::<P>()
    } else if let Ok(text) = object.cast::<PyString>() {
        position.parse_move(text.to_str()?).map_err(move_error)
    } else {
        Err(type_error("a Move or a str", object))
    }
}

pub fn legal_move<P: Kind>(position: &P, object: &Bound<'_, PyAny>) -> PyResult<P::Move> {
    let mv = given_move(position, object)?;
    position.play(mv).map(|_| mv).map_err(move_error)
}

pub fn no_symmetry(symmetry: Symmetry) -> PyErr {
    value_error(match symmetry {
        Symmetry::Turn => {
            "the rules equalize, leave-by, limit and no-copying tell White from Black, so the turned board is another game"
        }
        _ => "only Ugolki has a mirror image, and not with the homes 3x4 and 4x3",
    })
}

impl Move {
    pub fn of<P: Kind>(mv: P::Move) -> Move {
        Move { kind: P::KIND, action: P::index(mv) }
    }

    /// Like [`of`](Self::of), where only a position tells the type.
    pub fn at<P: Kind>(_: &P, mv: P::Move) -> Move {
        Move::of::<P>(mv)
    }

    pub fn native<P: Kind>(self) -> PyResult<P::Move> {
        let mv = P::action_move(self.action).filter(|_| self.kind == P::KIND);
        mv.ok_or_else(|| other_game("move", self.kind, P::KIND))
    }

    fn ends(self) -> PyResult<[Option<String>; 2]> {
        for_game!(self.kind, P => {
            let mv = self.native::<P>()?;
            let ends: [Square; 2] = [mv.from(), mv.to()].map(Into::into);
            Ok(ends.map(P::square_name))
        })
    }

    fn image(self, symmetry: Symmetry) -> PyResult<Move> {
        let action = for_game!(self.kind, P => symmetry.of_action::<P>(self.action));
        Ok(Move { action: action.ok_or_else(|| no_symmetry(symmetry))?, ..self })
    }
}

#[pymethods]
impl Move {
    #[new]
    fn new(game: &str, text: &str) -> PyResult<Move> {
        for_game!(parsed::<GameKind>(game)?, P => {
            let mv = text.parse().map_err(move_error)?;
            let is_a_move = P::action_move(P::action(mv)).is_some();
            is_a_move.then(|| Move::of::<P>(mv)).ok_or_else(|| move_error(board_core::MoveError::BackToOrigin))
        })
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.kind.name()
    }

    #[getter]
    fn index(&self) -> usize {
        self.action.index()
    }

    #[getter(from_square)]
    fn origin(&self) -> PyResult<Option<String>> {
        self.ends().map(|[from, _]| from)
    }

    #[getter(to_square)]
    fn destination(&self) -> PyResult<Option<String>> {
        self.ends().map(|[_, to]| to)
    }

    #[getter]
    fn captured(&self) -> Vec<String> {
        let captured = self.native::<Checkers>().map(checkers::Move::captured);
        captured.into_iter().flatten().map(|square| square.to_string()).collect()
    }

    fn turned(&self) -> PyResult<Move> {
        self.image(Symmetry::Turn)
    }

    fn mirrored(&self) -> PyResult<Move> {
        self.image(Symmetry::Mirror)
    }

    fn __str__(&self) -> PyResult<String> {
        for_game!(self.kind, P => Ok(self.native::<P>()?.to_string()))
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("Move('{}', '{}')", self.kind, self.__str__()?))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (&'static str, String))> {
        Ok((py.get_type::<Move>(), (self.kind(), self.__str__()?)))
    }
}
