//! What a search asks of an oracle that has to wait for its answers.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use crate::common::engine;
use search::{
    Limits, Report, Score,
    board_core::{Checkers, Exact, Game, Oracle, Position, Verdict, checkers::Move},
};

/// Has nothing in its cache, and calls every position of at most so many pieces drawn.
struct Disk {
    pieces: usize,
    waits: AtomicU64,
}

impl Oracle<Checkers> for Disk {
    fn probe(&self, position: &Checkers) -> Option<Exact> {
        (position.occupied().len() <= self.pieces).then(|| {
            self.waits.fetch_add(1, Relaxed);
            Exact::new(Verdict::Draw, None)
        })
    }

    fn probe_cached(&self, _: &Checkers) -> Option<Exact> {
        None
    }
}

const TEN_PIECES: &str = "B:W19,21,23,27,30:B3,6,10,12,14";
const NODES: u64 = 100_000;

/// The report, and the number of waits.
fn search(pieces: usize, limits: Limits) -> (Report<Move>, u64) {
    let disk = Arc::new(Disk { pieces, waits: AtomicU64::new(0) });
    let mut engine = engine();
    engine.set_oracle(Some(disk.clone()));
    let report = engine.search(&Game::new(TEN_PIECES.parse().unwrap()), &limits);
    (report, disk.waits.load(Relaxed))
}

/// Limits with a clock that never runs out.
fn timed() -> Limits {
    Limits::nodes(NODES).with_move_time(Duration::from_secs(3600))
}

#[test]
fn on_a_clock_few_nodes_wait() {
    let (_, without_clock) = search(9, Limits::nodes(NODES));
    let (_, waits) = search(9, timed());
    assert!((1..without_clock / 3).contains(&waits), "{waits} against {without_clock}");
}

#[test]
fn a_known_draw_is_proven_with_few_waits() {
    let (report, waits) = search(10, timed());
    assert_eq!(report.score(), Score::Draw);
    assert!(waits < report.nodes() / 20, "{waits} of {}", report.nodes());
}
