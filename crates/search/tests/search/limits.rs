//! Limits, stops, threads and settings.

use std::{num::NonZeroUsize, time::Duration};

use crate::common::{assert_legal, depth, engine, wander};
use search::{
    Clock, Depth, EngineError, Limits, Score, Stop,
    board_core::{Checkers, Game, Notation, Ugolki},
};

#[test]
fn there_is_a_move_however_early_the_search_ends() {
    let game = Game::new(Checkers::START);
    let none = Duration::ZERO;
    for limits in [Limits::nodes(0), Limits::move_time(none), Limits::clock(Clock::new(none))] {
        let report = engine().search(&game, &limits);
        assert_legal(&game, &report);
        assert_eq!((report.depth(), report.nodes()), (0, 0));
    }
    let stop = Stop::new();
    stop.stop();
    assert_legal(&game, &engine().search_with(&game, &Limits::NONE, &stop, |_| {}));
}

#[test]
fn a_finished_game_has_no_move_and_its_result() {
    let game = Checkers::new_game(Some("B:W32:B28"), "").unwrap();
    let report = engine().search(&game, &depth(5));
    assert_eq!((report.best(), report.score()), (None, Score::Loss { plies: 0 }));
}

#[test]
fn a_node_limit_is_exact_on_one_thread() {
    for nodes in [1, 7, 1023, 1024, 5000] {
        let report = engine().search(&Game::new(Ugolki::START), &Limits::nodes(nodes));
        assert_eq!(report.nodes(), nodes);
    }
}

#[test]
fn progress_comes_once_a_depth_and_can_stop_the_search() {
    let (stop, mut depths) = (Stop::new(), Vec::new());
    let report =
        engine().search_with(&Game::new(Checkers::START), &Limits::NONE, &stop, |report| {
            depths.push(report.depth());
            if report.depth() == 6 {
                stop.stop();
            }
        });
    assert_eq!((depths, report.depth()), (vec![1, 2, 3, 4, 5, 6], 6));
}

#[test]
fn several_lines_start_differently_and_come_best_first() {
    let game = Game::new(Checkers::START);
    let report = engine().search(&game, &depth(7).with_lines(NonZeroUsize::MAX));
    assert_legal(&game, &report);
    let firsts: std::collections::HashSet<_> =
        report.lines().iter().map(|it| it.moves()[0]).collect();
    assert_eq!(firsts.len(), 7);
    assert!(report.lines().is_sorted_by(|a, b| a.score() >= b.score()));
}

#[test]
fn a_cleared_engine_searches_as_a_new_one() {
    let (game, mut used) = (wander(Game::new(Checkers::START), 9, 1), engine());
    used.search(&Game::new(Checkers::START), &depth(9));
    used.clear();
    assert_eq!(used.search(&game, &depth(10)), engine().search(&game, &depth(10)));
}

#[test]
fn bad_settings_are_refused_and_change_nothing() {
    let mut engine = engine::<Checkers>();
    assert_eq!(engine.set_threads(0), Err(EngineError::Threads(0)));
    assert_eq!(engine.set_threads(100_000), Err(EngineError::Threads(100_000)));
    assert_eq!(engine.set_table_mib(usize::MAX), Err(EngineError::TableSize(usize::MAX)));
    assert_eq!((engine.threads(), engine.table_mib()), (1, 1));
    for plies in ["0", "121", "-1", "deep"] {
        let refusal = plies.parse::<Depth>().unwrap_err().to_string();
        assert_eq!(refusal, "a search depth is a number of plies from 1 to 120");
    }
}

#[cfg(feature = "rayon")]
#[test]
#[should_panic = "from the callback"]
fn a_panic_in_the_callback_leaves_no_helper_running() {
    let mut engine = engine::<Ugolki>();
    engine.set_threads(2).unwrap();
    let game = Game::new(Ugolki::START);
    engine.search_with(&game, &Limits::NONE, &Stop::new(), |_| panic!("from the callback"));
}
