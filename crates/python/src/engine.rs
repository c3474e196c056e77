//! `Engine`: play, analysis and review.

use std::{num::NonZeroUsize, path::PathBuf};

use board_core::{Checkers, Game, for_game, with_game};
use board_pdn::AnyRecord;
use board_play::{Answer, BookSource, Computer, Endgames, EngineSettings, Words};
use board_study::{JudgedMove, QUICK_REVIEW, Reviewer};
use pyo3::prelude::*;
use search::{Depth, Level, Limits};

use crate::{
    arguments::{Int, count, parsed, positive, seconds},
    errors::{database_error, engine_error, move_error, value_error},
    game,
    interrupt::interruptible,
    kind::Kind,
    labels,
    moves::{Move, move_list},
    record::Record,
    threaded::{Forkable, Threaded},
    values::{Value, score, side_name, value},
};

/// For a search at full strength that is given no limit.
const DEFAULT_LIMITS: Limits = Limits::nodes(1_000_000);

/// The engine, for either game. It keeps its hash table from one search to the next.
#[pyclass(module = "checkers_ugolki")]
pub struct Engine(Threaded<Searcher>);

struct Searcher {
    computer: Computer,
    settings: EngineSettings,
    threads: usize,
}

impl Forkable for Searcher {
    fn renewed(&self) -> PyResult<Searcher> {
        let settings = self.settings.clone();
        Ok(Searcher { computer: Computer::new(settings.clone()), settings, ..*self })
    }
}

fn limits(
    depth: Option<Int>,
    nodes: Option<Int>,
    time: Option<f64>,
    default: Limits,
) -> PyResult<Limits> {
    let is_limited = depth.is_some() || nodes.is_some() || time.is_some();
    let mut limits = if is_limited { Limits::NONE } else { default };
    if let Some(plies) = depth {
        limits = limits.with_depth(Depth::new(plies.try_into().unwrap_or(0)).map_err(value_error)?);
    }
    if let Some(nodes) = nodes {
        limits = limits.with_nodes(positive::<u64, u64>("nodes", nodes)?);
    }
    if let Some(time) = time {
        limits = limits.with_move_time(seconds("time", time)?);
    }
    Ok(limits)
}

fn judged_move<'py, P: Kind>(py: Python<'py>, it: &JudgedMove<P>, words: Words) -> Value<'py> {
    let fields = (
        Move::of::<P>(it.played()),
        side_name(it.side()),
        it.judgement().name(),
        score(py, it.score())?,
        score(py, it.best_score())?,
        move_list::<P>(py, it.best_line())?,
        it.headline(words),
        it.detail(words),
    );
    value(py, "JudgedMove", fields)
}

fn analysis<'py, P: Kind>(py: Python<'py>, report: &Answer<P::Move>) -> Value<'py> {
    let line = |it: &search::Line<P::Move>| {
        value(py, "Line", (score(py, it.score())?, move_list::<P>(py, it.moves())?))
    };
    let lines = report.lines().iter().map(line).collect::<PyResult<Vec<_>>>()?;
    let best = report.best().map(Move::of::<P>);
    let (depth, nodes) = report.depth_and_nodes();
    value(py, "Analysis", (best, score(py, report.score())?, lines, depth, nodes))
}

/// A search goes on without a database file that it finds damaged.
fn pass_on_warning(py: Python<'_>, computer: &mut Computer) -> PyResult<()> {
    let Some(fault) = computer.take_warning() else { return Ok(()) };
    let warning = (
        database_error(fault).value(py).str()?,
        py.get_type::<pyo3::exceptions::PyRuntimeWarning>(),
    );
    py.import("warnings")?.call_method1("warn", warning).map(drop)
}

impl Engine {
    fn search<P: Kind>(
        &mut self,
        py: Python<'_>,
        game: &Game<P>,
        limits: Limits,
    ) -> PyResult<Answer<P::Move>> {
        let computer = &mut self.0.get()?.computer;
        let report = interruptible(py, |stop| {
            computer.full_engine().map(|it| it.think(game, &limits, || stop.is_stopped(), |_| ()))
        });
        pass_on_warning(py, computer)?;
        report?.map_err(engine_error)
    }

    fn best_move<P: Kind>(
        &mut self,
        py: Python<'_>,
        game: &Game<P>,
        limits: Limits,
    ) -> PyResult<Move> {
        if let Some(outcome) = game.position().outcome() {
            return Err(move_error(board_core::MoveError::GameOver(outcome)));
        }
        let best = self.search(py, game, limits.with_only_move_at_once(true))?.best();
        best.map(Move::of::<P>).ok_or_else(|| value_error("there is no legal move"))
    }

    fn analyses<'py, P: Kind>(
        &mut self,
        py: Python<'py>,
        games: &[Bound<'py, PyAny>],
        limits: Limits,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let games = games.iter().map(game::game_of::<P>).collect::<PyResult<Vec<_>>>()?;
        let Searcher { computer, threads, .. } = self.0.get()?;
        let answers = interruptible(py, |stop| {
            labels::think_about_each(computer.full_engine()?, *threads, &games, &limits, stop)
        });
        pass_on_warning(py, computer)?;
        answers?.map_err(engine_error)?.iter().map(|answer| analysis::<P>(py, answer)).collect()
    }

