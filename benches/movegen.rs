//! Move generation through the public API, in positions a second, with no run-time CPU dispatch.

use std::{hint::black_box, time::Duration};

use board_core::{Checkers, Notation, Ugolki};
use criterion::{Criterion, Throughput};

/// Times each way to get the moves of all positions at `ply`, which must have `moves` in all.
fn bench<P: Notation>(criterion: &mut Criterion, start: P, ply: u32, moves: usize) {
    let successors =
        |it: &P| it.legal_moves().iter().map(|&mv| it.play_unchecked(mv)).collect::<Vec<_>>();
    let positions = (0..ply).fold(vec![start], |ply, _| ply.iter().flat_map(successors).collect());

    let mut group = criterion.benchmark_group(format!("movegen/{}", P::NAME));
    group.throughput(Throughput::Elements(positions.len() as u64));
    let mut time = |name: &str, count: fn(&P) -> usize| {
        let all = || assert_eq!(black_box(&positions).iter().map(count).sum::<usize>(), moves);
        group.bench_function(name, |bencher| bencher.iter(all));
    };
    time("count_moves", P::count_moves);
    time("legal_moves", |position| black_box(&position.legal_moves()).len());
    time("play_each_move", |position| {
        let mut played = 0;
        position.for_each_move(|mv| {
            black_box(position.play_unchecked(mv));
            played += 1;
        });
        played
    });
}

fn main() {
    let criterion = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(200));
    let mut criterion =
        criterion.measurement_time(Duration::from_millis(700)).configure_from_args();
    bench(&mut criterion, Checkers::START, 6, 179_740);
    bench(&mut criterion, Ugolki::START, 4, 1_135_552);
    criterion.final_summary();
}
