//! The libraries' errors as Python exceptions.

use std::{error::Error, fmt::Display, io, path::Path};

use board_core::{MoveError, StartError};
use board_endgame::DatabaseError;
use board_env::EnvError;
use board_pdn::BadGame;
use board_play::AssemblyError;
use perft::PerftError;
use pyo3::{
    IntoPyObjectExt,
    exceptions::{
        PyIndexError, PyMemoryError, PyOSError, PyRuntimeError, PyTypeError, PyValueError,
    },
    import_exception,
    prelude::*,
};
use search::EngineError;

import_exception!(checkers_ugolki.errors, CheckError);
import_exception!(checkers_ugolki.errors, FenError);
import_exception!(checkers_ugolki.errors, IllegalActionError);
import_exception!(checkers_ugolki.errors, IllegalMoveError);
import_exception!(checkers_ugolki.errors, PdnError);

/// Gives an exception the facts that a program may want of it.
pub trait WithAttribute {
    fn with(self, name: &str, value: impl for<'py> IntoPyObject<'py>) -> PyErr;
}

impl WithAttribute for PyErr {
    fn with(self, name: &str, value: impl for<'py> IntoPyObject<'py>) -> PyErr {
        let set = Python::attach(|py| self.value(py).setattr(name, value.into_py_any(py)?));
        set.err().unwrap_or(self)
    }
}

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn type_error(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let name = found.get_type().name();
    name.map_or_else(
        |error| error,
        |name| PyTypeError::new_err(format!("expected {expected}, not {name}")),
    )
}

pub fn move_error(error: MoveError) -> PyErr {
    IllegalMoveError::new_err(error.to_string()).with("code", error.code())
}

pub fn start_error(error: StartError) -> PyErr {
    match error {
        StartError::Fen(_) => FenError::new_err(error.to_string()).with("code", error.code()),
        _ => value_error(error),
    }
}

pub fn pdn_error(bad: BadGame, path: Option<&Path>) -> PyErr {
    let file = path.map(|path| format!("{}: ", path.display())).unwrap_or_default();
    PdnError::new_err(format!("{file}{bad}"))
        .with("number", bad.number)
        .with("line", bad.line)
        .with("plies", bad.plies)
        .with("fen", bad.fen)
}

/// The exception that Python's own `open` would raise.
pub fn file_error(error: &io::Error, path: &Path) -> PyErr {
    let message = error.to_string();
    match error.raw_os_error() {
        Some(number) if cfg!(unix) => {
            let reason = message.split(" (os error").next().unwrap_or_default().to_owned();
            PyOSError::new_err((number, reason, path.as_os_str().to_owned()))
        }
        _ => io::Error::new(error.kind(), format!("{}: {message}", path.display())).into(),
    }
}

/// An `OSError` where the system is the cause, and else a `ValueError`.
pub fn caused_error(error: impl Error) -> PyErr {
    match error.source().and_then(|source| source.downcast_ref::<io::Error>()) {
        Some(cause) => io::Error::new(cause.kind(), format!("{error}: {cause}")).into(),
        None => value_error(error),
    }
}

pub fn out_of_range(action: i128, last: usize, game: Option<usize>) -> PyErr {
    let place = game.map(|game| format!(" of game {game}")).unwrap_or_default();
    let message = format!("action {action}{place} is out of range: actions are 0 to {last}");
    IllegalActionError::new_err(message).with("code", "out-of-range").with("env_index", game)
}

pub fn env_error(error: EnvError) -> PyErr {
    let message = error.to_string();
    match error {
        EnvError::Illegal { game, cause, .. } => {
            IllegalActionError::new_err(message).with("code", cause.code()).with("env_index", game)
        }
        // A negative action was cast to a large one.
        EnvError::OutOfRange { game, action, last } => {
            out_of_range(action as isize as i128, last, Some(game))
        }
        EnvError::OutOfMemory(_) => PyMemoryError::new_err(message),
        EnvError::NoSuchGame { .. } => PyIndexError::new_err(message),
        EnvError::NotReset | EnvError::Ended(_) | EnvError::ThreadStart(_) => {
            PyRuntimeError::new_err(message)
        }
        _ => value_error(message),
    }
}

pub fn engine_error(error: AssemblyError) -> PyErr {
    match error {
        AssemblyError::Engine(EngineError::OutOfMemory(_) | EngineError::TableSize(_)) => {
            PyMemoryError::new_err(error.to_string())
        }
        AssemblyError::Databases(error) => database_error(error),
        _ => caused_error(error),
    }
}

pub fn database_error(error: DatabaseError) -> PyErr {
    match error {
        DatabaseError::OutOfMemory(_)
        | DatabaseError::MemoryLimit { .. }
        | DatabaseError::TooLargeToOpen { .. } => PyMemoryError::new_err(error.to_string()),
        _ => caused_error(error),
    }
}

pub fn perft_error(error: PerftError) -> PyErr {
    match error {
        PerftError::TableTooLarge { .. } => PyMemoryError::new_err(error.to_string()),
        _ => value_error(error),
    }
}
