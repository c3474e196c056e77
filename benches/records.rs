//! Replaying and writing an archive of checkers games.
//!
//! The archive is made of random games, as many as the Open Checker Archive has and no shorter.
//! Where `BOARD_CORPUS` names a folder that holds the real one, that is replayed as well.

use std::{env, fs, path::Path, time::Duration};

use board_core::{Checkers, Game, Key, Position};
use board_pdn::{AnyRecord, Reader, Record};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

const GAMES: u64 = 22_621;
const PLIES: usize = 1_158_096;

fn random_record(seed: u64) -> Record<Checkers> {
    let mut game = Game::new(Checkers::START);
    while game.moves().len() < 60 && game.position().outcome().is_none() {
        let moves = game.position().legal_moves();
        let choice = Key::of([seed, game.moves().len() as u64]).get() as usize % moves.len();
        game.play(moves[choice]).unwrap();
    }
    let tags =
        [("Event", "Match"), ("Date", "1900-??-??"), ("Black", "First"), ("White", "Second")];
    tags.iter()
        .fold(Record::new(&game), |record, (name, value)| record.with_tag(name, value).unwrap())
}

fn written(records: &[Record<Checkers>]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn replayed_plies(archive: &[u8]) -> usize {
    let plies = |record: AnyRecord| match record {
        AnyRecord::Checkers(record) => record.moves().count(),
        AnyRecord::Ugolki(record) => record.moves().count(),
    };
    Reader::new(archive).map(|entry| plies(entry.unwrap().into_record())).sum()
}

fn records(criterion: &mut Criterion) {
    let records: Vec<_> = (0..GAMES).map(random_record).collect();
    let plies: usize = records.iter().map(|record| record.moves().count()).sum();
    let archive = written(&records);
    assert!(plies >= PLIES, "{plies} plies are fewer than the real archive has");

    let mut group = criterion.benchmark_group("records");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(5));
    group.throughput(Throughput::Elements(GAMES));
    group.bench_function("replay", |bencher| {
        bencher.iter(|| assert_eq!(replayed_plies(archive.as_bytes()), plies));
    });
    group.bench_function("write", |bencher| {
        bencher.iter(|| assert_eq!(written(&records).len(), archive.len()));
    });
    if let Some(folder) = env::var_os("BOARD_CORPUS") {
        let archive = fs::read(Path::new(&folder).join("OCA_2.0.pdn")).unwrap();
        group.bench_function("replay the real archive", |bencher| {
            bencher.iter(|| assert_eq!(replayed_plies(&archive), PLIES));
        });
    }
    group.finish();
}

criterion_group!(benches, records);
criterion_main!(benches);
