//! `Record`.

use board_core::{map_game, with_game};
use board_pdn::{AnyRecord, GoodGame, Item, ReadError, Reader};
use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyDict, PyList, PyString, PyType},
};

use crate::{
    arguments::{Int, parsed},
    errors::{pdn_error, type_error, value_error},
    game::Game,
    kind::Kind,
    moves::{legal_move, move_list},
    values::{self, Value, value},
};

/// A game with its tags, comments, variations and marks. `str` gives its PDN.
#[pyclass(eq, module = "checkers_ugolki")]
pub struct Record {
    record: AnyRecord,
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl From<AnyRecord> for Record {
    fn from(record: AnyRecord) -> Record {
        Record { record, warnings: Vec::new() }
    }
}

impl From<GoodGame> for Record {
    fn from(game: GoodGame) -> Record {
        let warnings = game.warnings().iter().map(ToString::to_string).collect();
        Record { record: game.into_record(), warnings }
    }
}

/// Records are equal if they are written alike, so one equals itself read back.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        self.__str__() == other.__str__()
    }
}

/// A guess about the main line is a Python warning too, since few programs read `warnings`.
pub fn warn_of_doubts(py: Python<'_>, game: &GoodGame) -> PyResult<()> {
    for doubt in game.warnings().iter().filter(|it| it.is_doubt()) {
        py.import("warnings")?
            .call_method1("warn", (format!("game {}, {doubt}", game.number()),))?;
    }
    Ok(())
}

fn only_game(py: Python<'_>, text: &str) -> PyResult<Record> {
    let mut games = Reader::new(text.as_bytes());
    let first = match games.next().ok_or_else(|| value_error("the text has no game"))? {
        Err(ReadError::Game(bad)) => return Err(pdn_error(*bad, None)),
        read => read.map_err(value_error)?,
    };
    if games.next().is_some() {
        return Err(value_error("the text has more than one game: parse_pdn reads them all"));
    }
    warn_of_doubts(py, &first)?;
    Ok(first.into())
}

fn moves<'py, P: Kind>(py: Python<'py>, items: &[Item<P::Move>]) -> PyResult<Bound<'py, PyList>> {
    let as_move = |item: &Item<P::Move>| if let Item::Move(mv) = item { Some(*mv) } else { None };
    move_list::<P>(py, &items.iter().filter_map(as_move).collect::<Vec<_>>())
}

fn main_line<'py, P: Kind>(
    py: Python<'py>,
    record: &board_pdn::Record<P>,
) -> PyResult<Bound<'py, PyList>> {
    moves::<P>(py, record.items())
}

fn outcome<'py, P: Kind>(py: Python<'py>, record: &board_pdn::Record<P>) -> Value<'py> {
    values::outcome::<P>(py, record.result())
}

fn notes<'py, P: Kind>(py: Python<'py>, record: &board_pdn::Record<P>, index: usize) -> Value<'py> {
    let mut runs = record.items().split(|item| matches!(item, Item::Move(_)));
    let (mut mark, mut comments, mut variations) = (None, Vec::new(), Vec::new());
    for item in runs.nth(index + 1).unwrap_or_default() {
        match item {
            Item::Mark(it) => mark = Some(it.to_string()),
            Item::Comment(text) => comments.push(text),
            Item::Variation(items) => variations.push(moves::<P>(py, items)?),
            _ => {}
        }
    }
    value(py, "Notes", (mark, comments, variations))
}

fn add_variation<P: Kind>(
    record: &mut board_pdn::Record<P>,
    index: usize,
    line: &[Bound<'_, PyAny>],
) -> PyResult<()> {
    let mut position = record.game().positions()[index];
    let mut moves = Vec::new();
    for given in line {
        let mv = legal_move(&position, given)?;
        position = position.play_unchecked(mv);
        moves.push(mv);
    }
    record.add_variation(index, &moves).map_err(value_error)
}

impl Record {
    /// A copy of a `Record`, or the record of a `Game`.
    pub fn given(object: &Bound<'_, PyAny>) -> PyResult<AnyRecord> {
        if let Ok(record) = object.cast::<Record>() {
            Ok(record.try_borrow()?.record.clone())
        } else if let Ok(game) = object.cast::<Game>() {
            Ok(with_game!(&game.try_borrow()?.0, it => board_pdn::Record::new(it).into()))
        } else {
            Err(type_error("a Record or a Game", object))
        }
    }

    /// The place of a move in the main line. A negative index counts from the end.
    fn place(&self, index: Int) -> PyResult<usize> {
        let plies = with_game!(&self.record, it => it.moves().count());
        let place = usize::try_from(if index < 0 { index + plies as Int } else { index });
        let refusal = || PyIndexError::new_err(format!("the game has no move at index {index}"));
        place.ok().filter(|&place| place < plies).ok_or_else(refusal)
    }
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (source, tags = None))]
    fn new(source: &Bound<'_, PyAny>, tags: Option<&Bound<'_, PyDict>>) -> PyResult<Record> {
        let mut record = match source.cast::<PyString>() {
            Ok(text) => only_game(source.py(), text.to_str()?)?,
            Err(_) => Record::given(source)?.into(),
        };
        for (name, value) in tags
            .map(|tags| tags.items().extract::<Vec<(String, String)>>())
            .transpose()?
            .unwrap_or_default()
        {
            record.set_tag(&name, Some(&value))?;
        }
        Ok(record)
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.record.kind().name()
    }

    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> Value<'py> {
        let tags = PyDict::new(py);
        with_game!(&self.record, it => it.tags().try_for_each(|(name, text)| tags.set_item(name, text)))?;
        // Read-only, since a change to a copy would be lost without a word.
        py.import("types")?.call_method1("MappingProxyType", (tags,))
    }

    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        with_game!(&self.record, it => main_line(py, it))
    }

    fn game(&self) -> Game {
        Game(map_game!(&self.record, it => it.game()))
    }

    fn outcome<'py>(&self, py: Python<'py>) -> Value<'py> {
        with_game!(&self.record, it => outcome(py, it))
    }

    fn notes<'py>(&self, py: Python<'py>, index: Int) -> Value<'py> {
        with_game!(&self.record, it => notes(py, it, self.place(index)?))
    }

    fn set_tag(&mut self, name: &str, value: Option<&str>) -> PyResult<()> {
        match value {
            Some(text) => {
                with_game!(&mut self.record, it => it.set_tag(name, text)).map_err(value_error)?
            }
            None => with_game!(&mut self.record, it => it.remove_tag(name)),
        }
        Ok(())
    }

    fn set_mark(&mut self, index: Int, mark: &str) -> PyResult<()> {
        let place = self.place(index)?;
        with_game!(&mut self.record, it => it.set_mark(place, parsed(mark)?)).map_err(value_error)
    }

    fn add_comment(&mut self, index: Int, text: &str) -> PyResult<()> {
        let place = self.place(index)?;
        with_game!(&mut self.record, it => it.add_comment(place, text)).map_err(value_error)
    }

    fn add_variation(&mut self, index: Int, moves: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        let place = self.place(index)?;
        with_game!(&mut self.record, it => add_variation(it, place, &moves))
    }

    fn __str__(&self) -> String {
        self.record.to_string()
    }

    fn __repr__(&self) -> String {
        let plies = with_game!(&self.record, it => it.moves().count());
        format!("<Record of {}, {plies} plies>", self.kind())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Record>(), (self.__str__(),))
    }
}
