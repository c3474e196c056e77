//! What a search asks of an oracle that has to wait for its answers.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use crate::common::{engine, small_engine};
use search::{
    CheckersEvaluator, Engine, Limits, Report, Score,
    board_core::{Checkers, Exact, Game, Oracle, Position, Side, Verdict, checkers::Move},
};

/// Has nothing in its cache, and gives Black one verdict wherever there are at most so many pieces.
struct Disk {
    pieces: usize,
    for_black: Verdict,
    waits: AtomicU64,
}

impl Oracle<Checkers> for Disk {
    fn probe(&self, position: &Checkers) -> Option<Exact> {
        (position.occupied().len() <= self.pieces).then(|| {
            self.waits.fetch_add(1, Relaxed);
            let is_blacks_turn = position.side_to_move() == Side::Black;
            Exact::new(if is_blacks_turn { self.for_black } else { -self.for_black }, None)
        })
    }

    fn probe_cached(&self, _: &Checkers) -> Option<Exact> {
        None
    }
}

const TEN_PIECES: &str = "B:W19,21,23,27,30:B3,6,10,12,14";
const NODES: u64 = 100_000;

fn engine_with_disk(pieces: usize, for_black: Verdict) -> (Engine<Checkers>, Arc<Disk>) {
    let disk = Arc::new(Disk { pieces, for_black, waits: AtomicU64::new(0) });
    // The counts of waits do not then move with the weights.
    let mut engine = small_engine(CheckersEvaluator::hand_written());
    engine.set_oracle(Some(disk.clone()));
    (engine, disk)
}

/// The report among draws, and the number of waits.
fn search(pieces: usize, limits: Limits) -> (Report<Move>, u64) {
    let (mut engine, disk) = engine_with_disk(pieces, Verdict::Draw);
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

#[test]
fn on_the_way_to_a_known_win_no_wait_hides_a_stop() {
    let (mut engine, disk) = engine_with_disk(10, Verdict::Win);
    let game = Game::new(TEN_PIECES.parse().unwrap());
    engine.prepare(&game, &timed()).stop_when(|| disk.waits.load(Relaxed) >= 2000).run();
    assert!((2000..2010).contains(&disk.waits.load(Relaxed)), "{:?}", disk.waits);
}

#[test]
fn not_even_the_shortest_search_repeats_a_win_away() {
    let folder = tempfile::tempdir().unwrap();
    board_endgame::Builder::new(3).plan(folder.path()).unwrap().run(|_| {}).unwrap();
    let mut engine = engine();
    engine.set_oracle(Some(Arc::new(board_endgame::Databases::open(folder.path()).unwrap())));

    // 5-9 is the quickest win by the databases, and a third repetition.
    let mut game = Game::new("W:WK32:BK1,K9".parse::<Checkers>().unwrap());
    game.play_all("32-28 9-5 28-32 5-9 32-28 9-5 28-32").unwrap();
    for nodes in [0, 1, 10, 10_000] {
        let best = engine.search(&game, &Limits::nodes(nodes)).best().unwrap();
        assert_ne!(best.to_string(), "5-9", "{nodes}");
    }
    // With two plies left, only a capture or a man's move keeps a win.
    let game = Game::resumed("B:WK32:BK1,12".parse::<Checkers>().unwrap(), 78, 1);
    assert_eq!(engine.search(&game, &Limits::nodes(0)).best().unwrap().to_string(), "12-16");
}
