//! Limits, refusals and progress.

use std::{collections::HashMap, sync::Mutex};

use board_batch::BatchError;
use perft::{
    Backend, Perft, PerftError, Shard,
    board_core::{Checkers, Position, Ugolki},
};

fn refusal(perft: Perft, depth: u32) -> String {
    perft.count(&Checkers::START, depth).unwrap_err().to_string()
}

#[test]
fn absurd_settings_are_refused_with_their_cause() {
    assert_eq!(refusal(Perft::new(), 129), "depth 129 is too deep: the most is 128");
    for threads in [0, 1025, usize::MAX] {
        assert!(refusal(Perft::new().with_threads(threads), 1).contains("from 1 to 1024"));
    }
    for mib in [1 << 30, usize::MAX] {
        assert!(refusal(Perft::new().with_table_mib(mib), 12).contains("does not fit in memory"));
    }
    for shard in ["0/4", "5/4", "1/0", "1/10001", "3", "a/b", "-1/2", "1/2/3", ""] {
        assert_eq!(shard.parse::<Shard>(), Err(PerftError::BadShard(shard.into())));
    }
    assert_eq!("sve".parse::<Backend>(), Err(BatchError::UnknownBackend("sve".into())));
    assert_eq!("AVX-512".parse(), Ok(Backend::Avx512));
}

#[test]
fn a_tree_that_could_never_be_counted_is_refused_at_once() {
    let lifetime =
        "depth 40 has about 10^27 leaves, which would take a lifetime with no hash table";
    assert_eq!(refusal(Perft::new(), 40), lifetime);
    let hashed = Perft::new().with_table_mib(1);
    assert_eq!(hashed.count(&Checkers::START, 100), Err(PerftError::Overflow(100)));
    assert_eq!(hashed.count(&Ugolki::START, 40), Err(PerftError::Overflow(40)));

    let soon_over: Checkers = "W:W22:B11,18".parse().unwrap();
    assert_eq!(Perft::new().count(&soon_over, 128).unwrap().leaves(), 0);
}

#[test]
fn a_back_end_runs_exactly_where_it_is_available() {
    for backend in [Backend::Scalar, Backend::Avx2, Backend::Avx512] {
        let refusal = Perft::new().with_backend(backend).count(&Checkers::START, 2).err();
        let is_missing = Backend::available().all(|available| available != backend);
        assert_eq!(refusal, is_missing.then_some(BatchError::UnsupportedBackend(backend).into()));
    }
    assert_eq!(
        PerftError::from(BatchError::UnsupportedBackend(Backend::Avx2)).to_string(),
        "this CPU cannot run the avx2 back end, which needs x86-64 with AVX2"
    );
}

#[test]
fn distinct_refuses_what_will_not_fit_and_stays_within_what_it_states() {
    let distinct = |perft: Perft, depth| perft.distinct(&Ugolki::START, depth, |_, _| ());
    let needed = distinct(Perft::new(), 5).unwrap().needed_mib();
    assert!(distinct(Perft::new().with_distinct_mib(2 * needed), 5).is_ok());
    let refusal = distinct(Perft::new().with_distinct_mib(needed / 2), 5).unwrap_err();
    assert!(matches!(refusal, PerftError::DistinctTooLarge { ply: ..=5, .. }), "{refusal}");

    let sharded = Perft::new().with_shard(Shard::new(1, 2).unwrap());
    assert_eq!(distinct(sharded, 2), Err(PerftError::DistinctShard));
}

#[test]
fn a_hopeless_distinct_count_is_refused_long_before_memory_runs_out() {
    let on_progress = |ply, _| assert!(ply <= 10);
    let refusal = Perft::new().with_distinct_mib(8000).distinct(&Checkers::START, 60, on_progress);
    assert!(matches!(refusal, Err(PerftError::DistinctTooLarge { .. })));
}

#[test]
fn progress_rises_one_at_a_time_to_its_total() {
    let reports = Mutex::new(Vec::new());
    let report = |it: perft::Progress| reports.lock().unwrap().push((it.done(), it.total()));
    let count = Perft::new().with_threads(4).count_with_progress(&Checkers::START, 9, report);
    assert_eq!(count.unwrap().leaves(), 3_963_680);
    let expected: Vec<_> = (1..=1469).map(|done| (done, 1469)).collect();
    assert_eq!(reports.into_inner().unwrap(), expected);
}

#[test]
fn a_king_ending_counts_past_64_bits() {
    let (root, depth) = ("B:WK32:BK1".parse::<Checkers>().unwrap(), 60);
    let mut paths = HashMap::from([(root, 1_u128)]);
    for _ in 0..depth {
        for (position, count) in std::mem::take(&mut paths) {
            position.for_each_move(|mv| {
                *paths.entry(position.play_unchecked(mv)).or_default() += count
            });
        }
    }
    let expected: u128 = paths.values().sum();
    assert!(expected > u64::MAX.into());
    for backend in Backend::available() {
        let perft = Perft::new().with_backend(backend).with_threads(2).with_table_mib(16);
        assert_eq!(perft.count(&root, depth).unwrap().leaves(), expected);
    }
}
