//! Serde writes notation, and validates what it reads.

use std::fmt::Debug;

use board_core::{Checkers, DrawRules, Game, Notation, Ugolki, checkers::Move};
use proptest::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_value, json, to_value};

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
