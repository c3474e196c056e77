//! `NativeStates`, on which `States` stands.

use board_core::{Checkers, GameKind, PerGame, Ugolki, for_game, map_game, with_game};
use board_env::{Learnable, State, States};
use numpy::{PyArray1, PyArray2, PyArray4, PyReadonlyArray1, ndarray::Array2};
use pyo3::prelude::*;

use crate::{
    arguments::{Int, count, other_game, parsed},
    arrays,
    errors::env_error,
    game::{Game, game_of},
    kind::Kind,
};

/// Games that the caller copies and steps. Use `States`.
#[pyclass(module = "checkers_ugolki._native")]
pub struct NativeStates(pub PerGame<States<Checkers>, States<Ugolki>>);

fn masks<P: Kind>(states: &States<P>) -> Array2<i8> {
    let mut masks = Array2::zeros([states.len(), P::ACTIONS]);
    for (mut mask, legal) in masks.rows_mut().into_iter().zip(states.legal_actions().iter()) {
        legal.iter().for_each(|action| mask[action.index()] = 1);
    }
    masks
}

fn result<P: Kind>(state: &State<P>) -> f32 {
    state.result_for(state.position().side_to_move())
}

impl NativeStates {
    /// A negative index counts from the end.
    fn places(&self, indices: &PyReadonlyArray1<'_, i64>) -> PyResult<Vec<usize>> {
        let len = self.__len__() as i64;
        let place =
            |&index: &i64| match usize::try_from(if index < 0 { index + len } else { index }) {
                Ok(place) => Ok(place),
                Err(_) => Err(pyo3::exceptions::PyIndexError::new_err(format!(
                    "index {index} is out of range for {len} games"
                ))),
            };
        indices.as_slice()?.iter().map(place).collect()
    }
}

#[pymethods]
impl NativeStates {
    #[new]
    fn new(game: &str, games: Vec<Bound<'_, PyAny>>) -> PyResult<NativeStates> {
        Ok(NativeStates(for_game!(parsed::<GameKind>(game)?, P => {
            P::per_game(States::of(&games.iter().map(game_of::<P>).collect::<PyResult<Vec<_>>>()?))
        })))
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    fn __len__(&self) -> usize {
        with_game!(&self.0, it => it.len())
    }

    fn gather(&self, indices: PyReadonlyArray1<'_, i64>) -> PyResult<NativeStates> {
        let places = self.places(&indices)?;
        Ok(NativeStates(map_game!(&self.0, it => it.gather(&places).map_err(env_error)?)))
    }

    fn scatter(
        &mut self,
        indices: PyReadonlyArray1<'_, i64>,
        source: &NativeStates,
    ) -> PyResult<()> {
        let (places, kind) = (self.places(&indices)?, self.0.kind());
        let both = map_game!(&mut self.0, it => it).zip(map_game!(&source.0, it => it));
        let both = both.ok_or_else(|| other_game("batch", source.0.kind(), kind))?;
        with_game!(both, (target, source) => target.scatter(&places, source)).map_err(env_error)
    }

    fn apply(&mut self, actions: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        let action = |&index: &i64| (index != -1).then(|| arrays::action(index));
        let actions: Vec<_> = actions.as_slice()?.iter().map(action).collect();
        with_game!(&mut self.0, it => it.apply(&actions)).map_err(env_error)
    }

    fn observations<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray4<u8>> {
        with_game!(&self.0, it => arrays::observations(py, it.iter()))
    }

    fn legal_actions<'py>(
        &self,
        py: Python<'py>,
        width: Int,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        Ok(arrays::padded(
            py,
            &with_game!(&self.0, it => it.legal_actions()),
            count("width", width)?,
        ))
    }

    fn action_masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i8>> {
        PyArray2::from_owned_array(py, with_game!(&self.0, it => masks(it)))
    }

    fn outcomes<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<f32>>) {
        with_game!(&self.0, it => (
            PyArray1::from_iter(py, it.iter().map(|state| state.outcome().is_some())),
            PyArray1::from_iter(py, it.iter().map(result)),
        ))
    }

    fn leads<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        with_game!(&self.0, it => PyArray1::from_iter(py, it.iter().map(|state| state.position().lead())))
    }

    fn games(&self) -> Vec<Game> {
        with_game!(&self.0, it => it.games().map(|game| Game(Kind::widen_game(game))).collect())
    }
}
