//! `Databases`.

use std::path::PathBuf;

use board_core::Checkers;
use board_endgame::{Builder, DatabaseError, OnDemand, default_dir};
use pyo3::prelude::*;

use crate::{
    arguments::{Int, count},
    errors::{database_error, value_error},
    game::game_of,
    interrupt::interruptible,
    moves::Move,
    values::value,
};

/// Checkers endgame databases, read from the disk as they are needed.
#[pyclass(frozen, module = "checkers_ugolki")]
pub struct Databases {
    databases: board_endgame::Databases,
    #[pyo3(get)]
    folder: PathBuf,
}

fn folder_or_default(folder: Option<PathBuf>) -> PyResult<PathBuf> {
    folder.or_else(default_dir).ok_or_else(|| value_error("there is no default folder: name one"))
}

#[pymethods]
impl Databases {
    #[new]
    #[pyo3(signature = (folder = None, *, cache_mib = 256))]
    fn new(py: Python<'_>, folder: Option<PathBuf>, cache_mib: Int) -> PyResult<Databases> {
        let folder = folder_or_default(folder)?;
        let reader = OnDemand::default().with_cache_mib(count("cache_mib", cache_mib)?);
        let databases = py.detach(|| reader.open(&folder)).map_err(database_error)?;
        if databases.pieces() == 0 {
            let folder = folder.display();
            return Err(value_error(format!(
                "{folder} has no databases; Databases.build makes them"
            )));
        }
        Ok(Databases { databases, folder })
    }

    #[staticmethod]
    #[pyo3(signature = (pieces, folder = None, *, per_side = None, memory_mib = None, threads = None))]
    fn build(
        py: Python<'_>,
        pieces: Int,
        folder: Option<PathBuf>,
        per_side: Option<Int>,
        memory_mib: Option<Int>,
        threads: Option<Int>,
    ) -> PyResult<Databases> {
        let folder = folder_or_default(folder)?;
        let mut builder = Builder::new(count("pieces", pieces)?);
        if let Some(pieces) = per_side {
            builder = builder.with_per_side(count("per_side", pieces)?);
        }
        if let Some(mib) = memory_mib {
            builder = builder.with_memory_mib(count("memory_mib", mib)?);
        }
        if let Some(threads) = threads {
            builder = builder.with_threads(count("threads", threads)?);
        }
        let built: Result<(), DatabaseError> =
            interruptible(py, |stop| builder.plan(&folder)?.with_stop(stop.clone()).run(|_| {}))?;
        built.map_err(database_error)?;
        Databases::new(py, Some(folder), OnDemand::DEFAULT_CACHE_MIB as Int)
    }

    #[getter]
    fn pieces(&self) -> usize {
        self.databases.pieces()
    }

    #[getter]
    fn most_pieces(&self) -> usize {
        self.databases.most_pieces()
    }

    fn probe<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let exact = self.databases.try_probe(game_of::<Checkers>(position)?.position());
        exact
            .map_err(database_error)?
            .map(|it| value(position.py(), "Exact", (it.verdict().to_string(), it.plies())))
            .transpose()
    }

    fn best_move(&self, position: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
        let best = self.databases.try_best_move(&game_of::<Checkers>(position)?);
        Ok(best.map_err(database_error)?.map(Move::of::<Checkers>))
    }
}
