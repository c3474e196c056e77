//! Reading and writing PDN.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use board_host::{OtherKind, Undecodable};
use board_pdn::{Encoding, GoodGame, ReadError, Writer};
use pyo3::{exceptions::PyFileExistsError, prelude::*, types::PyBytes};

use crate::{
    errors::{file_error, pdn_error, value_error},
    record::{Record, warn_of_doubts},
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
        (ReadError::Io(error), _) if Undecodable::is_cause_of(&error) => {
            let file = path.map(|path| format!("{}: ", path.display())).unwrap_or_default();
            value_error(format!("{file}{error}. If it is text, name its encoding with encoding="))
        }
        (ReadError::Io(error), Some(path)) => file_error(&error, path),
        (error, _) => value_error(error),
    })
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (source, encoding=None))]
    fn new(source: &Bound<'_, PyAny>, encoding: Option<&str>) -> PyResult<Reader> {
        let encoding = encoding.map(str::parse::<Encoding>).transpose().map_err(value_error)?;
        if let Ok(bytes) = source.cast::<PyBytes>() {
            let input = Box::new(Cursor::new(bytes.as_bytes().to_vec()));
            return Ok(Reader {
                games: board_pdn::Reader::with_encoding(input, encoding),
                path: None,
            });
        }
        let path: PathBuf = source.extract()?;
        let file =
            source.py().detach(|| File::open(&path)).map_err(|error| file_error(&error, &path))?;
        Ok(Reader {
            games: board_pdn::Reader::with_encoding(Box::new(file), encoding),
            path: Some(path),
        })
    }

    fn __iter__(this: PyRef<'_, Reader>) -> PyRef<'_, Reader> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Record>> {
        let read = py.detach(|| self.games.next());
        for game in read.iter().flatten() {
            warn_of_doubts(py, game)?;
        }
        read.map(|read| record(read, self.path.as_deref())).transpose()
    }
}

/// Writes records or games to a file, which is replaced whole or not at all.
#[pyfunction]
#[pyo3(signature = (path, records, *, force=false))]
pub fn write_pdn(
    py: Python<'_>,
    path: PathBuf,
    records: &Bound<'_, PyAny>,
    force: bool,
) -> PyResult<usize> {
    let failed = |error: io::Error| match OtherKind::is_cause_of(&error) {
        true => PyFileExistsError::new_err(format!(
            "{}: {error}. Write to another file, or insist with force=True",
            path.display()
        )),
        false => file_error(&error, &path),
    };
    let records = records.try_iter()?;
    let open = || if force { Writer::overwrite(&path) } else { Writer::create(&path) };
    let mut writer = py.detach(open).map_err(failed)?;
    let mut written = 0;
    for record in records {
        let record = Record::given(&record?)?;
        py.detach(|| writer.write_any(&record)).map_err(failed)?;
        py.check_signals()?;
        written += 1;
    }
    if let Some(kept) = py.detach(|| writer.finish()).map_err(failed)? {
        let note = format!("{} had more in it, and is kept as {}", path.display(), kept.display());
        py.import("warnings")?.call_method1("warn", (note,))?;
    }
    Ok(written)
}
