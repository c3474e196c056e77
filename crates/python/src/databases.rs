//! `Databases`.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
};

use board_core::{Checkers, Oracle};
use board_endgame::{Builder, DatabaseError, default_dir};
use board_host::Stop;
use pyo3::prelude::*;

use crate::{
    arguments::{Int, count, game_of},
    errors::{caused_error, value_error},
    interrupt::interruptible,
    moves::Move,
    values::value,
};

/// Checkers endgame databases, held in memory.
#[pyclass(frozen, module = "checkers_ugolki")]
pub struct Databases {
    databases: board_endgame::Databases,
    #[pyo3(get)]
    folder: PathBuf,
}

fn folder_or_default(folder: Option<PathBuf>) -> PyResult<PathBuf> {
    folder.or_else(default_dir).ok_or_else(|| value_error("there is no default folder: name one"))
}

/// What unwinds a build that is stopped.
struct Stopped;

/// A build takes no stop handle, but may be broken off anywhere: each slice is safe once written.
fn build(builder: Builder, folder: &PathBuf, stop: &Stop) -> Result<(), DatabaseError> {
    let plan = builder.plan(folder)?;
    let run = || {
        plan.run(|_| {
            if stop.is_stopped() {
                panic::resume_unwind(Box::new(Stopped));
            }
        })
    };
    panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|cause| {
        if cause.is::<Stopped>() { Ok(()) } else { panic::resume_unwind(cause) }
    })
}

#[pymethods]
impl Databases {
    #[new]
    #[pyo3(signature = (folder = None))]
    fn new(py: Python<'_>, folder: Option<PathBuf>) -> PyResult<Databases> {
        let folder = folder_or_default(folder)?;
        let databases =
            py.detach(|| board_endgame::Databases::open(&folder)).map_err(caused_error)?;
        if databases.pieces() == 0 {
            let folder = folder.display();
            return Err(value_error(format!(
                "{folder} has no databases; Databases.build makes them"
            )));
        }
        Ok(Databases { databases, folder })
    }

    #[staticmethod]
    #[pyo3(signature = (pieces, folder = None, *, threads = None))]
    fn build(
        py: Python<'_>,
        pieces: Int,
        folder: Option<PathBuf>,
        threads: Option<Int>,
    ) -> PyResult<Databases> {
        let folder = folder_or_default(folder)?;
        let mut builder = Builder::new(count("pieces", pieces)?);
        if let Some(threads) = threads {
            builder = builder.with_threads(count("threads", threads)?);
        }
        interruptible(py, |stop| build(builder, &folder, stop))?.map_err(caused_error)?;
        Databases::new(py, Some(folder))
    }

    #[getter]
    fn pieces(&self) -> usize {
        self.databases.pieces()
    }

    fn probe<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let exact = self.databases.probe(game_of::<Checkers>(position)?.position());
        exact
            .map(|it| value(position.py(), "Exact", (it.verdict().to_string(), it.plies())))
            .transpose()
    }

    fn best_move(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
        let best = self.databases.best_move(game_of::<Checkers>(position)?.position());
        Ok(best.map(Move::of::<Checkers>))
    }
}
