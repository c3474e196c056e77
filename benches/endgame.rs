//! Building, opening and probing checkers databases, and solving Ugolki races.

use std::{
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use board_core::{
    Checkers, Oracle, Piece, Position, Role, Side,
    checkers::{self, Square},
    ugolki::{self, Rules},
};
use board_endgame::{Builder, Databases, OnDemand, Racer};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

/// Enough that the probes do not stay in the processor's nearest caches.
const POSITIONS: usize = 1 << 16;
/// Enough that their pages all stay.
const CACHE_MIB: usize = 4096;

fn build(builder: Builder, dir: &Path) {
    builder.plan(dir).unwrap().run(|_| {}).unwrap();
}

/// Scattered positions with so many pieces and no capture due, as a search probes them.
fn quiet_positions(pieces: usize) -> Vec<Checkers> {
    let mut state = 1_u64;
    let mut random = move |below: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % below
    };
    let scatter = || {
        let mut setup = checkers::Setup::empty(Side::BOTH[random(2) as usize]);
        for piece in 0..pieces {
            let role = [Role::Man, Role::King][random(2) as usize];
            let square = Square::new(random(32) as u8 + 1)?;
            setup = setup.with(square, Some(Piece { side: Side::BOTH[piece % 2], role }));
        }
        setup.position().ok()
    };
    let is_wanted = |position: &Checkers| {
        position.occupied().len() == pieces
            && position.capturers(position.side_to_move()).is_empty()
    };
    std::iter::repeat_with(scatter).flatten().filter(is_wanted).take(POSITIONS).collect()
}

fn probes(criterion: &mut Criterion, name: &str, databases: &Databases, pieces: usize) {
    let positions = quiet_positions(pieces);
    let expected = if pieces <= databases.most_pieces() { POSITIONS } else { 0 };
    positions.iter().for_each(|position| _ = databases.probe(position));
    let mut group = criterion.benchmark_group("endgame/probe");
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(POSITIONS as u64)).bench_function(name, |bencher| {
        bencher.iter(|| {
            let answers = positions.iter().filter_map(|at| black_box(databases.probe(at)));
            assert_eq!(answers.count(), expected);
        });
    });
}

fn databases(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("endgame/build");
    group.sampling_mode(SamplingMode::Flat).measurement_time(Duration::from_secs(3));
    group.bench_function("4 pieces", |bencher| {
        bencher.iter(|| build(Builder::new(4), tempfile::tempdir().unwrap().path()));
    });
    group.finish();

    // Ten samples of these would take minutes, so each is timed once.
    for (name, distances) in [("distances", 5), ("verdicts", 0)] {
        let (folder, started) = (tempfile::tempdir().unwrap(), Instant::now());
        build(Builder::new(5).with_distances(distances), folder.path());
        let (built, started) = (started.elapsed(), Instant::now());
        let databases = Databases::open(folder.path()).unwrap();
        println!("5 pieces, {name}: built in {built:.2?}, opened in {:.2?}", started.elapsed());
        probes(criterion, &format!("5 pieces, {name}"), &databases, 5);
    }

    if let Some(dir) = board_endgame::default_dir().filter(|dir| dir.exists()) {
        installed(criterion, &dir);
    }
}

fn installed(criterion: &mut Criterion, dir: &Path) {
    let started = Instant::now();
    let cached = OnDemand::default().with_cache_mib(CACHE_MIB).open(dir).unwrap();
    println!("{} pieces, installed: opened in {:.2?}", cached.most_pieces(), started.elapsed());
    let uncached = OnDemand::default().with_cache_mib(0).open(dir).unwrap();
    for pieces in 6..=cached.most_pieces() {
        probes(criterion, &format!("{pieces} pieces, installed, hits"), &cached, pieces);
        probes(criterion, &format!("{pieces} pieces, installed, misses"), &uncached, pieces);
    }
}

fn races(criterion: &mut Criterion) {
    let setup: ugolki::Setup = "W:Wc1,b2,c2,d3,e4,f5,g6,h6,g8:B".parse().unwrap();
    let men = setup.men(Side::White);
    criterion.bench_function("endgame/race/10 moves", |bencher| {
        bencher.iter(|| {
            let race = Racer::new(Rules::BASIC).shortest(Side::White, black_box(men), |_| {});
            assert_eq!(race.unwrap().len(), 10);
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = databases, races
}
criterion_main!(benches);
