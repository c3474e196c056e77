//! Every way to get at the moves gives those of `for_each_move`, which the naive generators check.

use std::collections::HashMap;

use board_core::{Action, Board, Checkers, Key, MoveList, Outcome, Position, Rng, Side, Ugolki};
use proptest::prelude::*;

use crate::strategies::{checkers, seeded, ugolki};

fn walked<P: Position>(position: &P) -> Vec<P::Move> {
    let mut moves = Vec::new();
    position.for_each_move(|mv| moves.push(mv));
    moves
}

fn assert_lists_agree<P: Position>(position: &P, reused: &mut MoveList<P::Move>) {
    let moves = walked(position);
    position.legal_moves_into(reused);
    assert_eq!(**reused, *moves, "{position:?}");
    assert_eq!(position.legal_moves(), *reused, "{position:?}");
    assert!(position.legal_moves().into_iter().eq(moves.iter().copied()), "{position:?}");
    assert_eq!(position.count_moves(), moves.len(), "{position:?}");
    for index in (0..moves.len() + 2).chain([200, usize::MAX]) {
        assert_eq!(position.nth_move(index), moves.get(index).copied(), "{position:?} {index}");
    }
}

fn assert_only_these_are_legal<P: Board>(position: &P) {
    let moves = walked(position);
    for mv in (0..P::ACTIONS).filter_map(|index| P::action_move(Action::new(index))) {
        assert_eq!(position.is_legal(mv), moves.contains(&mv), "{position:?} {mv}");
    }
}

/// Pearson's statistic, less its expected value, and its variance if the draws are fair.
fn unfairness<P: Position<Move: std::hash::Hash>>(position: &P, draws: u32) -> (f64, f64) {
    let moves = walked(position);
    let mut rng = Rng::new(position.key().get());
    if moves.is_empty() {
        assert_eq!(position.random_move(&mut rng), None);
        return (0.0, 0.0);
    }
    let mut drawn: HashMap<P::Move, f64> = moves.iter().map(|&mv| (mv, 0.0)).collect();
    for _ in 0..draws as usize * moves.len() {
        let mv = position.random_move(&mut rng).unwrap();
        *drawn.get_mut(&mv).unwrap_or_else(|| panic!("{position:?} {mv:?}")) += 1.0;
    }
    let expected = f64::from(draws);
    let statistic: f64 = drawn.values().map(|count| (count - expected).powi(2) / expected).sum();
    let freedom = moves.len() as f64 - 1.0;
    (statistic - freedom, 2.0 * freedom)
}

fn assert_fair<P: Position<Move: std::hash::Hash>>(position: &P) {
    let (excess, variance) = unfairness(position, 60);
    assert!(excess <= 20.0 + 6.0 * variance.sqrt(), "{position:?}");
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn in_checkers(position in checkers()) {
        assert_lists_agree(&position, &mut Checkers::START.legal_moves());
        assert_only_these_are_legal(&position);
        assert_fair(&position);
    }

    #[test]
    fn in_ugolki(position in ugolki()) {
        assert_lists_agree(&position, &mut Ugolki::START.legal_moves());
        assert_only_these_are_legal(&position);
        assert_fair(&position);
    }
}

/// Returns the number of plies. A bias too slight to show in one position shows in their sum.
fn assert_games_agree<P: Position<Move: std::hash::Hash>>(start: P, games: u64) -> usize {
    let mut reused = MoveList::new();
    let (mut excess, mut variance, mut plies) = (0.0, 0.0, 0);
    for seed in 0..games {
        let mut before = start;
        for (mv, after) in start.playout(&mut Rng::new(seed)).take(150) {
            assert_lists_agree(&before, &mut reused);
            assert_eq!(before.play(mv), Ok(after));
            if plies % 40 == 0 {
                let here = unfairness(&before, 1000);
                excess += here.0;
                variance += here.1;
            }
            before = after;
            plies += 1;
        }
    }
    assert!(excess.abs() < 4.0 * f64::sqrt(variance), "{excess} {variance}");
    plies
}

#[test]
fn playouts_are_fair_and_legal_games() {
    assert!(assert_games_agree(Checkers::START, 200) > 200 * 50);
    assert_eq!(assert_games_agree(Ugolki::START, 16), 16 * 150);
    assert_eq!(assert_games_agree(Ugolki::new("diagonal,limit=20".parse().unwrap()), 8), 8 * 40);
}

#[test]
fn a_random_move_is_never_one_that_must_leave_bars() {
    let fen = "W:Wc3,e6,g6,h6,f7,g7,h7,g8,h8:Ba4,b4,c4,d4,a5,b5,c5,a6,b6:F30";
    let setup: board_core::ugolki::Setup = fen.parse().unwrap();
    let [free, held] = ["limit=30", "limit=30,must-leave"]
        .map(|rules| setup.position(rules.parse().unwrap()).unwrap());
    assert!(held.count_moves() < free.count_moves());
    assert_fair(&held);
}

#[test]
fn a_seed_gives_one_game() {
    let game = |seed| Checkers::START.playout(&mut Rng::new(seed)).collect::<Vec<_>>();
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
    assert!(game(1).last().unwrap().1.outcome().is_some());
}

#[test]
fn another_game_gets_them_all_and_a_spilled_list_is_refilled() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Heap(usize);

    impl Position for Heap {
        type Move = usize;

        fn side_to_move(&self) -> Side {
            Side::White
        }
        fn for_each_move(&self, visit: impl FnMut(usize)) {
            (0..self.0).for_each(visit);
        }
        fn play_unchecked(&self, left: usize) -> Heap {
            Heap(left)
        }
        fn outcome(&self) -> Option<Outcome> {
            None
        }
        fn key(&self) -> Key {
            Key::of([self.0 as u64])
        }
    }

    let mut reused = MoveList::new();
    for size in [3, 700, 0, 305, 304] {
        assert_lists_agree(&Heap(size), &mut reused);
    }
    assert_fair(&Heap(20));
    assert_eq!(Heap(700).playout(&mut Rng::new(0)).last(), Some((0, Heap(0))));
}
