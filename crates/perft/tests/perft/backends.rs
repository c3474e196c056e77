//! Every back end, with and without threads, table and shards, against a plain recursion.

use std::collections::HashSet;

use perft::{
    Backend, Perft, Shard,
    board_core::{
        Checkers, Position, Ugolki,
        ugolki::{Home, Rules},
    },
};
use proptest::prelude::*;

use crate::positions::*;

/// It makes every leaf, so it does not even share `count_moves` with the back ends.
fn plain<P: Position>(position: &P, depth: u32) -> u128 {
    let below = |mv| plain(&position.play_unchecked(mv), depth - 1);
    if depth == 0 { 1 } else { position.legal_moves().iter().copied().map(below).sum() }
}

fn scalar<P: Position>(position: &P, depth: u32) -> perft::Count<P> {
    Perft::new().with_backend(Backend::Scalar).count(position, depth).unwrap()
}

/// Checks each depth up to `deepest`, the first few against `plain`.
fn assert_all_agree<P: Position>(position: &P, plain_depth: u32, deepest: u32) {
    for depth in 0..=deepest {
        let expected = scalar(position, depth);
        if depth <= plain_depth {
            assert_eq!(expected.leaves(), plain(position, depth), "{position:?} {depth}");
        }
        for backend in Backend::available().skip(1) {
            let count = Perft::new().with_backend(backend).count(position, depth).unwrap();
            assert_eq!(count.divide(), expected.divide(), "{backend} {position:?} {depth}");
        }
    }
}

fn assert_table_changes_nothing<P: Position>(position: &P, depth: u32) {
    let expected = Perft::new().count(position, depth).unwrap();
    for backend in Backend::available() {
        let perft = Perft::new().with_backend(backend).with_threads(3).with_table_mib(1);
        assert_eq!(perft.count(position, depth).unwrap().divide(), expected.divide(), "{backend}");
    }
}

fn successors<P: Position>(position: &P) -> HashSet<P> {
    position.legal_moves().iter().map(|&mv| position.play_unchecked(mv)).collect()
}

