//! Reading arguments, with errors that name them.

use std::{fmt::Display, str::FromStr, time::Duration};

use board_core::{GameKind, Notation, Side, excerpt, for_game};
use pyo3::prelude::*;

use crate::{
    errors::{start_error, value_error},
    kind::AnyGame,
};

/// A Python integer, before its range is checked.
pub type Int = i128;

pub fn count<T: TryFrom<Int>>(name: &str, value: Int) -> PyResult<T> {
    T::try_from(value).map_err(|_| match value {
        ..0 => value_error(format!("{name} cannot be negative, and is {value}")),
        _ => value_error(format!("{name} is too large: {value}")),
    })
}

/// A count of at least 1, as a `NonZero` type if need be.
pub fn positive<T: TryFrom<Int>, N: TryFrom<T>>(name: &str, value: Int) -> PyResult<N> {
    let refusal = || value_error(format!("{name} must be at least 1, not {value}"));
    if value < 1 {
        return Err(refusal());
    }
    N::try_from(count(name, value)?).map_err(|_| refusal())
}

pub fn seconds(name: &str, value: f64) -> PyResult<Duration> {
    let refusal = |_| value_error(format!("{name} must be a number of seconds, not {value:?}"));
    Duration::try_from_secs_f64(value).map_err(refusal)
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn side(name: &str) -> PyResult<Side> {
    let mut sides = Side::BOTH.into_iter();
    let found = sides.find(|&side| crate::values::side_name(side).eq_ignore_ascii_case(name));
    found.ok_or_else(|| value_error(format!("a side is white or black, not \"{}\"", excerpt(name))))
}

pub fn new_game(game: &str, fen: Option<&str>, rules: &str) -> PyResult<AnyGame> {
    Ok(
        for_game!(parsed::<GameKind>(game)?, P => P::per_game(P::new_game(fen, rules).map_err(start_error)?)),
    )
}

pub fn other_game(what: &str, found: GameKind, wanted: GameKind) -> PyErr {
    value_error(format!("this is a {what} of {found}, not of {wanted}"))
}
