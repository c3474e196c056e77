//! Root moves, callbacks and only moves.

use std::num::NonZeroUsize;

use crate::common::{assert_legal, depth, engine};
use search::{
    Engine, Level, Limits, RootMovesError, Score,
    board_core::{Checkers, Game, Notation, Position, Ugolki},
};

#[test]
fn only_the_given_moves_are_searched_at_every_level() {
    let game = Game::new(Checkers::START);
    let moves = ["9-13", "12-16", "9-13"].map(|text| game.position().parse_move(text).unwrap());
    for &level in Level::ALL {
        let limits = depth(6).with_level(level, 1).with_lines(NonZeroUsize::MAX);
        let report = engine().prepare(&game, &limits).only(&moves).unwrap().run();
        assert_eq!(report.lines().len(), 2);
        assert!(report.lines().iter().all(|line| moves.contains(&line.moves()[0])));
    }
}

#[test]
fn a_proof_is_about_the_given_moves() {
    let fen = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3";
    let game = Ugolki::new_game(Some(fen), "equalize").unwrap();
    let mut engine = engine();
    for (text, score) in [("e6-e5", Score::Loss { plies: 2 }), ("e6-f6", Score::Draw)] {
        let mv = text.parse().unwrap();
        let report = engine.prepare(&game, &depth(4)).only(&[mv]).unwrap().run();
        assert_eq!((report.best(), report.score()), (Some(mv), score));
    }
}

#[test]
fn no_moves_and_illegal_moves_are_refused() {
    let game = Game::new(Ugolki::START);
    let mut engine = engine();
    let mut refusal = |moves: &[_]| engine.prepare(&game, &depth(1)).only(moves).unwrap_err();
    assert_eq!(refusal(&[]), RootMovesError::Empty);
    let illegal = "a1-h8".parse().unwrap();
    assert_eq!(refusal(&[illegal]), game.position().play(illegal).unwrap_err().into());
}

#[test]
fn a_callback_ends_the_search_the_first_time_that_it_says_so() {
    let game = Game::new(Ugolki::START);
    for threads in 1..=if cfg!(feature = "rayon") { 2 } else { 1 } {
        let mut engine = engine();
        engine.set_threads(threads).unwrap();
        let mut calls = 0;
        let twentieth_call = || {
            calls += 1;
            calls == 20
        };
        let report = engine.prepare(&game, &Limits::NONE).stop_when(twentieth_call).run();
        assert_legal(&game, &report);
        assert_eq!(calls, 20);
    }
}

#[test]
fn an_only_move_can_be_answered_at_once() {
    let mut game = Game::new(Checkers::START);
    let at_once = depth(8).with_only_move_at_once(true);
    assert_eq!(engine().search(&game, &at_once).depth(), 8);
    game.play_all("10-14 23-18").unwrap();
    assert_eq!(engine().search(&game, &at_once).depth(), 1);
    assert_eq!(engine().search(&game, &depth(8)).depth(), 8);
}

const _: () = {
    const fn is_shared<T: Send + Sync>() {}
    is_shared::<Engine<Checkers>>();
    is_shared::<Engine<Ugolki>>();
};
