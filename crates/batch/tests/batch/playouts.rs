//! Playouts are legal games, and the same everywhere.

use board_batch::{Batch, Batchable, RandomGame};
use board_core::{Checkers, Reason, Side, Ugolki, ugolki::Rules};
use proptest::{collection::vec, prelude::*};

use crate::{batches, moves::Sticks, positions::*};

fn played_by<P: Batchable>(
    batch: &Batch,
    starts: &[P],
    seed: u64,
    plies: u32,
) -> Vec<RandomGame<P>> {
    // The buffer comes with an earlier call's games in it.
    let mut games = Vec::new();
    batch.playouts(&starts[starts.len() / 2..], 0, 1, &mut games);
    batch.playouts(starts, seed, plies, &mut games);
    games
}

/// A longer limit goes on with the same games, so each ply can be checked by itself.
fn assert_legal<P: Batchable>(starts: &[P], plies: u32) {
    let batch = Batch::new();
    let mut before = played_by(&batch, starts, 3, 0);
    assert!(before.iter().map(RandomGame::end).eq(starts));
    for limit in 1..=plies {
        let after = played_by(&batch, starts, 3, limit);
        for (before, after) in before.iter().zip(&after) {
            let position = before.end();
            if before.outcome().is_some() {
                assert_eq!(before, after);
            } else {
                assert_eq!(after.plies(), limit, "{position:?}");
                let mut successors =
                    position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
                assert!(successors.any(|it| it == *after.end()), "{position:?} {after:?}");
            }
        }
        before = after;
    }
    for other in batches() {
        assert_eq!(played_by(&other, starts, 3, plies), before, "{other:?}");
    }
}

#[test]
fn games_from_the_start() {
    assert_legal(&[Checkers::START; 300], 120);
    assert_legal(&[Ugolki::START; 270], 20);
    assert_legal(&[Ugolki::new(Rules::TOURNAMENT); 20], 90);
    assert_legal(&[Sticks(9, Side::Black); 300], 10);
    assert_legal::<Checkers>(&[], 1);
}

#[test]
fn random_games_end_in_copies_and_blockades() {
    let at_the_door = "W:Wa1,b1,a2,f7:Bg6,h7,g8,h8;home=2x2,blockade".parse().unwrap();
    let copying = Ugolki::new("no-copying=1".parse().unwrap());
    for (start, reason) in [(at_the_door, Reason::GoalFilled), (copying, Reason::Copied)] {
        assert_legal(&[start; 200], 4);
        let games = played_by(&Batch::new(), &[start; 200], 3, 4);
        assert!(games.iter().filter_map(RandomGame::outcome).any(|it| it.reason() == reason));
    }
}

#[test]
fn a_seed_gives_other_games_than_the_next() {
    let [one, other] =
        [1, 2].map(|seed| played_by(&Batch::new(), &[Checkers::START; 50], seed, 20));
    assert!(one.iter().all(|game| !other.contains(game)));
}

#[test]
fn the_greatest_limit_is_no_limit() {
    let games = played_by(&Batch::new(), &[Checkers::START; 50], 1, u32::MAX);
    assert!(games.iter().all(|game| game.outcome().is_some() && game.plies() < 2000));
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn set_up_checkers_positions(starts in vec(set_up_checkers(), 0..200)) {
        assert_legal(&starts, 6);
    }

    #[test]
    fn ugolki_under_mixed_rules(starts in vec(prop_oneof![
        ugolki_with_options(3),
        ugolki_with_options(60),
        closing_with_options(),
        near_a_copy(),
        near_a_blockade(),
    ], 0..20)) {
        assert_legal(&starts.iter().flat_map(|&start| [start; 9]).collect::<Vec<_>>(), 6);
    }
}
