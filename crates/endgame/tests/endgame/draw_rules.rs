//! Best moves in games with a history, against plain minimax over the rules.

use std::collections::HashMap;

use board_core::{Checkers, DrawRules, Game, Notation, Oracle, Position, Rng, Side, Verdict};

use crate::databases::{DISTANCES, VERDICTS, positions};

/// Whether `winner` can force the end of `game`, or a won position with fresh counts.
fn wins(game: &mut Game<Checkers>, winner: Side) -> bool {
    let position = *game.position();
    let is_to_move = position.side_to_move() == winner;
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(winner);
    }
    let verdict = DISTANCES.probe(&position).unwrap().verdict();
    let is_won = verdict == if is_to_move { Verdict::Win } else { Verdict::Loss };
    if !is_won || game.quiet_plies() == 0 {
        return is_won;
    }
    let mut moves = position.legal_moves().into_iter();
    let wins_after = |mv| {
        game.play(mv).unwrap();
        (wins(game, winner), game.undo()).0
    };
    if is_to_move { moves.any(wins_after) } else { moves.all(wins_after) }
}

#[test]
fn near_the_limit_both_sides_get_the_most_that_the_rules_allow() {
    let mut rng = Rng::new(25);
    let mut changed = HashMap::<_, usize>::new();
    for start in positions(3).into_iter().step_by(23) {
        // Two positions that draw if they come up again, and two to seven plies to go.
        let mut game = Game::resumed(start, 71 + rng.below(6) as u16, 1)
            .with_draw_rules(DrawRules::CHECKERS.with_repetitions(Some(2)).unwrap());
        for _ in 0..2 {
            let mut moves = game.position().legal_moves().to_vec();
            moves.retain(|&mv| !game.position().is_irreversible(mv));
            moves.get(rng.below(moves.len())).into_iter().for_each(|&mv| game.play(mv).unwrap());
        }
        let (root, mover) = (*game.position(), game.position().side_to_move());
        let verdict = DISTANCES.probe(&root).unwrap().verdict();
        if verdict == Verdict::Draw || game.outcome().is_some() {
            continue;
        }
        let winner = if verdict == Verdict::Win { mover } else { !mover };
        let is_won = wins(&mut game, winner);
        let mut is_won_after = |mv| {
            game.play(mv).unwrap();
            (wins(&mut game, winner), game.undo()).0
        };
        let usual = DISTANCES.best_move(&Game::new(root).with_draw_rules(DrawRules::NONE));
        *changed.entry(verdict).or_default() += usize::from(is_won_after(usual.unwrap()) != is_won);
        for databases in [&DISTANCES, &VERDICTS] {
            let mut game = game.clone();
            game.play(databases.best_move(&game).unwrap()).unwrap();
            assert_eq!(wins(&mut game, winner), is_won, "{game:?}");
        }
    }
    assert!(changed[&Verdict::Win] > 10 && changed[&Verdict::Loss] > 10, "{changed:?}");
}

#[test]
fn a_win_is_played_out_round_a_third_repetition() {
    let mut game = Checkers::new_game(Some("W:WK32:BK1,K9"), "").unwrap();
    game.play_all("32-28 9-5 28-32 5-9 32-28 9-5 28-32").unwrap();
    assert_ne!(VERDICTS.best_move(&game), "5-9".parse().ok());
    while game.outcome().is_none() {
        game.play(DISTANCES.best_move(&game).unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black));
}

#[test]
fn the_longest_win_of_four_pieces_is_won_under_the_draw_rules() {
    let mut game = Checkers::new_game(Some("B:W29,30:B2,15"), "").unwrap();
    while game.outcome().is_none() {
        game.play(DISTANCES.best_move(&game).unwrap()).unwrap();
    }
    assert_eq!((game.outcome().unwrap().winner(), game.moves().len()), (Some(Side::Black), 109));
}