fn plain_merged<P: Position>(position: &P, depth: u32) -> u128 {
    let below = |next: &P| plain_merged(next, depth - 1);
    if depth == 0 { 1 } else { successors(position).iter().map(below).sum() }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn checkers_kernels(position in prop_oneof![played(Checkers::START, 120), set_up_checkers()]) {
        assert_all_agree(&position, 3, 5);
    }

    #[test]
    fn ugolki_kernels(position in prop_oneof![
        played(Ugolki::START, 60),
        set_up_ugolki(Rules::BASIC, 3),
        set_up_ugolki(Rules::BASIC, 60),
    ]) {
        assert_all_agree(&position, 2, 3);
    }

    #[test]
    fn ugolki_kernels_with_options(position in prop_oneof![
        ugolki_with_options(3),
        ugolki_with_options(60),
        closing_with_options(),
    ]) {
        assert_all_agree(&position, 1, 3);
    }

    #[test]
    fn ugolki_kernels_near_copies_and_blockades(position in prop_oneof![near_a_copy(), near_a_blockade()]) {
        assert_all_agree(&position, 2, 4);
    }

    #[test]
    fn merging_counts_each_successor_once(position in set_up_checkers()) {
        let count = Perft::new().with_merge(true).count(&position, 3)?;
        prop_assert_eq!(count.leaves(), plain_merged(&position, 3));
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn ugolki_kernels_where_games_end(position in prop_oneof![closing_ugolki(), closing_with_options()]) {
        assert_all_agree(&position, 3, 5);
    }

    #[test]
    fn checkers_table(position in prop_oneof![played(Checkers::START, 120), set_up_checkers()]) {
        assert_table_changes_nothing(&position, 8);
    }

    #[test]
    fn ugolki_table(position in prop_oneof![closing_ugolki(), ugolki_with_options(3)]) {
        assert_table_changes_nothing(&position, 4);
    }

    #[test]
    fn ugolki_table_near_copies_and_blockades(position in prop_oneof![near_a_copy(), near_a_blockade()]) {
        assert_table_changes_nothing(&position, 4);
    }

    #[test]
    fn shards_sum_to_the_whole(position in played(Checkers::START, 60), depth in 0..9_u32, parts in 1..12_u32) {
        let mut leaves = 0;
        for part in 1..=parts {
            // Each part may be counted on another machine, with other settings.
            let backends: Vec<_> = Backend::available().collect();
            let perft = Perft::new().with_backend(backends[part as usize % backends.len()]);
            let perft = perft.with_threads(1 + part as usize % 2).with_shard(Shard::new(part, parts)?);
            leaves += perft.count(&position, depth)?.leaves();
        }
        prop_assert_eq!(leaves, scalar(&position, depth).leaves());
    }

    #[test]
    fn distinct_positions_are_those_of_a_plain_search(position in set_up_checkers()) {
        let plies = std::iter::successors(Some(HashSet::from([position])), |ply| {
            Some(ply.iter().flat_map(successors).collect())
        });
        let expected: Vec<u64> = plies.take(5).map(|ply| ply.len() as u64).collect();
        let distinct = Perft::new().with_threads(2).distinct(&position, 4, |_, _| ())?;
        prop_assert_eq!(distinct.by_ply(), expected);
    }
}

#[test]
fn a_mirror_image_shares_an_entry_only_where_the_homes_are_symmetric() {
    for home in Home::ALL {
        let rules = Rules::BASIC.with_home(*home);
        assert_table_changes_nothing(&Ugolki::new(rules), 5);
    }
}

#[test]
fn the_ugolki_kernel_takes_no_copying_and_blockade() {
    let start = Ugolki::new(Rules::TOURNAMENT.with_blockade(true)).at_move(10);
    for backend in Backend::available().skip(1) {
        let leaves = board_batch::leaves::ugolki(backend).unwrap().count(&start, 3);
        assert_eq!(leaves.map(u128::from), Some(plain(&start, 3)), "{backend}");
    }
}

#[test]
fn a_count_names_the_back_end_that_made_it() {
    let with_options = Ugolki::new(Rules::TOURNAMENT.with_diagonal(true).with_blockade(true));
    for backend in Backend::available() {
        let perft = Perft::new().with_backend(backend);
        assert_eq!(perft.count(&Checkers::START, 3).unwrap().backend(), backend);
        assert_eq!(perft.count(&Ugolki::START, 3).unwrap().backend(), backend);
        assert_eq!(perft.count(&with_options, 3).unwrap().backend(), backend);
        let merged = perft.with_merge(true).count(&Checkers::START, 3).unwrap();
        assert_eq!(merged.backend(), Backend::Scalar);
    }
    let best = Backend::available().last();
    assert_eq!(best == Some(Backend::Neon), cfg!(target_arch = "aarch64"));
    assert_eq!(Some(Perft::new().count(&Checkers::START, 3).unwrap().backend()), best);
}

/// The smallest table keeps few plies, and makes the last in many passes.
#[test]
fn merging_ply_by_ply_gives_the_same_divide_in_any_memory() {
    let fens = ["B:W21-32:B1-12", "W:WK10,18,23,27,30:BK19,1,6,7,12", "B:W22:B11,18"];
    for (fen, depth) in fens.into_iter().zip([13, 14, 20]) {
        let position: Checkers = fen.parse().unwrap();
        let count = |perft: Perft| perft.count(&position, depth).unwrap();
        let small = count(Perft::new().with_table_mib(1));
        assert_eq!(count(Perft::new().with_table_mib(256).with_threads(3)), small, "{fen}");
        if position == Checkers::START {
            assert_eq!(small.leaves(), 1_766_623_630);
        }
    }
}

#[test]
fn merging_ply_by_ply_agrees_with_a_walk_on_every_back_end() {
    let position: Checkers = "W:WK10,23,27:BK19,6,7".parse().unwrap();
    let walked = Perft::new().count(&position, 14).unwrap();
    for backend in Backend::available() {
        let perft = Perft::new().with_backend(backend).with_table_mib(8).with_threads(2);
        assert_eq!(perft.count(&position, 14).unwrap().divide(), walked.divide(), "{backend}");
    }
}
