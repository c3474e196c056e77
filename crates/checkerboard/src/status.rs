//! What CheckerBoard is told of a search.

use std::{ffi::c_int, time::Duration};

use board_core::{Verdict, checkers::Move};
use search::{Report, Score};

/// The answers of `getmove`, for the side that moved.
const DRAW: c_int = 0;
const WIN: c_int = 1;
const LOSS: c_int = 2;
pub const UNKNOWN: c_int = 3;

/// A match ends on any answer but [`UNKNOWN`], so only a proof gives one.
pub fn result_code(score: Score) -> c_int {
    match score.proven() {
        Some(Verdict::Win) => WIN,
        Some(Verdict::Draw) => DRAW,
        Some(Verdict::Loss) => LOSS,
        None => UNKNOWN,
    }
}

/// The status bar: the best line, or else each move's score.
pub fn line(report: &Report<Move>, elapsed: Duration) -> String {
    let moves: Vec<String> = match report.lines() {
        [best] => best.moves().iter().map(Move::to_string).collect(),
        lines => lines.iter().map(|line| format!("{} {}", line.moves()[0], line.score())).collect(),
    };
    let seconds = elapsed.as_secs_f64();
    let speed = report.nodes() as f64 / seconds.max(1e-6) / 1e3;
    let (score, depth) = (report.score(), report.depth());
    format!("value {score}, depth {depth}, {seconds:.1}s, {speed:.0} kN/s, {}", moves.join(" "))
}
