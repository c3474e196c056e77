//! With its pruning off, the search equals plain negamax.

use std::num::NonZeroUsize;

use crate::common::{depth, small_engine, wander};
use proptest::{prelude::*, test_runner::RngSeed};
use search::{
    CheckersEvaluator, Evaluator, Selectivity, Tension, UgolkiEvaluator,
    board_core::{Checkers, Game, Notation, Position, Ugolki},
};

const WIN: i32 = 30_000;

fn negamax<P: Position>(
    game: &mut Game<P>,
    judge: &mut impl Evaluator<P>,
    depth: i32,
    ply: i32,
) -> i32 {
    let position = *game.position();
    match game.outcome().map(|outcome| outcome.winner()) {
        Some(None) => 0,
        Some(Some(winner)) if winner == position.side_to_move() => WIN - ply,
        Some(Some(_)) => ply - WIN,
        None if depth <= 0 && judge.tension(&position) != Tension::Forced => {
            judge.evaluate(&position)
        }
        None => move_values(game, judge, depth, ply).into_iter().map(|(_, it)| it).max().unwrap(),
    }
}

fn move_values<P: Position>(
    game: &mut Game<P>,
    judge: &mut impl Evaluator<P>,
    depth: i32,
    ply: i32,
) -> Vec<(P::Move, i32)> {
    let moves = game.position().legal_moves().into_iter();
    let value = |mv| {
        game.play(mv).unwrap();
        let value = -negamax(game, judge, depth - 1, ply + 1);
        game.undo();
        (mv, value)
    };
    moves.map(value).collect()
}

/// The best three lines have negamax's three best values, each on a move that has that value.
fn check<P: Position>(game: &Game<P>, mut judge: impl Evaluator<P>, plies: u32, threads: usize) {
    let mut engine = small_engine(judge.clone());
    engine.set_selectivity(Selectivity::NONE);
    engine.set_threads(threads).unwrap();
    let report = engine.search(game, &depth(plies).with_lines(NonZeroUsize::new(3).unwrap()));

    let mut expected = move_values(&mut game.clone(), &mut judge, plies as i32, 0);
    expected.sort_by_key(|&(_, value)| -value);
    assert_eq!(report.lines().len(), expected.len().min(3));
    for (line, &(_, value)) in report.lines().iter().zip(&expected) {
        assert_eq!(line.score().hundredths(), value, "{:?}", game.position());
        assert!(expected.contains(&(line.moves()[0], value)));
    }
}

const THREADS: usize = if cfg!(feature = "rayon") { 3 } else { 1 };

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn in_checkers(seed: u64, plies in 0..90_u64, depth in 1..=5_u32, threads in 1..=THREADS) {
        let game = wander(Game::new(Checkers::START), plies, seed);
        check(&game, CheckersEvaluator::default(), depth, threads);
    }

    #[test]
    fn where_the_draw_rules_bite(seed: u64, plies in 0..10_u64, depth in 3..=6_u32) {
        let rules = ["repetitions=2,quiet-plies=12", "quiet-plies=9", "quiet-plies=off"][seed as usize % 3];
        let game = Checkers::new_game(Some("B:WK32,21:BK23,K14"), rules).unwrap();
        check(&wander(game, plies, seed), CheckersEvaluator::hand_written(), depth, 1);
    }

    #[test]
    fn in_ugolki(seed: u64, plies in 0..6_u64, depth in 1..=3_u32, threads in 1..=THREADS) {
        let near_the_end = "W:Wd6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3";
        let (fen, rules) = [
            (None, "limit=3"),
            (None, "home=triangle"),
            (Some(near_the_end), ""),
            (Some(near_the_end), "tournament"),
        ][seed as usize % 4];
        let game = wander(Ugolki::new_game(fen, rules).unwrap(), plies, seed);
        check(&game, UgolkiEvaluator::default(), depth, threads);
    }
}
