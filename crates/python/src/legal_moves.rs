//! `LegalMoves`.

use board_core::{Position as _, with_game};
use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyInt, PyIterator, PyList},
};

use crate::{
    kind::Kind,
    moves::{Move, legal_move, move_list, move_object},
    position::Position,
};

/// The legal moves of one position. A move is worked out only when it is asked for, so choosing
/// one at random does not pay for the rest.
#[pyclass(frozen, sequence, freelist = 4, module = "checkers_ugolki")]
pub struct LegalMoves {
    position: Position,
    count: usize,
}

fn nth<'py, P: Kind>(
    py: Python<'py>,
    position: &P,
    index: Option<usize>,
) -> PyResult<Bound<'py, PyAny>> {
    let mv = index.and_then(|index| position.nth_move(index));
    let mv = mv.ok_or_else(|| PyIndexError::new_err("there are not so many legal moves"))?;
    Ok(move_object::<P>(py, mv)?.into_any())
}

fn all<'py, P: Kind>(py: Python<'py>, position: &P) -> PyResult<Bound<'py, PyList>> {
    move_list::<P>(py, &position.legal_moves())
}

/// The legal move that `item` is or names, if any.
fn named<P: Kind>(position: &P, item: &Bound<'_, PyAny>) -> Option<Move> {
    legal_move(position, item).ok().map(Move::of::<P>)
}

impl LegalMoves {
    #[inline]
    pub fn of(position: Position) -> LegalMoves {
        LegalMoves { count: with_game!(&position.0, it => it.count_moves()), position }
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        with_game!(&self.position.0, it => all(py, it))
    }
}

#[pymethods]
impl LegalMoves {
    fn __len__(&self) -> usize {
        self.count
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        let Some(number) =
            index.cast_exact::<PyInt>().ok().and_then(|it| it.extract::<isize>().ok())
        else {
            return self.list(py)?.as_any().get_item(index);
        };
        let place = usize::try_from(number).ok().or_else(|| self.count.checked_add_signed(number));
        with_game!(&self.position.0, it => nth(py, it, place))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __contains__(&self, item: &Bound<'_, PyAny>) -> bool {
        with_game!(&self.position.0, it => named(it, item)).is_some()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.list(other.py())?.eq(other)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.list(py)?.repr()?.to_string())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Position, &'static str))> {
        Ok((py.import("builtins")?.getattr("getattr")?, (self.position, "legal_moves")))
    }

    fn index<'py>(&self, value: &Bound<'py, PyAny>) -> PyResult<usize> {
        let moves = self.list(value.py())?;
        with_game!(&self.position.0, it => named(it, value))
            .map_or_else(|| moves.index(value), |mv| moves.index(mv))
    }

    fn count(&self, value: &Bound<'_, PyAny>) -> usize {
        self.__contains__(value).into()
    }
}
