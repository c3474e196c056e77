//! Copying, the blockade and the margin.

use board_play::{
    AnySession, Catalogue, Correspondence, Deadline, GameKind, Language, Margins, TableGame,
    WonRace, Words,
    board_core::{Checkers, Notation, Outcome, Reason, Side, Ugolki},
    board_endgame::Margin,
};

use crate::session;

/// Black copies White for nine moves, and White makes its tenth.
const COPIED: &str = "c3-d3 f6-e6 d3-c3 e6-f6 c3-d3 f6-e6 d3-c3 e6-f6 c3-d3 f6-e6 d3-c3 e6-f6 \
                      c3-d3 f6-e6 d3-c3 e6-f6 c3-d3 f6-e6 b3-b4";

#[test]
fn a_copier_is_warned_on_its_last_four_turns_and_can_still_break_off() {
    let mut session = session::<Ugolki>("", "tournament", COPIED);
    let positions = session.game().positions().iter().enumerate();
    let warned: Vec<_> = positions.filter_map(|(ply, it)| Some((ply, it.deadline()?))).collect();
    let early = Deadline::StopCopying(10);
    let last = Deadline::LosingCopy("g6".parse().unwrap(), "g5".parse().unwrap());
    assert_eq!(warned, [(13, early), (15, early), (17, early), (19, last)]);
    assert!(!session.game().positions().iter().any(Ugolki::is_end_in_sight));

    session.play_text(Side::Black, "g6-g5").unwrap();
    assert_eq!(session.outcome(), Some(Outcome::win(Side::White, Reason::Copied)));
    session.undo().unwrap();
    session.play_text(Side::Black, "h6-h5").unwrap();
    assert_eq!((session.outcome(), session.position().deadline()), (None, None));
}

#[test]
fn nobody_is_warned_who_does_not_copy_or_is_past_the_check() {
    assert_eq!(
        session::<Ugolki>("", "no-copying=2", "c3-d3 f6-f5 b3-b4").position().deadline(),
        None
    );
    let copying_again = "c3-d3 f6-f5 d3-c3 f5-f6 c3-d3";
    assert_eq!(session::<Ugolki>("", "no-copying=1", copying_again).position().deadline(), None);
}

#[test]
fn what_was_stored_under_the_earlier_tournament_rules_still_allows_copying() {
    let earlier = "equalize,leave-by=40,limit=80";
    let played = AnySession::from(session::<Ugolki>("", earlier, &format!("{COPIED} g6-g5")));
    let stored = serde_json::to_string(&played).unwrap();
    let link = Correspondence::new(&played, 1, Side::White, ["", ""]).unwrap().link().to_string();
    for reopened in [
        serde_json::from_str(&stored).unwrap(),
        AnySession::from_record(&played.to_record().unwrap()),
        Correspondence::join(&link.parse().unwrap()).unwrap().session().clone(),
    ] {
        assert_eq!((reopened.rules().as_str(), reopened.outcome()), (earlier, None));
    }
}

#[test]
fn a_preset_is_stored_spelt_out() {
    let session = AnySession::new(GameKind::Ugolki, None, "tournament,blockade").unwrap();
    let link = Correspondence::new(&session, 1, Side::White, ["", ""]).unwrap().link().to_string();
    let link = data_encoding::BASE32_DNSSEC.decode(link.as_bytes()).unwrap();
    for stored in [
        serde_json::to_string(&session).unwrap(),
        session.to_record().unwrap().to_string(),
        String::from_utf8_lossy(&link).into_owned(),
    ] {
        assert!(
            stored.contains("equalize,leave-by=40,limit=80,no-copying=10,blockade"),
            "{stored}"
        );
    }
}

#[test]
fn under_blockade_only_a_square_that_is_shut_in_is_a_stall() {
    let moves = "a5-a6 d1-e1 a6-a5 e1-d1 ".repeat(2);
    let stall = |black: &str, rules| {
        let fen = format!("W:Wa5,b5,c5,d5,e5,f5,g5,h5,a7:B{black},d1,a1,b1,c1,a2:F50");
        session::<Ugolki>(&fen, rules, &moves).stall().map(|stall| stall.side)
    };
    let (staying, round_h8) = ("h8,g8,h7,g7", "g8,f8,h7,h6");
    assert_eq!((stall(staying, ""), stall(staying, "blockade")), (Some(Side::Black), None));
    assert_eq!(stall(round_h8, "blockade"), Some(Side::Black));
    assert_eq!(stall(round_h8, "blockade,diagonal"), None);
}

#[test]
fn only_a_race_that_is_won_has_a_margin() {
    let mut margins = Margins::default();
    let mut won = |fen, rules| {
        let race = margins.of(Ugolki::new_game(Some(fen), rules).unwrap().position());
        race.map(|race| (race.winner, race.margin.exact()))
    };
    let white_is_in = "B:Wg7,h7,g8,h8:Ba1,b1,a2,b4";
    assert_eq!(won(white_is_in, "home=2x2"), Some((Side::White, Some(2))));
    assert_eq!(won(white_is_in, "home=2x2,equalize"), None);
    assert_eq!(won("W:Wg7,h7,g8,h8:Ba1,b1,a2,b2", "home=2x2,equalize"), None);
    assert_eq!(won("W:Wg6,h7,g8,h8:Ba1,b1,a2,b2", "home=2x2"), Some((Side::Black, Some(1))));
    assert_eq!(margins.of(&Checkers::START), None);
}

#[test]
fn a_margin_is_said_as_exactly_as_it_is_known() {
    for (least, most, english, russian) in [
        (1, Some(1), "1 move", "в 1 ход"),
        (3, Some(3), "3 moves", "в 3 хода"),
        (11, Some(11), "11 moves", "в 11 ходов"),
        (12, Some(14), "12 to 14 moves", "от 12 до 14 ходов"),
        (18, Some(21), "18 to 21 moves", "от 18 до 21 хода"),
        (22, None, "at least 22 moves", "не меньше 22 ходов"),
    ] {
        let race = WonRace { winner: Side::White, margin: Margin { least, most } };
        let said = |language| Words::new(language).phrase(&race);
        assert_eq!(said(Language::English), format!("White wins, by {english}."));
        assert_eq!(said(Language::Russian), format!("Белые победили с отрывом {russian}."));
    }
}

#[test]
fn every_option_has_a_name_and_help() {
    let library = Catalogue::new(&[]);
    for option in Ugolki::RULE_OPTIONS {
        for id in [format!("rule-{}", option.name), format!("rule-{}-help", option.name)] {
            assert!(Language::ALL.iter().all(|&language| library.has(language, &id)), "{id}");
        }
    }
}
