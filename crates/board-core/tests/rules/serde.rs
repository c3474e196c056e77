//! Serde writes notation, and validates what it reads.

use std::fmt::Debug;

use board_core::{
    Checkers, DrawRules, Game, GameKind, Notation, Outcome, Piece, Position, Reason, Side, Ugolki,
    Verdict, checkers::Move, ugolki::Rules,
};
use proptest::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, from_value, json, to_value};

use crate::strategies::{checkers, game, seeded, ugolki};

fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&from_value::<T>(to_value(value).unwrap()).unwrap(), value);
}

fn assert_all_round_trip<P>(mut game: Game<P>)
where
    P: Notation<Move: Serialize + DeserializeOwned> + Serialize + DeserializeOwned,
{
    assert_round_trips(&(*game.position(), game.outcome(), game.moves().to_vec()));
    game.undo();
    game.undo();
    assert_round_trips(&game);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn checkers_round_trips(game in game(checkers(), 20)) {
        assert_all_round_trip(game);
    }

    #[test]
    fn ugolki_round_trips(game in game(ugolki(), 10)) {
        assert_all_round_trip(game);
    }
}

#[test]
fn a_game_keeps_its_counters_and_rules() {
    let mut game = Checkers::new_game(Some("B:WK32:BK1:H7:F40"), "repetitions=off").unwrap();
    game.play_all("1-5 32-28").unwrap();
    game.undo();
    let expected = json!({
        "fen": "B:WK32:BK1:H7:F40", "rules": "repetitions=off", "draw_rules": null,
        "moves": ["1-5"], "undone": ["32-28"]
    });
    assert_eq!(to_value(&game).unwrap(), expected);
    assert_round_trips(&game);
    assert_round_trips(&Game::new(Ugolki::START).with_draw_rules(DrawRules::CHECKERS));
}

#[test]
fn a_preset_is_stored_as_its_options() {
    let mut game = Ugolki::new_game(None, "tournament,no-copying=1,blockade").unwrap();
    game.play_all("c3-c4 f6-f5").unwrap();
    let list = "equalize,leave-by=40,limit=80,no-copying=1,blockade";
    assert_eq!(to_value(&game).unwrap()["rules"], list);
    assert_eq!(to_value(game.outcome()).unwrap(), json!({ "winner": "white", "reason": "copied" }));
    assert_all_round_trip(game);
}

#[test]
fn invalid_values_are_refused_with_their_cause() {
    fn refusal<T: DeserializeOwned + Debug>(value: serde_json::Value) -> String {
        from_value::<T>(value).unwrap_err().to_string()
    }
    assert_eq!(refusal::<Checkers>(json!("W:W5:B5")), "square 5 is used twice");
    assert!(refusal::<Ugolki>(json!("W:Wa1:Bh8")).starts_with("White has 1 man, and needs 9"));
    assert!(refusal::<Move>(json!("1-32")).starts_with("a piece cannot go from 1 to 32"));
    let game = json!({ "fen": "B:W21-32:B1-12", "moves": ["11-15", "11-15"] });
    assert_eq!(refusal::<Game<Checkers>>(game), "ply 2: there is no piece on 11");
}

fn assert_reads<T: DeserializeOwned + PartialEq + Debug>(stored: &Value, expected: T) {
    assert_eq!(from_value::<T>(stored.clone()).unwrap(), expected);
}

/// The file is as af3ac32 wrote it, and is never changed.
#[test]
fn values_of_the_first_release_read_whole() {
    let golden: Value = serde_json::from_str(include_str!("golden/values.json")).unwrap();

    let kings = Game::resumed("B:WK32:BK1".parse::<Checkers>().unwrap(), 7, 40);
    let mut game = kings.with_draw_rules(DrawRules::CHECKERS.with_repetitions(None).unwrap());
    game.play_all("1-5 32-28").unwrap();
    game.undo();
    assert_reads(&golden["checkers_game"], game);

    let start = Ugolki::new(Rules::BASIC.with_diagonal(true));
    let repeats = DrawRules::NONE.with_repetitions(Some(3)).unwrap();
    let mut game = Game::new(start).with_draw_rules(repeats);
    game.play_all("b2-d4").unwrap();
    assert_reads(&golden["ugolki_game"], game);

    let position: Checkers = "W:WK22:B11,18".parse().unwrap();
    let capture = position.legal_moves()[0];
    assert_reads(&golden["checkers"], (position, capture, capture.from()));

    let start = Ugolki::new(Rules::BASIC.with_limit(Some(80)).unwrap()).at_move(12);
    let position = start.play(start.parse_move("c3-d3").unwrap()).unwrap();
    let step = position.parse_move("f6-f5").unwrap();
    let rules = Rules::TOURNAMENT.with_no_copying(None).unwrap();
    assert_reads(&golden["ugolki"], (position, step, step.from(), rules));

    let outcomes = [Outcome::win(Side::White, Reason::NoMoves), Outcome::draw(Reason::Repetition)];
    assert_reads(&golden["outcomes"], outcomes);
    assert_reads(&golden["piece"], Piece::king(Side::Black));
    assert_reads(&golden["verdict"], Verdict::Loss);
}

#[test]
fn values_of_the_second_release_read_whole() {
    let golden: Value = serde_json::from_str(include_str!("golden/values-2.json")).unwrap();
    assert_reads(&golden["games"], [GameKind::Checkers, GameKind::Ugolki]);
    let outcomes = [Outcome::draw(Reason::Agreement), Outcome::win(Side::Black, Reason::Timeout)];
    assert_reads(&golden["outcomes"], outcomes);
    let draw_rules = DrawRules::NONE.with_quiet_plies(Some(10)).unwrap();
    let resumed = Game::resumed(Ugolki::START, 9, 6).with_draw_rules(draw_rules);
    assert_reads(&golden["resumed_ugolki"], resumed);
}

#[test]
fn a_resumed_game_of_ugolki_stays_drawn() {
    let draw_rules = DrawRules::NONE.with_quiet_plies(Some(10)).unwrap();
    for start in [Ugolki::START, Ugolki::new(Rules::TOURNAMENT).at_move(6)] {
        let mut game = Game::resumed(start, 9, 6).with_draw_rules(draw_rules);
        game.play_text("c3-c4").unwrap();
        assert_eq!(game.outcome(), Some(Outcome::draw(Reason::NoProgress)));
        assert_round_trips(&game);
    }
}
