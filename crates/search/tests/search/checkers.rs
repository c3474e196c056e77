//! How the engine plays checkers.

use std::sync::Arc;

use crate::common::{depth, engine, play_out, small_engine, wander};
use search::{
    CheckersEvaluator, Evaluator, Limits, Score, Selectivity,
    board_core::{Board, Checkers, Exact, Game, Notation, Oracle, Position, Side, Verdict},
};

fn game(fen: &str, rules: &str, moves: &str) -> Game<Checkers> {
    let mut game = Checkers::new_game(Some(fen), rules).unwrap();
    game.play_all(moves).unwrap();
    game
}

#[test]
fn two_kings_beat_one_in_31_plies() {
    let report = engine().search(&game("B:WK32:BK1,K5", "", ""), &Limits::nodes(1_500_000));
    assert_eq!(report.score(), Score::Win { plies: 31 });
}

#[test]
fn a_win_that_the_move_count_takes_away_is_not_proven() {
    let mut engine = engine();
    let fen = "B:WK32:BK23,K19";
    let Score::Win { plies } = engine.search(&game(fen, "", ""), &depth(40)).score() else {
        panic!("two kings beat one");
    };
    // The table still holds the win. The capture that ends the game may be the 80th ply.
    let with_plies_left = |left| game(&format!("{fen}:H{}", 80 - left), "", "");
    assert_eq!(engine.search(&with_plies_left(plies - 1), &depth(40)).score().hundredths(), 0);
    assert_eq!(engine.search(&with_plies_left(2), &depth(40)).score(), Score::Draw);
    assert_eq!(engine.search(&with_plies_left(plies), &depth(40)).score(), Score::Win { plies });
}

#[test]
fn the_losing_side_takes_a_third_repetition() {
    let (fen, moves) = ("B:WK32:BK1,K2,K3", "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    let report = engine().search(&game(fen, "", moves), &depth(8));
    assert_eq!(
        (report.best().unwrap().to_string(), report.score().hundredths()),
        ("28-32".into(), 0)
    );
    let without_the_rule = engine().search(&game(fen, "repetitions=off", moves), &depth(8));
    assert!(without_the_rule.score() < Score::Estimate(-100));
}

/// Pruning may miss a proof, but must not invent one.
#[test]
fn every_proof_holds_without_pruning() {
    let mut exact = small_engine(CheckersEvaluator::hand_written());
    exact.set_selectivity(Selectivity::NONE);
    let (mut selective, mut proofs) = (engine(), 0);
    for seed in 0..150 {
        let game = wander(Game::new(Checkers::START), 45 + seed % 30, seed);
        let score = selective.search(&game, &depth(7)).score();
        if let Score::Win { plies: plies @ ..=11 } | Score::Loss { plies: plies @ ..=11 } = score {
            assert_eq!(exact.search(&game, &depth(plies.into())).score().proven(), score.proven());
            proofs += 1;
        }
    }
    assert!(proofs > 20, "{proofs}");
}

#[test]
fn both_evaluations_are_the_same_for_either_colour() {
    for mut evaluator in [CheckersEvaluator::default(), CheckersEvaluator::hand_written()] {
        for seed in 0..100 {
            let position = *wander(Game::new(Checkers::START), seed, seed).position();
            assert_eq!(evaluator.evaluate(&position), evaluator.evaluate(&position.turned()));
        }
    }
}

#[test]
fn won_king_endings_are_won_within_the_move_count() {
    let endings = [
        "B:WK32:BK1,K5",
        "W:WK1:BK29,K30",
        "B:WK28,K32:BK1,K2,K3",
        "B:WK1,K32:BK12,K20,K29",
        "B:WK5,K28:BK4,K21,K30",
        "B:WK1,K28:BK3,K12,K29",
    ];
    for fen in endings {
        let mut game = game(fen, "", "");
        play_out(&mut game, [Limits::nodes(30_000); 2], usize::MAX);
        assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black), "{fen}");
    }
}

/// Says that Black wins every position in so many plies.
struct BlackWins(Option<u16>);

impl Oracle<Checkers> for BlackWins {
    fn probe(&self, position: &Checkers) -> Option<Exact> {
        let wins = position.side_to_move() == Side::Black;
        Some(Exact::new(if wins { Verdict::Win } else { Verdict::Loss }, self.0))
    }
}

#[test]
fn an_oracles_win_is_proven_only_if_no_draw_rule_can_take_it_away() {
    let score = |plies, game: Game<Checkers>| {
        let mut engine = engine();
        engine.set_oracle(Some(Arc::new(BlackWins(plies))));
        engine.search(&game, &depth(3)).score()
    };
    let is_promised = |score| matches!(score, Score::Estimate(9_001..));
    let fen = "B:WK32:BK1,K2";
    assert_eq!(score(Some(60), game(fen, "", "")), Score::Win { plies: 61 });
    assert_eq!(score(Some(90), game(fen, "quiet-plies=off", "")), Score::Win { plies: 91 });
    assert!(is_promised(score(Some(90), game(fen, "", ""))));
    assert!(is_promised(score(Some(60), game(fen, "quiet-plies=50", ""))));
    assert!(is_promised(score(Some(60), game(fen, "", "1-5 32-28 5-1 28-32"))));
    assert!(is_promised(score(None, game(fen, "", ""))));
}
