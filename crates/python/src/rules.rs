//! `rule_options`.

use board_core::{GameKind, Notation, for_game};
use pyo3::prelude::*;

use crate::{arguments::parsed, values::value};

#[pyfunction]
#[pyo3(signature = (game = "checkers"))]
pub fn rule_options<'py>(py: Python<'py>, game: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let options = for_game!(parsed::<GameKind>(game)?, P => P::RULE_OPTIONS).iter();
    options
        .map(|it| value(py, "RuleOption", (it.name, it.to_string(), it.usual_values())))
        .collect()
}
