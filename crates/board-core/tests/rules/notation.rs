//! What is written reads back, and each accepted spelling means the same.

use std::{fmt::Debug, str::FromStr};

use board_core::{Checkers, Game, Notation, Ugolki, ugolki::Rules};
use proptest::prelude::*;

use crate::strategies::{checkers, game, seeded, ugolki};

fn assert_round_trips<P>(position: P)
where
    P: Notation<Move: FromStr<Err: Debug>> + FromStr<Err: Debug>,
{
    assert_eq!(format!("{position:#}").parse::<P>().unwrap(), position);
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
        assert_eq!(mv.to_string().parse::<P::Move>().unwrap(), mv);
    }
}

fn assert_replays<P: Notation>(game: &Game<P>) {
    let mut again = P::new_game(Some(&P::start_fen(game)), &P::rule_list(game)).unwrap();
    let line: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    again.play_all(&line.join(" ")).unwrap();
    assert_eq!((again.positions(), again.outcome()), (game.positions(), game.outcome()));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn checkers_round_trips(game in game(checkers(), 10)) {
        assert_round_trips(*game.start());
        assert_replays(&game);
    }

    #[test]
    fn ugolki_round_trips(game in game(ugolki(), 10)) {
        assert_round_trips(*game.start());
        assert_replays(&game);
        let rules = game.start().rules();
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
    }
}

#[test]
fn a_checkers_fen_has_many_spellings() {
    for fen in [
        "B:W18,19,20,K27:B12,K22",
        "B:W18-20,K27:B12,K22.",
        "\"B:W18-20,K27:B12,K22\"",
        "b:bk22,12:wk27,20,19,18",
        " R : W 18 - 20, K 27 : R 12, K22 ",
        "B:W18,19,20,K27:B12,K22:H0:F30",
        "\u{feff}B:W18,19,20,K27:B12,K22\r\n",
    ] {
        assert_eq!(fen.parse::<Checkers>().unwrap().to_string(), "B:W18,19,20,K27:B12,K22");
    }
    assert_eq!("B:W21-32:B1-12".parse(), Ok(Checkers::START));
}

#[test]
fn a_move_has_many_spellings() {
    let position: Checkers = "W:W22:B11,18".parse().unwrap();
    for text in ["22x15x8", "22-15-8", "22x8", "22:8", "22X15X08", "c3xe5xg7", "C3-G7", " 22×8 "] {
        assert_eq!(position.parse_move(text).unwrap().to_string(), "22x15x8", "{text}");
    }
    let fen = "W:Wa1,b1,c1,a2,b2,a3,c3,d3,e4:Bf6,g6,h6,f7,g7,h7,f8,g8,h8";
    let position: Ugolki = fen.parse().unwrap();
    let cyrillic = ["\u{441}3-\u{435}5", "\u{421}3\u{415}5"];
    for text in ["c3-e5", "c3:e5", "c3e5", "C3-E3-E5", "c3e3e5"].into_iter().chain(cyrillic) {
        assert_eq!(position.parse_move(text).unwrap().to_string(), "c3-e5", "{text}");
    }
}

#[test]
fn the_two_ends_of_a_ring_are_enough_since_both_ways_give_one_result() {
    let position: Checkers = "B:W6,7,14,15:BK2".parse().unwrap();
    assert_eq!(position.parse_move("2x2").unwrap().captured().len(), 4);
}

#[test]
fn tournament_is_short_for_its_options() {
    assert_eq!("tournament".parse(), Ok(Rules::TOURNAMENT));
    assert_eq!(" Limit=80, equalize,,no-copying=10,leave-by = 40".parse(), Ok(Rules::TOURNAMENT));
    assert_eq!("limit=60,tournament".parse::<Rules>().unwrap().limit(), Some(60));
    assert_eq!("no-copying=5,tournament".parse::<Rules>().unwrap().no_copying(), Some(5));
}

#[test]
fn each_option_keeps_its_own_setting() {
    let list = "home=triangle,diagonal,must-leave,equalize,leave-by=9999,limit=9998,\
                no-copying=10000,blockade";
    assert_eq!(list.parse::<Rules>().unwrap().to_string(), list);
}

#[test]
fn options_after_a_fen_join_the_rule_list() {
    let fen = format!("{};diagonal,limit=9", Ugolki::START);
    let game = Ugolki::new_game(Some(&fen), "must-leave").unwrap();
    assert_eq!(Ugolki::rule_list(&game), "diagonal,must-leave,limit=9");
    assert!(Ugolki::new_game(Some(&fen), "limit=8").unwrap_err().to_string().contains("twice"));
}
