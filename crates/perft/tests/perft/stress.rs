//! More threads than cores, on a tiny table, stopped at any moment.

use std::{thread, time::Duration};

use perft::{
    Backend, Perft, PerftError, Stop,
    board_core::{Checkers, Key, Position, Ugolki},
};

/// The counts of each game; `STRESS_ROUNDS` asks for more.
fn rounds() -> u64 {
    std::env::var("STRESS_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap())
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

/// Stops a count when `part` of its subtrees are done, which is sure to be before its end.
fn stopped_at_part<P: Position>(
    part: usize,
    perft: Perft,
    start: &P,
    depth: u32,
) -> Result<u128, PerftError> {
    let stop = Stop::new();
    let count = perft.with_stop(stop.clone()).count_with_progress(start, depth, |progress| {
        if progress.done() == part.clamp(1, progress.total() - 1) {
            stop.stop();
        }
    });
    count.map(|count| count.leaves())
}

/// `known` has the counts from depth 1. However slow the machine, a quarter of the counts finish
/// and a quarter are stopped; the others race against a timer.
fn stop_anywhere<P: Position>(start: P, known: &[u128]) {
    let backends: Vec<_> = Backend::available().collect();
    let mut finished = 0;
    let mut stopped = 0;
    for round in 0..rounds() {
        let random = |purpose: u64, below: usize| Key::of([round, purpose]).get() as usize % below;
        let perft = Perft::new().with_threads(3 + random(0, 14)).with_table_mib(random(1, 2));
        let perft = perft.with_backend(backends[random(2, backends.len())]);
        let depth = known.len() - random(3, 4);
        let count = |perft: Perft| perft.count(&start, depth as u32).map(|count| count.leaves());
        let expected = Ok(known[depth - 1]);
        let found = match round % 4 {
            0 => {
                let found = count(perft);
                assert_eq!(found, expected, "round {round} had no stop");
                found
            }
            1 => stopped_at_part(random(4, 7), perft, &start, depth as u32),
            _ => stopped_after(Duration::from_micros(random(4, 2000) as u64), perft, count),
        };
        if found == Err(PerftError::Stopped) {
            stopped += 1;
        } else {
            assert_eq!(found, expected, "round {round}");
            finished += 1;
        }
    }
    let least = rounds() / 4;
    assert!(finished >= least && stopped >= least, "{finished} finished, {stopped} stopped");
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
