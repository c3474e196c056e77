//! The facts of observations and actions.

use board_core::{Action, excerpt, with_game};
use board_env::Symmetry;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::{
    arguments::new_game,
    errors::value_error,
    kind::Kind,
    moves::no_symmetry,
    values::{Value, value},
};

fn layout_of<'py, P: Kind>(py: Python<'py>, game: &board_core::Game<P>) -> Value<'py> {
    let bounds: Vec<u16> = P::plane_bounds(game).into_iter().map(u16::from).collect();
    value(py, "Layout", (P::PLANES, bounds, P::ACTIONS))
}

/// The planes of a game's observations, and the number of its actions.
#[pyfunction(signature = (game = "checkers", rules = ""))]
pub fn layout<'py>(py: Python<'py>, game: &str, rules: &str) -> Value<'py> {
    with_game!(&new_game(game, None, rules)?, it => layout_of(py, it))
}

fn permutation<P: Kind>(start: &P, symmetry: Symmetry) -> Option<Vec<i64>> {
    let image = |action| symmetry.of_action::<P>(action).unwrap_or(action).index() as i64;
    start.has_symmetry(symmetry).then(|| (0..P::ACTIONS).map(Action::new).map(image).collect())
}

/// The image of each action under the symmetry `mirror` or `turn`.
#[pyfunction(signature = (game, symmetry, rules = ""))]
pub fn action_permutation<'py>(
    py: Python<'py>,
    game: &str,
    symmetry: &str,
    rules: &str,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let symmetry = match symmetry {
        "mirror" => Symmetry::Mirror,
        "turn" => Symmetry::Turn,
        other => {
            return Err(value_error(format!(
                "a symmetry is mirror or turn, not \"{}\"",
                excerpt(other)
            )));
        }
    };
    let images = with_game!(new_game(game, None, rules)?, it => permutation(it.start(), symmetry));
    Ok(PyArray1::from_vec(py, images.ok_or_else(|| no_symmetry(symmetry))?))
}
