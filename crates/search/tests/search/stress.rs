//! More threads than cores, on next to no table, stopped at any moment.

use std::{num::NonZeroUsize, thread, time::Duration};

use crate::common::{assert_legal, engine, wander};
use search::{
    Limits, Playable, Stop,
    board_core::{Checkers, Game, Key, Ugolki, ugolki::Rules},
};

/// The searches of each game; `STRESS_ROUNDS` asks for more.
fn rounds() -> u64 {
    std::env::var("STRESS_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap())
}

fn stop_anywhere<P: Playable>(start: P) {
    let mut engine = engine::<P>();
    for round in 0..rounds() {
        let random = |purpose: u64, below: u64| Key::of([round, purpose]).get() % below;
        if round % 100 == 0 {
            engine.set_threads(3 + random(0, 14) as usize).unwrap();
            engine.set_table_mib(random(1, 2) as usize).unwrap();
        }
        let game = wander(Game::new(start), random(2, 120), round);
        let limits = match random(3, 4) {
            0 => Limits::nodes(random(4, 5000)),
            1 => Limits::NONE.with_lines(NonZeroUsize::new(3).unwrap()),
            _ => Limits::NONE,
        };
        let stop = Stop::new();
        let report = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_micros(random(5, 1000)));
                stop.stop();
            });
            engine.search_with(&game, &limits, &stop, |report| assert_legal(&game, report))
        });
        assert_legal(&game, &report);
    }
}

#[test]
fn checkers_always_ends_with_legal_lines() {
    stop_anywhere(Checkers::START);
}

#[test]
fn ugolki_always_ends_with_legal_lines() {
    stop_anywhere(Ugolki::new(Rules::TOURNAMENT));
}
