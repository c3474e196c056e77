//! The exact node counts of a few searches. They are the same on every CPU level, and change only
//! when the search or the weights are meant to.

use search::{
    CheckersEvaluator, Evaluator, UgolkiEvaluator,
    board_core::{Checkers, Notation, Ugolki},
};

use crate::common::{depth, small_engine, wander};

fn nodes<P: Notation>(evaluator: impl Evaluator<P>, rules: &str, plies: u32) -> u64 {
    let mut engine = small_engine(evaluator);
    let games = (0..6).map(|seed| wander(P::new_game(None, rules).unwrap(), 7 * seed, seed));
    games.map(|game| engine.search(&game, &depth(plies)).nodes()).sum()
}

#[test]
fn the_search_visits_the_same_nodes_as_ever() {
    let counts = [
        nodes::<Checkers>(CheckersEvaluator::default(), "", 12),
        nodes::<Checkers>(CheckersEvaluator::hand_written(), "", 12),
        nodes::<Ugolki>(UgolkiEvaluator::default(), "tournament", 9),
        nodes::<Ugolki>(UgolkiEvaluator::default(), "home=3x4,diagonal", 9),
    ];
    assert_eq!(counts, [114_842, 228_792, 20_454, 82_805]);
}
