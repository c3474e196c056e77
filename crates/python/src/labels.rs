//! Judging many positions, each by itself.

use std::{
    iter,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use board_core::{Checkers, Game, Outcome, PerGame, Ugolki, Verdict, map_game, with_game};
use board_host::{Stop, cpu::with_bit_instructions};
use board_play::{Answer, AssemblyError, FullEngine};
use numpy::PyArray1;
use pyo3::{IntoPyObjectExt, intern, prelude::*};
use search::{CheckersEvaluator, EngineError, Evaluator, Limits, Score, UgolkiEvaluator};

use crate::{
    errors::type_error, game, kind::Kind, position::Position, states::NativeStates, values::Value,
};

/// What a new engine like `model`, on one thread, says of each game. After a stop some are missing.
pub fn think_about_each<P: Kind>(
    model: &FullEngine<P>,
    threads: usize,
    games: &[Game<P>],
    limits: &Limits,
    stop: &Stop,
) -> Result<Vec<Answer<P::Move>>, AssemblyError> {
    let pool = board_host::pool("labels", threads.min(games.len()));
    let pool = pool.map_err(|error| EngineError::ThreadStart(error.to_string()))?;
    let (answers, next) = (vec![OnceLock::new(); games.len()], AtomicUsize::new(0));
    let done = pool.broadcast(|_| -> Result<(), AssemblyError> {
        let mut engine = model.sibling()?;
        engine.set_threads(1)?;
        let indices = iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for index in indices.take_while(|&index| index < games.len() && !stop.is_stopped()) {
            engine.clear();
            answers[index]
                .get_or_init(|| engine.think(&games[index], limits, || stop.is_stopped(), |_| ()));
        }
        Ok(())
    });
    done.into_iter().collect::<Result<(), _>>()?;
    Ok(answers.into_iter().filter_map(OnceLock::into_inner).collect())
}

/// A position, with any outcome that its history gives it.
type Judged = (PerGame<Checkers, Ugolki>, Option<Outcome>);

#[inline]
fn judged(object: &Bound<'_, PyAny>) -> Option<Judged> {
    if let Ok(position) = object.cast_exact::<Position>() {
        return Some((position.get().0, None));
    }
    let game = &object.cast::<game::Game>().ok()?.try_borrow().ok()?.0;
    Some((map_game!(game, it => *it.position()), with_game!(game, it => it.outcome())))
}

#[inline(always)]
fn score<P: Kind>(
    evaluator: &mut impl Evaluator<P>,
    position: &P,
    outcome: Option<Outcome>,
) -> i32 {
    match outcome.or_else(|| position.outcome()).map(|it| it.verdict(position.side_to_move())) {
        None => evaluator.evaluate(position),
        Some(Verdict::Win) => Score::Win { plies: 0 }.hundredths(),
        Some(Verdict::Loss) => Score::Loss { plies: 0 }.hundredths(),
        Some(Verdict::Draw) => 0,
    }
}

fn scores(all: &[Judged]) -> Vec<i32> {
    let (mut checkers, mut ugolki) = (None, None);
    let mut scores = Vec::with_capacity(all.len());
    with_bit_instructions(
        #[inline(always)]
        || {
            for (position, outcome) in all {
                scores.push(match position {
                    PerGame::Checkers(it) => {
                        score(checkers.get_or_insert_with(CheckersEvaluator::default), it, *outcome)
                    }
                    PerGame::Ugolki(it) => {
                        score(ugolki.get_or_insert_with(UgolkiEvaluator::default), it, *outcome)
                    }
                });
            }
        },
    );
    scores
}

/// A number for one position or game, and an array for many.
pub fn evaluate<'py>(positions: &Bound<'py, PyAny>) -> Value<'py> {
    let py = positions.py();
    if let Some(one) = judged(positions) {
        return scores(&[one])[0].into_bound_py_any(py);
    }
    let native = positions.getattr_opt(intern!(py, "_native"))?;
    let all: Vec<Judged> = match native.as_ref().and_then(|it| it.cast::<NativeStates>().ok()) {
        Some(states) => match &states.try_borrow()?.0 {
            PerGame::Checkers(all) => {
                all.iter().map(|it| (PerGame::Checkers(*it.position()), it.outcome())).collect()
            }
            PerGame::Ugolki(all) => {
                all.iter().map(|it| (PerGame::Ugolki(*it.position()), it.outcome())).collect()
            }
        },
        None => {
            let one = |item: PyResult<Bound<'py, PyAny>>| {
                item.and_then(|item| {
                    judged(&item).ok_or_else(|| type_error("a Game or a Position", &item))
                })
            };
            positions.try_iter()?.map(one).collect::<PyResult<_>>()?
        }
    };
    PyArray1::from_vec(py, py.detach(|| scores(&all))).into_bound_py_any(py)
}
