//! More threads than cores, on a tiny table, stopped at any moment.

use std::{thread, time::Duration};

use perft::{
    Backend, Perft, PerftError, Stop,
    board_core::{Checkers, Key, Position, Ugolki},
};

/// The counts of each game; `STRESS_ROUNDS` asks for more.
fn rounds() -> u64 {
    std::env::var("STRESS_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap())
}

fn stopped_after<R>(delay: Duration, perft: Perft, work: impl FnOnce(Perft) -> R) -> R {
    let stop = Stop::new();
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(delay);
            stop.stop();
        });
        work(perft.with_stop(stop.clone()))
    })
}

/// `known` has the counts from depth 1.
fn stop_anywhere<P: Position>(start: P, known: &[u128]) {
    let backends: Vec<_> = Backend::available().collect();
    for round in 0..rounds() {
        let random = |purpose: u64, below: usize| Key::of([round, purpose]).get() as usize % below;
        let perft = Perft::new().with_threads(3 + random(0, 14)).with_table_mib(random(1, 2));
        let perft = perft.with_backend(backends[random(2, backends.len())]);
        let depth = known.len() - random(3, 4);
        let count = |perft: Perft| perft.count(&start, depth as u32).map(|count| count.leaves());
        let expected = Ok(known[depth - 1]);
        if round % 20 == 0 {
            assert_eq!(count(perft), expected, "round {round}");
        } else {
            let found = stopped_after(Duration::from_micros(random(4, 2000) as u64), perft, count);
            assert!(found == expected || found == Err(PerftError::Stopped), "{round}: {found:?}");
        }
    }
}

#[test]
fn a_checkers_count_is_right_or_stopped() {
    stop_anywhere(Checkers::START, &[7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931]);
}

#[test]
fn an_ugolki_count_is_right_or_stopped() {
    stop_anywhere(Ugolki::START, &[12, 144, 2784, 53_824, 1_135_552]);
}

#[test]
fn a_stop_ends_work_that_would_take_days() {
    let delay = Duration::from_millis(20);
    for perft in [Perft::new(), Perft::new().with_threads(4).with_table_mib(1)] {
        let checkers = stopped_after(delay, perft.clone(), |it| it.count(&Checkers::START, 26));
        assert_eq!(checkers, Err(PerftError::Stopped));
        let ugolki = stopped_after(delay, perft.clone(), |it| it.count(&Ugolki::START, 13));
        assert_eq!(ugolki, Err(PerftError::Stopped));
    }
    let stop = Stop::new();
    let perft = Perft::new().with_stop(stop.clone());
    let distinct = perft.distinct(&Checkers::START, 12, |ply, _| {
        assert_eq!(ply, 1);
        stop.stop();
    });
    assert_eq!(distinct, Err(PerftError::Stopped));
}
