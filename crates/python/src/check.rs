//! `perft`, `divide` and `check`.

use board_core::with_game;
use perft::{Answer, Check, NoAnswer, Perft};
use pyo3::{
    exceptions::PyException,
    prelude::*,
    types::{PyDict, PyMapping},
};

use crate::{
    arguments::{Int, count, new_game, positive, seconds},
    errors::{CheckError, WithAttribute, perft_error, type_error},
    game,
    interrupt::interruptible,
    kind::Kind,
    moves::Move,
    values::{Value, value},
};

/// The leaves, and each first move's share of them.
type Counted = (u128, Vec<(Move, u128)>);

fn count_tree<P: Kind>(
    py: Python<'_>,
    position: &P,
    depth: u32,
    perft: Perft,
) -> PyResult<Counted> {
    let counted = interruptible(py, |stop| perft.with_stop(stop.clone()).count(position, depth))?;
    let counted = counted.map_err(perft_error)?;
    let shares = counted.divide().iter().map(|&(mv, leaves)| (Move::of::<P>(mv), leaves));
    Ok((counted.leaves(), shares.collect()))
}

fn counted(
    position: &Bound<'_, PyAny>,
    depth: Int,
    threads: Int,
    table_mib: Int,
) -> PyResult<Counted> {
    let depth = count("depth", depth)?;
    let perft = Perft::new().with_threads(count("threads", threads)?);
    let perft = perft.with_table_mib(count("table_mib", table_mib)?);
    with_game!(game::game(position)?, it => count_tree(position.py(), it.position(), depth, perft))
}

/// The number of sequences of `depth` moves from a position.
#[pyfunction(name = "perft", signature = (position, depth, *, threads = 1, table_mib = 0))]
pub fn perft_count(
    position: &Bound<'_, PyAny>,
    depth: Int,
    threads: Int,
    table_mib: Int,
) -> PyResult<u128> {
    Ok(counted(position, depth, threads, table_mib)?.0)
}

/// Each legal move with its share of `perft`.
#[pyfunction(signature = (position, depth, *, threads = 1, table_mib = 0))]
pub fn divide<'py>(
    position: &Bound<'py, PyAny>,
    depth: Int,
    threads: Int,
    table_mib: Int,
) -> PyResult<Bound<'py, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict(
        counted(position, depth, threads, table_mib)?.1,
        position.py(),
    )
}

fn ask(generator: &Bound<'_, PyAny>, depth: u32, fen: &str, moves: &[&str]) -> PyResult<Answer> {
    generator.py().check_signals()?;
    let mut divide = generator.call1((depth, fen, moves))?;
    if let Ok(mapping) = divide.cast::<PyMapping>() {
        divide = mapping.items()?.into_any();
    }
    let share = |pair: PyResult<Bound<'_, PyAny>>| {
        let [mv, leaves]: [Bound<'_, PyAny>; 2] = pair?.extract()?;
        Ok((mv.str()?.to_string(), count("a count", leaves.extract()?)?))
    };
    divide.try_iter()?.map(share).collect()
}

fn run_check<'py, P: Kind>(generator: &Bound<'py, PyAny>, check: &Check<P>) -> Value<'py> {
    let py = generator.py();
    let generator = generator.as_unbound();
    let mut raised: Option<PyErr> = None;
    let checked = py.detach(|| {
        check.try_run(|depth, fen, moves| {
            Python::attach(|py| {
                ask(generator.bind(py), depth, fen, moves).map_err(|error| {
                    let sentence = format!("The generator raised {error}.");
                    let is_fault = error.is_instance_of::<PyException>(py);
                    raised = Some(error);
                    if is_fault { NoAnswer::Failed(sentence) } else { NoAnswer::Fatal(sentence) }
                })
            })
        })
    });
    if let Some(interrupt) = raised.take_if(|error| !error.is_instance_of::<PyException>(py)) {
        return Err(interrupt);
    }
    let agreement = checked.map_err(|fault| {
        let error = CheckError::new_err(fault.to_string());
        error.set_cause(py, raised);
        error
            .with("explanation", fault.explanation)
            .with("fen", fault.fen)
            .with("moves", fault.moves)
            .with("depth", fault.depth)
            .with("missing", fault.missing)
            .with("extra", fault.extra)
    })?;
    let perft::Agreement { positions, leaves, depth, merges, is_complete, .. } = agreement;
    value(py, "Agreement", (positions, leaves, depth, merges, is_complete))
}

/// Checks a move generator against this one, and raises `CheckError` where they differ.
#[pyfunction(signature = (generator, game = "checkers", fen = None, rules = "", *, depth = None, time = None, seed = 0))]
pub fn check<'py>(
    generator: &Bound<'py, PyAny>,
    game: &str,
    fen: Option<&str>,
    rules: &str,
    depth: Option<Int>,
    time: Option<f64>,
    seed: Int,
) -> Value<'py> {
    if !generator.is_callable() {
        return Err(type_error("a function of depth, FEN and moves", generator));
    }
    with_game!(new_game(game, fen, rules)?, it => {
        let mut check = match (fen, time) {
            (None, None) => Check::new(*it.start()),
            (None, Some(_)) => Check::new(*it.start()).with_random_positions(usize::MAX),
            (Some(_), _) => Check::only(*it.start()),
        };
        if let Some(depth) = depth {
            check = check.with_depth(positive::<u32, u32>("depth", depth)?);
        }
        if let Some(time) = time {
            check = check.with_time(seconds("time", time)?);
        }
        run_check(generator, &check.with_seed(count("seed", seed)?))
    })
}
