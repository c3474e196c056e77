//! Making the dataclasses of `values.py`.

use board_core::{Board, Reason, Side, Verdict};
use pyo3::{call::PyCallArgs, prelude::*};
use search::Score;

pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

pub fn value<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    py.import("checkers_ugolki.values")?.getattr(class)?.call1(fields)
}

pub fn side_name(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
    }
}

/// As JSON has it: `NoPieces` is `no-pieces`.
fn reason_name(reason: Reason) -> String {
    let mut name = String::new();
    for letter in format!("{reason:?}").chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('-');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

/// As PDN has it: `1-0` is a win for the side that opens a game.
pub fn result<P: Board>(outcome: Option<board_core::Outcome>) -> &'static str {
    match outcome.map(|outcome| outcome.verdict(P::FIRST_TO_MOVE)) {
        Some(Verdict::Win) => "1-0",
        Some(Verdict::Draw) => "1/2-1/2",
        Some(Verdict::Loss) => "0-1",
        None => "*",
    }
}

/// An `Outcome`, or `None`.
pub fn outcome<'py, P: Board>(py: Python<'py>, outcome: Option<board_core::Outcome>) -> Value<'py> {
    let Some(it) = outcome else { return Ok(py.None().into_bound(py)) };
    let winner = it.winner().map(side_name);
    value(py, "Outcome", (winner, reason_name(it.reason()), result::<P>(outcome), it.to_string()))
}

pub fn score(py: Python<'_>, score: Score) -> Value<'_> {
    let plies = match score {
        Score::Win { plies } | Score::Loss { plies } => Some(plies),
        Score::Estimate(_) | Score::Draw => None,
    };
    let proven = score.proven().map(|verdict| verdict.to_string());
    value(py, "Score", (score.hundredths(), proven, plies, score.to_string()))
}
