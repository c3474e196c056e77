//! Iterative deepening at the root, on one thread.

mod moves;
mod reporting;
mod results;

use board_core::{Position, Verdict};

use crate::{
    Depth, Evaluator, Report,
    tuning::{
        ASPIRATION_DEPTH, ASPIRATION_GROWTH, FORCED_MOVE_DEPTH, KNOWN_DRAW_DEPTH,
        PROOF_DEPTH_FACTOR,
    },
    value::{self, INFINITE, MAX_ESTIMATE, PROVEN, Value},
    worker::{Aborted, Window, Worker},
};
use moves::RootMove;

pub struct RootSearch<'a, P: Position, E> {
    worker: Worker<'a, P, E>,
    /// The moves in contention, the best first.
    moves: Vec<RootMove<P::Move>>,
    /// The moves of lower ranks, the highest rank first.
    reserves: Vec<RootMove<P::Move>>,
    /// The number of lines to report (MultiPV).
    lines: usize,
    completed_depth: i32,
    /// The best value of the last completed iteration.
    completed_value: Value,
}

impl<'a, P: Position, E: Evaluator<P>> RootSearch<'a, P, E> {
    pub fn new(mut worker: Worker<'a, P, E>) -> Self {
        let task = worker.task;
        let static_eval = worker.static_eval(task.game.position());
        let reserves = moves::ranked(task, worker.evaluator_mut(), static_eval);
        let mut search = RootSearch {
            worker,
            moves: Vec::new(),
            reserves,
            lines: 0,
            completed_depth: 0,
            completed_value: static_eval,
        };
        search.admit_next_rank();
        search.lines = task.limits.lines.get().min(search.moves.len());
        search
    }

    fn admit_next_rank(&mut self) {
        let rank = self.reserves.first().map(|first| first.rank);
        let count = self.reserves.partition_point(|reserve| Some(reserve.rank) == rank);
        self.moves.extend(self.reserves.drain(..count));
    }

    /// Deepens until a limit is reached, and reports.
    pub fn lead(mut self, progress: &mut dyn FnMut(&Report<P::Move>)) -> Report<P::Move> {
        let task = self.worker.task;
        let mut stable_iterations = 0;
        for depth in 1..=task.limits.depth.unwrap_or(Depth::MAX).0.into() {
            let last_best = self.best_move();
            if self.iterate(depth).is_err() {
                self.avoid_refuted_move();
                break;
            }
            progress(&self.report());
            stable_iterations =
                if self.best_move() == last_best { stable_iterations + 1 } else { 0 };
            let is_forced = task.root_moves.len() == 1 && depth >= FORCED_MOVE_DEPTH;
            let saves_time = task.timer.is_some_and(|timer| {
                is_forced && timer.can_save() || !timer.allows_iteration(stable_iterations)
            });
            let is_drawn = task.root_verdict == Some(Verdict::Draw) && depth >= KNOWN_DRAW_DEPTH;
            if saves_time || is_drawn && self.lines == 1 || self.is_solved() {
                break;
            }
        }
        self.final_report()
    }

    /// Fills the table until the leader has finished. Every other helper runs a ply ahead.
    pub fn help(mut self, number: i32) {
        for depth in 1 + number % 2..=Depth::MAX.0.into() {
            if self.iterate(depth).is_err() {
                break;
            }
        }
        self.worker.publish_nodes();
    }

    fn best_move(&self) -> Option<P::Move> {
        self.moves.first().map(RootMove::mv)
    }

    /// Whether every line is proven, with plies to spare in which to have found a shorter way.
    fn is_solved(&self) -> bool {
        let factor = if self.worker.task.selectivity.is_selective { PROOF_DEPTH_FACTOR } else { 1 };
        let is_settled = |root_move: &RootMove<P::Move>| {
            value::is_proven(root_move.value)
                && value::distance(root_move.value) * factor <= self.completed_depth as u32
        };
        self.moves[..self.lines].iter().all(is_settled) && !self.is_loss_in_doubt()
    }

    fn iterate(&mut self, depth: i32) -> Result<(), Aborted> {
        for line in 0..self.lines {
            self.aspiration_search(line, depth)?;
        }
        if self.lines == 1 {
            self.keep_the_result(depth)?;
        }
        let values = self.moves[..self.lines].iter().map(|root_move| root_move.value);
        self.completed_value = values.fold(-INFINITE, Value::max);
        self.completed_depth = depth;
        Ok(())
    }

    /// Finds the best of the moves from `first` on, in an aspiration window that widens until
    /// the value fits.
    fn aspiration_search(&mut self, first: usize, depth: i32) -> Result<(), Aborted> {
        let expected = self.moves[first].value;
        let mut width = self.worker.task.selectivity.aspiration;
        let mut window = Window::FULL;
        if depth >= ASPIRATION_DEPTH && value::is_estimate(expected) {
            window = Window { alpha: expected - width, beta: expected + width };
        }
        loop {
            let value = self.search_moves(first, window, depth)?;
            width =
                if value::is_estimate(value) { width * ASPIRATION_GROWTH } else { 2 * INFINITE };
            if value <= window.alpha {
                window.alpha = (value - width).max(-INFINITE);
            } else if value >= window.beta {
                window.beta = (value + width).min(INFINITE);
            } else {
                return Ok(());
            }
        }
    }

    /// Each move that raises alpha goes to the front at once, so an abort loses no finding.
    fn search_moves(
        &mut self,
        first: usize,
        mut window: Window,
        depth: i32,
    ) -> Result<Value, Aborted> {
        let mut best = -INFINITE;
        for index in first..self.moves.len() {
            let root_move = &mut self.moves[index];
            let value = root_move.search(&mut self.worker, index - first, window, depth)?;
            best = best.max(value);
            if value <= window.alpha {
                continue;
            }
            let fails_high = value >= window.beta;
            // A bound comes with no line to its end, so it is not yet shown as a proof.
            let shown = if fails_high && value >= PROVEN { MAX_ESTIMATE } else { value };
            root_move.record(shown, self.worker.pv_after_root_move());
            self.moves[first..=index].rotate_right(1);
            if fails_high {
                break;
            }
            window.alpha = value;
        }
        Ok(best)
    }
}
