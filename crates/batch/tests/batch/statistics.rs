//! A playout's moves are uniform among the legal ones.

use std::collections::HashMap;

use board_batch::{Batch, Batchable};
use board_core::{Checkers, Notation, Ugolki};
use proptest::prelude::*;

use crate::positions::*;

/// Compares where the games are after `plies` with the exact chances, by Pearson's test.
fn assert_uniform<P: Batchable>(start: P, plies: u32, games: usize) {
    let mut expected = HashMap::from([(start, games as f64)]);
    for _ in 0..plies {
        for (position, share) in std::mem::take(&mut expected) {
            let moves = position.legal_moves();
            if moves.is_empty() {
                *expected.entry(position).or_default() += share;
            }
            for &mv in &moves {
                *expected.entry(position.play_unchecked(mv)).or_default() +=
                    share / moves.len() as f64;
            }
        }
    }
    let (mut played, mut found) = (Vec::new(), HashMap::<P, f64>::new());
    Batch::new().playouts(&vec![start; games], 11, plies, &mut played);
    played.iter().for_each(|game| *found.entry(*game.end()).or_default() += 1.0);
    assert!(found.keys().all(|end| expected.contains_key(end)), "{start:?}");

    let term = |(end, share): (&P, &f64)| (found.get(end).unwrap_or(&0.0) - share).powi(2) / share;
    let (chi_squared, freedom) =
        (expected.iter().map(term).sum::<f64>(), expected.len() as f64 - 1.0);
    assert!(
        chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt() + 12.0,
        "{start:?}: {chi_squared} for {freedom}"
    );
}

#[test]
fn a_chain_that_forks_is_as_many_moves_as_it_has_ends() {
    let fens = [
        // One capture beside three that share their first jump.
        "B:W6,14,15,23,24,16:B2,12",
        // One first jump, and then a fork inside a fork.
        "B:W6,14,15,22,23:B1",
        // A king's ring, both ways round, beside a single jump.
        "B:W14,15,22,23,8:BK10,4",
    ];
    for fen in fens {
        let start: Checkers = fen.parse().unwrap();
        assert_uniform(start, 1, 30_000);
    }
}

#[test]
fn one_move_says_nothing_of_the_next() {
    assert_uniform(Checkers::START, 4, 200_000);
    assert_uniform(Ugolki::START, 2, 50_000);
    assert_uniform(*Ugolki::new_game(None, "home=4x4,diagonal").unwrap().start(), 1, 20_000);
}

#[test]
fn random_checkers_lasts_as_long_as_by_single_moves() {
    let mut games = Vec::new();
    Batch::new().playouts(&vec![Checkers::START; 40_000], 1, 200, &mut games);
    let mean = games.iter().map(|game| f64::from(game.plies())).sum::<f64>() / games.len() as f64;
    assert!((70.0..71.2).contains(&mean), "{mean}");
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn set_up_checkers_positions(start in set_up_checkers()) {
        assert_uniform(start, 1, 4000);
    }

    #[test]
    fn ugolki_with_any_options(start in prop_oneof![ugolki_with_options(60), closing_with_options()]) {
        assert_uniform(start, 1, 4000);
    }
}
