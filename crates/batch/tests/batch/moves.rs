//! Counts and successors.

use board_batch::{Batch, BatchError, Batchable, Successors};
use board_core::{Checkers, Key, Outcome, Position, Reason, Rng, Side, Ugolki, ugolki::Rules};
use proptest::{collection::vec, prelude::*};

use crate::{batches, positions::*};

fn assert_as_singly<P: Batchable>(parents: &[P]) {
    // The buffers come with an earlier call's results in them.
    let (mut counts, mut successors) = (vec![7; 5], Successors::new());
    Batch::new().successors(&parents[parents.len() / 2..], &mut successors);
    let mut first_order = None;
    for batch in batches() {
        batch.count_moves(parents, &mut counts);
        batch.successors(parents, &mut successors);
        assert_eq!(counts.len(), parents.len());
        assert_eq!(successors.len(), counts.iter().sum::<u32>() as usize);
        for (index, parent) in parents.iter().enumerate() {
            let (legal, moves) = (parent.legal_moves(), &successors.moves()[successors.of(index)]);
            assert_eq!(
                (counts[index] as usize, moves.len()),
                (legal.len(), legal.len()),
                "{parent:?}"
            );
            assert!(legal.iter().all(|mv| moves.contains(mv)), "{parent:?} {moves:?} {batch:?}");
        }
        for (parent, mv, position) in successors.iter() {
            assert_eq!(*position, parents[parent].play_unchecked(mv), "{batch:?}");
        }
        assert_eq!(
            *first_order.get_or_insert_with(|| successors.moves().to_vec()),
            successors.moves()
        );
    }
}

fn from_games<P: Position>(start: P, count: usize) -> Vec<P> {
    let (mut rng, mut positions) = (Rng::new(5), vec![start]);
    while positions.len() < count {
        positions.extend(start.playout(&mut rng).take(200).map(|(_, position)| position));
    }
    positions
}

#[test]
fn positions_from_whole_games() {
    assert_as_singly(&from_games(Checkers::START, 70_000));
    assert_as_singly(&from_games(Ugolki::START, 4200));
    assert_as_singly(&from_games(Ugolki::new(Rules::TOURNAMENT), 500));
    assert_as_singly(&from_games(Ugolki::new("home=4x4,diagonal".parse().unwrap()), 500));
}

#[test]
fn slices_of_every_short_length() {
    let (checkers, ugolki) = (from_games(Checkers::START, 70), from_games(Ugolki::START, 70));
    for len in 0..70 {
        assert_as_singly(&checkers[..len]);
        assert_as_singly(&ugolki[..len]);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn set_up_checkers_positions(parents in vec(prop_oneof![set_up_checkers(), played(Checkers::START, 9)], 0..150)) {
        assert_as_singly(&parents);
    }

    #[test]
    fn ugolki_under_mixed_rules(parents in vec(prop_oneof![
        ugolki_with_options(3),
        ugolki_with_options(60),
        closing_with_options(),
        closing_ugolki(),
        near_a_copy(),
        near_a_blockade(),
    ], 0..40)) {
        assert_as_singly(&parents);
        let with_successors = parents.iter().flat_map(|parent| {
            parent.legal_moves().into_iter().take(9).map(|mv| parent.play_unchecked(mv))
        });
        assert_as_singly(&with_successors.collect::<Vec<_>>());
    }
}

/// Take one or two sticks; whoever cannot move has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sticks(pub u8, pub Side);

impl Batchable for Sticks {}

impl Position for Sticks {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        self.1
    }
    fn for_each_move(&self, visit: impl FnMut(u8)) {
        (1..=self.0.min(2)).for_each(visit);
    }
    fn play_unchecked(&self, taken: u8) -> Self {
        Sticks(self.0 - taken, !self.1)
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::win(!self.1, Reason::NoMoves))
    }
    fn key(&self) -> Key {
        Key::of([self.0.into(), self.1 as u64])
    }
}

#[test]
fn a_game_of_ones_own() {
    assert_as_singly(
        &(0..5000).map(|index| Sticks((index % 5) as u8, Side::White)).collect::<Vec<_>>(),
    );
}

#[test]
fn a_bad_number_of_threads_is_refused() {
    for threads in [0, 1025] {
        assert_eq!(
            Batch::new().with_threads(threads).err(),
            Some(BatchError::ThreadCount(threads))
        );
    }
}
