//! Search speed in nodes a second, with each evaluation and on one and two threads.

use std::time::{Duration, Instant};

use board_core::{Checkers, Game, Position, Rng, Ugolki, ugolki::Rules};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use search::{CheckersEvaluator, Engine, Evaluator, Limits, Playable, UgolkiEvaluator};

const NODES: u64 = 500_000;

fn measure<P: Position>(criterion: &mut Criterion, name: &str, start: P, judge: impl Evaluator<P>) {
    let mut group = criterion.benchmark_group(format!("search/{name}"));
    group.throughput(Throughput::Elements(NODES)).sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    let (game, mut engine) = (Game::new(start), Engine::new(judge));
    for threads in [1, 2] {
        engine.set_threads(threads).expect("two threads can be started");
        let mut timed_search = || {
            engine.clear();
            let started = Instant::now();
            let report = engine.search(&game, &Limits::nodes(NODES));
            let elapsed = started.elapsed();
            assert!(report.best().is_some_and(|mv| start.is_legal(mv)));
            assert!((NODES..NODES + NODES / 100).contains(&report.nodes()));
            elapsed
        };
        group.bench_function(format!("threads={threads}"), |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| timed_search()).sum());
        });
    }
    group.finish();
}

/// Positions a second, over whole random games. Python's `Engine.evaluate` is compared with this.
fn evaluate<P: Playable>(criterion: &mut Criterion, start: P) {
    let (mut rng, mut positions) = (Rng::new(1), Vec::new());
    while positions.len() < 10_000 {
        let game = start.playout(&mut rng).take(200).map(|(_, position)| position);
        positions.extend(game.filter(|position| position.outcome().is_none()));
    }
    let (mut group, mut judge) = (criterion.benchmark_group("evaluate"), P::Evaluator::default());
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    group.bench_function(P::NAME, |bencher| {
        bencher.iter(|| positions.iter().map(|it| i64::from(judge.evaluate(it))).sum::<i64>());
    });
}

fn search(criterion: &mut Criterion) {
    evaluate(criterion, Checkers::START);
    evaluate(criterion, Ugolki::START);
    let (checkers, ugolki) = (Checkers::START, Ugolki::new(Rules::TOURNAMENT));
    measure(criterion, "checkers/trained", checkers, CheckersEvaluator::default());
    measure(criterion, "checkers/hand-written", checkers, CheckersEvaluator::hand_written());
    measure(criterion, "ugolki/trained", ugolki, UgolkiEvaluator::default());
    measure(criterion, "ugolki/hand-written", ugolki, UgolkiEvaluator::hand_written());
}

criterion_group!(benches, search);
criterion_main!(benches);
