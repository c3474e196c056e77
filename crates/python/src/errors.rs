//! The libraries' errors as Python exceptions.

use std::{error::Error, fmt::Display, io, path::Path};

use board_core::{MoveError, StartError};
use board_pdn::BadGame;
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyOSError, PyTypeError, PyValueError},
    import_exception,
    prelude::*,
};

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
