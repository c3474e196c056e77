//! Search speed in nodes a second, with each evaluation and on one and two threads.

use std::time::{Duration, Instant};

use board_core::{Checkers, Game, Position, Ugolki, ugolki::Rules};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use search::{CheckersEvaluator, Engine, Evaluator, Limits, UgolkiEvaluator};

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

fn search(criterion: &mut Criterion) {
    let (checkers, ugolki) = (Checkers::START, Ugolki::new(Rules::TOURNAMENT));
    measure(criterion, "checkers/trained", checkers, CheckersEvaluator::default());
    measure(criterion, "checkers/hand-written", checkers, CheckersEvaluator::hand_written());
    measure(criterion, "ugolki/trained", ugolki, UgolkiEvaluator::default());
    measure(criterion, "ugolki/hand-written", ugolki, UgolkiEvaluator::hand_written());
}

criterion_group!(benches, search);
criterion_main!(benches);