    fn analysis<'py, P: Kind>(
        &mut self,
        py: Python<'py>,
        game: &Game<P>,
        limits: Limits,
    ) -> Value<'py> {
        analysis::<P>(py, &self.search(py, game, limits)?)
    }

    fn reviewed<'py, P: Kind>(
        &mut self,
        py: Python<'py>,
        mut record: board_pdn::Record<P>,
        limits: Limits,
        words: Words,
    ) -> Value<'py> {
        let mut reviewer = Reviewer::new(&record.game(), &limits);
        let computer = &mut self.0.get()?.computer;
        let review = interruptible(py, |stop| {
            computer.engine().map(|engine| {
                let steps = std::iter::repeat_with(|| reviewer.step(engine, || stop.is_stopped()));
                steps.take_while(|_| !stop.is_stopped()).flatten().next()
            })
        });
        pass_on_warning(py, computer)?;
        let review =
            review?.map_err(engine_error)?.ok_or_else(|| value_error("the review was stopped"))?;
        review.annotate(&mut record, words).map_err(value_error)?;
        let moves = review.moves().iter().map(|it| judged_move(py, it, words));
        let moves = moves.collect::<PyResult<Vec<_>>>()?;
        value(
            py,
            "Review",
            (moves, review.turning_point(), Record::from(board_pdn::AnyRecord::from(record))),
        )
    }
}

#[pymethods]
#[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads = 1, table_mib = 16, databases = None))]
    fn new(
        py: Python<'_>,
        threads: Int,
        table_mib: Int,
        databases: Option<PathBuf>,
    ) -> PyResult<Engine> {
        let threads = count("threads", threads)?;
        let settings = EngineSettings::default()
            .with_threads(threads)
            .with_table_mib(count("table_mib", table_mib)?)
            .with_book(BookSource::None)
            .with_endgames(databases.map_or(Endgames::None, Endgames::Folder));
        py.detach(|| settings.check::<Checkers>()).map_err(engine_error)?;
        let computer = Computer::new(settings.clone());
        Ok(Engine(Threaded::new(Searcher { computer, settings, threads }, threads)))
    }

    #[pyo3(signature = (game, *, level = "max", seed = 0, depth = None, nodes = None, time = None))]
    fn play(
        &mut self,
        game: &Bound<'_, PyAny>,
        level: &str,
        seed: Int,
        depth: Option<Int>,
        nodes: Option<Int>,
        time: Option<f64>,
    ) -> PyResult<Move> {
        let limits = limits(depth, nodes, time, DEFAULT_LIMITS)?;
        let limits = limits.with_level(parsed::<Level>(level)?, count("seed", seed)?);
        with_game!(game::game(game)?, it => self.best_move(game.py(), &it, limits))
    }

    #[pyo3(signature = (game, *, lines = 1, depth = None, nodes = None, time = None))]
    fn analyse<'py>(
        &mut self,
        game: &Bound<'py, PyAny>,
        lines: Int,
        depth: Option<Int>,
        nodes: Option<Int>,
        time: Option<f64>,
    ) -> Value<'py> {
        let lines = positive::<usize, NonZeroUsize>("lines", lines)?;
        let limits = limits(depth, nodes, time, DEFAULT_LIMITS)?.with_lines(lines);
        with_game!(game::game(game)?, it => self.analysis(game.py(), &it, limits))
    }

    #[pyo3(signature = (positions, *, lines = 1, depth = None, nodes = None, time = None))]
    fn analyse_many<'py>(
        &mut self,
        positions: &Bound<'py, PyAny>,
        lines: Int,
        depth: Option<Int>,
        nodes: Option<Int>,
        time: Option<f64>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let lines = positive::<usize, NonZeroUsize>("lines", lines)?;
        let limits = limits(depth, nodes, time, DEFAULT_LIMITS)?.with_lines(lines);
        let games = positions.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        let Some(first) = games.first() else { return Ok(Vec::new()) };
        for_game!(game::game(first)?.kind(), P => self.analyses::<P>(positions.py(), &games, limits))
    }

    fn evaluate<'py>(&self, positions: &Bound<'py, PyAny>) -> Value<'py> {
        labels::evaluate(positions)
    }

    fn clear(&mut self) -> PyResult<()> {
        let searcher = self.0.get()?;
        *searcher = searcher.renewed()?;
        Ok(())
    }

    #[pyo3(signature = (game, *, language = "en", depth = None, nodes = None, time = None))]
    fn review<'py>(
        &mut self,
        game: &Bound<'py, PyAny>,
        language: &str,
        depth: Option<Int>,
        nodes: Option<Int>,
        time: Option<f64>,
    ) -> Value<'py> {
        let limits = limits(depth, nodes, time, QUICK_REVIEW)?;
        let words = Words::new(parsed(language)?);
        let record: AnyRecord = Record::given(game)?;
        with_game!(record, it => self.reviewed(game.py(), it, limits, words))
    }
}
