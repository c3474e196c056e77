//! Turning the root's moves into a report. Its score is always that of its first line, and a
//! proven line runs to the end of the game.

use std::cmp::Reverse;

use board_core::{DrawRules, Position, Verdict};

use super::{RootSearch, moves::RootMove};
use crate::{
    Evaluator, Line, Report, Score, proof,
    tuning::MOST_DRAW_CHANCES,
    value::{self, DRAW, MAX_ESTIMATE},
};

impl<P: Position, E: Evaluator<P>> RootSearch<'_, P, E> {
    pub(super) fn report(&mut self) -> Report<P::Move> {
        let mut lines: Vec<_> = self.moves[..self.lines].iter().map(|it| self.line(it)).collect();
        lines.sort_by_key(|line| Reverse(line.score));
        if self.is_loss_in_doubt() {
            lines[0].score = Score::from_value(-MAX_ESTIMATE);
        }
        self.worker.publish_nodes();
        Report {
            score: lines[0].score,
            lines,
            depth: self.completed_depth as u32,
            nodes: self.worker.task.nodes_so_far(),
        }
    }

    fn line(&self, root_move: &RootMove<P::Move>) -> Line<P::Move> {
        let task = self.worker.task;
        let mut moves = root_move.pv.clone();
        if let Some(oracle) = task.oracle.filter(|_| value::is_proven(root_move.value)) {
            let plies = value::distance(root_move.value) as usize;
            proof::finish_line(task.game.position(), oracle, &mut moves, plies);
        }
        let mut value = root_move.value;
        if task.root_verdict == Some(Verdict::Draw) && value::is_estimate(value) {
            value = value::draw_chances(value);
        }
        Line { score: Score::from_value(value), moves }
    }

    /// The report, with the draws among its even lines proven.
    pub(super) fn final_report(&mut self) -> Report<P::Move> {
        let task = self.worker.task;
        let mut report = self.report();
        let opponent = !task.game.position().side_to_move();
        let has_draw_rules = task.game.draw_rules() != DrawRules::NONE;

        let chances = if task.root_verdict.is_some() { MOST_DRAW_CHANCES } else { DRAW };
        let is_even = |score: Score| score.hundredths().abs() <= chances;
        // The best line speaks for the position, which is drawn only if no other move wins.
        if is_even(report.score) && !task.prover().cannot_lose(opponent, &task.root_moves) {
            return report;
        }
        for line in &mut report.lines {
            if is_even(line.score) && task.prover().is_drawn_by(line.moves[0]) {
                line.score = Score::Draw;
                line.moves = task.prover().drawn_line(line.moves[0], has_draw_rules);
            }
        }
        report.lines.sort_by_key(|line| Reverse(line.score));
        report.score = report.lines[0].score;
        report
    }
}
