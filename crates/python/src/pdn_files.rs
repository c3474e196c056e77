//! Reading and writing PDN.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use board_pdn::{GoodGame, ReadError, Writer};
use pyo3::{prelude::*, types::PyBytes};

use crate::{
    errors::{file_error, pdn_error, value_error},
    record::Record,
};

/// The records of a file or of bytes. It goes on after a game that raises `PdnError`.
#[pyclass(module = "checkers_ugolki._native")]
pub struct Reader {
    games: board_pdn::Reader<Box<dyn Read + Send + Sync>>,
    path: Option<PathBuf>,
}

fn record(read: Result<GoodGame, ReadError>, path: Option<&Path>) -> PyResult<Record> {
    read.map(Record::from).map_err(|error| match (error, path) {
        (ReadError::Game(bad), _) => pdn_error(*bad, path),
        (ReadError::Io(error), Some(path)) => file_error(&error, path),
        (error, _) => value_error(error),
    })
}

pub fn only_game(text: &str) -> PyResult<Record> {
    let mut games = board_pdn::Reader::new(text.as_bytes());
    let first = record(games.next().ok_or_else(|| value_error("the text has no game"))?, None)?;
    match games.next() {
        Some(_) => Err(value_error("the text has more than one game: parse_pdn reads them all")),
        None => Ok(first),
    }
}

#[pymethods]
impl Reader {
    #[new]
    fn new(source: &Bound<'_, PyAny>) -> PyResult<Reader> {
        if let Ok(bytes) = source.cast::<PyBytes>() {
            let input = Box::new(Cursor::new(bytes.as_bytes().to_vec()));
            return Ok(Reader { games: board_pdn::Reader::new(input), path: None });
        }
        let path: PathBuf = source.extract()?;
        let file =
            source.py().detach(|| File::open(&path)).map_err(|error| file_error(&error, &path))?;
        Ok(Reader { games: board_pdn::Reader::new(Box::new(file)), path: Some(path) })
    }

    fn __iter__(this: PyRef<'_, Reader>) -> PyRef<'_, Reader> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Record>> {
        let read = py.detach(|| self.games.next());
        read.map(|read| record(read, self.path.as_deref())).transpose()
    }
}

/// Writes records or games to a file, which is replaced whole or not at all.
#[pyfunction]
pub fn write_pdn(py: Python<'_>, path: PathBuf, records: &Bound<'_, PyAny>) -> PyResult<usize> {
    let failed = |error: io::Error| file_error(&error, &path);
    let records = records.try_iter()?;
    let mut writer = py.detach(|| Writer::create(&path)).map_err(failed)?;
    let mut written = 0;
    for record in records {
        let record = Record::given(&record?)?;
        py.detach(|| writer.write_any(&record)).map_err(failed)?;
        py.check_signals()?;
        written += 1;
    }
    py.detach(|| writer.finish()).map_err(failed)?;
    Ok(written)
}
