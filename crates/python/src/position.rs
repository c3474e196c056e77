//! `Position`.

use board_core::{
    Action, Board, Checkers, Notation, PerGame, Piece, Position as _, Role, Square, Ugolki,
    excerpt, map_game, with_game,
};
use board_env::{Learnable, Symmetry};
use board_study::SvgDiagram;
use pyo3::{
    prelude::*,
    types::{PyDict, PyType},
};

use crate::{
    arguments::{self, Int, new_game, positive},
    errors::{IllegalActionError, WithAttribute, move_error, out_of_range, value_error},
    kind::Kind,
    legal_moves::LegalMoves,
    moves::{Move, legal_move, no_symmetry},
    values::{self, Value, side_name, value},
};

/// A position, which never changes. It has no history, and so claims no draws.
#[pyclass(frozen, eq, hash, module = "checkers_ugolki")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub PerGame<Checkers, Ugolki>);

/// The arguments from which a `Game` or a `Position` is made again.
pub type Recipe = (&'static str, String, String);

pub fn call_text(class: &str, (kind, fen, rules): Recipe) -> String {
    let rules = if rules.is_empty() { rules } else { format!(", rules='{rules}'") };
    format!("{class}('{kind}', '{fen}'{rules})")
}

/// The square with this name in the game's notation, or this algebraic one.
fn square<P: Board>(name: &str) -> PyResult<Square> {
    let named = Square::all().find(|&square| P::square_name(square).is_some_and(|it| it == name));
    let refusal = || value_error(format!("{} has no square \"{}\"", P::NAME, excerpt(name)));
    named.or(name.parse().ok()).ok_or_else(refusal)
}

fn piece(py: Python<'_>, piece: Piece) -> Value<'_> {
    let role = if piece.role == Role::King { "king" } else { "man" };
    value(py, "Piece", (side_name(piece.side), role))
}

fn piece_at<'py, P: Board>(
    py: Python<'py>,
    position: &P,
    name: &str,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    position.piece_at(square::<P>(name)?).map(|it| piece(py, it)).transpose()
}

fn piece_map<'py, P: Board>(py: Python<'py>, position: &P) -> PyResult<Bound<'py, PyDict>> {
    let pieces = PyDict::new(py);
    for square in Square::all() {
        if let Some(found) = position.piece_at(square) {
            pieces.set_item(P::square_name(square), piece(py, found)?)?;
        }
    }
    Ok(pieces)
}

fn route<P: Kind>(position: &P, mv: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let squares = position.route(legal_move(position, mv)?).map_err(move_error)?;
    Ok(squares.into_iter().filter_map(P::square_name).collect())
}

fn move_for<P: Kind>(position: &P, action: Int) -> PyResult<Move> {
    let Some(index) = usize::try_from(action).ok().filter(|&index| index < P::ACTIONS) else {
        return Err(out_of_range(action, P::ACTIONS - 1, None));
    };
    position.move_for(Action::new(index)).map(Move::of::<P>).map_err(|cause| {
        let message = format!("action {action} is illegal at {position}: {cause}");
        IllegalActionError::new_err(message).with("code", cause.code())
    })
}

/// `position` with an arrow along `route`.
pub fn svg<P: Kind>(
    position: P,
    route: &[Square],
    bottom: Option<&str>,
    size: Option<Int>,
) -> PyResult<String> {
    let mut diagram = SvgDiagram::new(position).with_route(route);
    if let Some(side) = bottom {
        diagram = diagram.with_bottom(arguments::side(side)?);
    }
    if let Some(pixels) = size {
        diagram = diagram.with_size(positive::<u32, u32>("size", pixels)?);
    }
    Ok(diagram.to_string())
}

fn outcome<'py, P: Board>(py: Python<'py>, position: &P) -> Value<'py> {
    values::outcome::<P>(py, position.outcome())
}

impl Position {
    fn image(&self, symmetry: Symmetry) -> PyResult<Position> {
        let refusal = || no_symmetry(symmetry);
        Ok(Position(map_game!(self.0, it => symmetry.of_position(&it).ok_or_else(refusal)?)))
    }

    fn recipe(&self) -> Recipe {
        (self.kind(), self.fen(), self.rules())
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (game = "checkers", fen = None, rules = ""))]
    fn new(game: &str, fen: Option<&str>, rules: &str) -> PyResult<Position> {
        Ok(Position(map_game!(new_game(game, fen, rules)?, it => *it.start())))
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    #[getter]
    fn rules(&self) -> String {
        with_game!(self.0, it => board_core::Game::new(it).rules())
    }

    #[getter]
    pub fn turn(&self) -> &'static str {
        side_name(with_game!(self.0, it => it.side_to_move()))
    }

    #[getter]
    fn key(&self) -> u64 {
        with_game!(self.0, it => it.key().get())
    }

    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves::of(*self)
    }

    fn fen(&self) -> String {
        with_game!(self.0, it => it.to_string())
    }

    pub fn parse_move(&self, text: &str) -> PyResult<Move> {
        with_game!(&self.0, it => Ok(Move::at(it, it.parse_move(text).map_err(move_error)?)))
    }

    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Position> {
        Ok(Position(map_game!(&self.0, it => it.play_unchecked(legal_move(it, r#move)?))))
    }

    fn route(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
        with_game!(&self.0, it => route(it, r#move))
    }

    fn outcome<'py>(&self, py: Python<'py>) -> Value<'py> {
        with_game!(&self.0, it => outcome(py, it))
    }

    pub fn piece_at<'py>(
        &self,
        py: Python<'py>,
        square: &str,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        with_game!(&self.0, it => piece_at(py, it, square))
    }

    pub fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        with_game!(&self.0, it => piece_map(py, it))
    }

    pub fn action_for(&self, r#move: &Bound<'_, PyAny>) -> PyResult<usize> {
        with_game!(&self.0, it => Ok(it.action_for(legal_move(it, r#move)?).index()))
    }

    pub fn move_for(&self, action: Int) -> PyResult<Move> {
        with_game!(&self.0, it => move_for(it, action))
    }

    fn turned(&self) -> PyResult<Position> {
        self.image(Symmetry::Turn)
    }

    fn mirrored(&self) -> PyResult<Position> {
        self.image(Symmetry::Mirror)
    }

    #[pyo3(signature = (*, arrow = None, bottom = None, size = None))]
    fn svg(
        &self,
        arrow: Option<&Bound<'_, PyAny>>,
        bottom: Option<&str>,
        size: Option<Int>,
    ) -> PyResult<String> {
        with_game!(self.0, it => {
            let route = arrow.map(|mv| it.route(legal_move(&it, mv)?).map_err(move_error));
            svg(it, &route.transpose()?.unwrap_or_default(), bottom, size)
        })
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None, None, None)
    }

    pub fn __str__(&self) -> String {
        with_game!(self.0, it => it.diagram().to_string())
    }

    fn __repr__(&self) -> String {
        call_text("Position", self.recipe())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Recipe) {
        (py.get_type::<Position>(), self.recipe())
    }
}
