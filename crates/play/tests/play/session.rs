//! Turns, offers, clocks, variations and records.

use std::time::Duration;

use board_play::{
    AnySession, GameKind, Language, Level, MoveBuilder, Refusal, Seat, Seats, Session, TimeControl,
    Words,
    board_core::{
        Checkers, Outcome, Reason,
        Side::{Black, White},
        Ugolki,
    },
    board_pdn::Reader,
};

use crate::session;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn load(text: &str) -> AnySession {
    AnySession::from_record(&Reader::new(text.as_bytes()).next().unwrap().unwrap().into_record())
}

fn saved(session: &AnySession) -> String {
    session.to_record().unwrap().to_string()
}

#[test]
fn play_stops_at_a_draw_that_can_be_claimed() {
    let shuffle = "1-5 32-28 5-1 28-32 1-5 32-28 5-1";
    let mut session = session::<Checkers>("B:WK32:BK1", "", shuffle);
    session.play_text(White, "28-32").unwrap();
    assert_eq!(session.outcome(), Some(Outcome::draw(Reason::Repetition)));

    let before = session.clone();
    let refusals = [
        session.play_text(Black, "1-5").map(drop),
        session.resign(Black),
        session.offer_draw(White),
    ];
    assert_eq!(refusals.map(|refused| refused.unwrap_err().code()), ["game-over"; 3]);
    assert_eq!(session, before);
    assert!(AnySession::from(session).legal_moves().is_empty());
}

#[test]
fn a_draw_offer_stands_until_it_is_answered_or_the_other_side_moves() {
    let mut session = session::<Checkers>("", "", "");
    assert_eq!(session.accept_draw(White).unwrap_err().code(), "no-draw-offer");
    session.offer_draw(Black).unwrap();
    assert_eq!(session.accept_draw(Black), Err(Refusal::NoDrawOffer));
    session.play_text(Black, "11-15").unwrap();
    assert_eq!(session.draw_offer(), Some(Black));
    session.play_text(White, "22-17").unwrap();
    assert_eq!(session.accept_draw(White), Err(Refusal::NoDrawOffer));

    session.offer_draw(Black).unwrap();
    session.decline_draw(White).unwrap();
    assert_eq!(session.draw_offer(), None);
    assert_eq!(session.offer_draw(Black).unwrap_err().code(), "draw-already-offered");

    session.offer_draw(White).unwrap();
    session.offer_draw(Black).unwrap();
    assert_eq!(session.outcome(), Some(Outcome::draw(Reason::Agreement)));
}

#[test]
fn a_late_move_loses_on_time_and_undo_gives_the_turn_back() {
    let mut session = session::<Ugolki>("", "", "");
    session.set_time_control(Some("1+5".parse().unwrap()));
    let left = |session: &Session<Ugolki>| {
        [White, Black].map(|side| session.clocks().unwrap().remaining(side).as_secs())
    };
    session.tick(seconds(100));
    session.tick(seconds(120));
    session.play_text(White, "b3-d3").unwrap();
    assert_eq!(left(&session), [45, 60]);

    // Neither a clock that is set back nor a pause costs or gives time.
    session.tick(seconds(50));
    session.tick(seconds(130));
    session.pause();
    session.tick(seconds(1000));
    assert_eq!(left(&session), [45, 50]);

    assert_eq!(session.tick(seconds(1050) - Duration::from_millis(1)), None);
    assert_eq!(session.tick(Duration::MAX), Some(Outcome::win(White, Reason::Timeout)));
    assert_eq!(session.play_text(Black, "f6-f5").unwrap_err().code(), "game-over");
    assert_eq!(session.flag_fall(), None);

    assert_eq!(session.undo(), Ok(0));
    assert_eq!(session.tick(seconds(2000)), None);
    assert_eq!(left(&session), [45, 60]);
}

#[test]
fn a_time_control_is_minutes_and_seconds() {
    let control = |text: &str| text.parse::<TimeControl>().ok();
    assert_eq!(control(" 2,5 + 1 "), TimeControl::new(seconds(150), seconds(1)));
    assert_eq!(control("2.5+1").map(TimeControl::initial), Some(seconds(150)));
    assert_eq!(TimeControl::new(seconds(0), seconds(1)), None);
    assert_eq!(TimeControl::new(seconds(60), seconds(1001 * 24 * 3600)), None);
    for bad in
        ["", "+3", "0", "0+3", "5+", "-5", "1e9", "inf", "NaN", "5+3+1", "99999999999999999999"]
    {
        assert_eq!(control(bad), None, "{bad}");
    }
}

#[test]
fn undo_and_redo_go_to_a_persons_turn() {
    let mut session = session::<Checkers>("", "", "11-15 23-19 8-11");
    session.set_seats(Seats::PEOPLE.with(Black, Seat::Computer(Level::Easy)));
    assert_eq!(session.undo(), Ok(2));
    assert_eq!(session.undo().unwrap_err().code(), "nothing-to-undo");
    assert_eq!(session.redo(), Ok(2));
    assert_eq!(session.redo().unwrap_err().code(), "nothing-to-redo");
    assert_eq!(session.go_to_ply(4).unwrap_err().code(), "no-such-move");
}

#[test]
fn notes_outlive_new_moves_and_taken_back_ones() {
    let text =
        r#"[PlyCount "3"] [Result "1-0"] 11-15! {best} 23-19 (22-18 {sharp}) 8-11 {usual} *"#;
    let mut session = load(text);
    assert!(saved(&session).contains("[Result \"1-0\"]") && saved(&session).contains("PlyCount"));

    session.play_text(White, "22-17").unwrap();
    let longer = saved(&session);
    assert!(
        longer.ends_with("1. 11-15! {best} 23-19 (1... 22-18 {sharp}) 2. 8-11 {usual} 22-17 *\n")
    );
    assert!(longer.contains("[Result \"*\"]") && !longer.contains("PlyCount"), "{longer}");

    session.go_to_ply(1).unwrap();
    let shorter = saved(&session);
    assert!(
        ["{best}", "{sharp}", "{usual}"].iter().all(|note| shorter.contains(note)),
        "{shorter}"
    );
    assert_eq!(load(&shorter).moves(), ["11-15"]);
}

#[test]
fn a_variation_can_be_gone_back_to() {
    let mut session = session::<Checkers>("", "", "11-15 23-19");
    let first_try = session.node();
    session.undo().unwrap();
    session.play_text(White, "22-18").unwrap();
    let second_try = session.node();
    session.go_to_node(first_try).unwrap();
    assert_eq!(AnySession::from(session.clone()).moves(), ["11-15", "23-19"]);

    session.edit(|tree| tree.delete(first_try)).unwrap();
    assert_eq!(session.game().moves().len(), 1);
    assert_eq!(session.tree().end(), second_try);
    assert_eq!(session.go_to_node(first_try), Err(Refusal::NoSuchMove));
}

#[test]
fn a_record_keeps_seats_clocks_and_every_kind_of_end() {
    let ends: [fn(&mut AnySession); 4] = [
        |_| {},
        |session| session.resign(White).unwrap(),
        |session| session.offer_draw(White).and_then(|()| session.accept_draw(Black)).unwrap(),
        |session| assert!(session.tick(seconds(9999)).is_some()),
    ];
    let bots = Seats::PEOPLE.with(White, Seat::Computer(Level::Beginner));
    let all_seats = [Seats::PEOPLE, bots, bots.with(Black, Seat::Computer(Level::Hard))];
    for (end, seats) in ends.into_iter().zip(all_seats.into_iter().cycle()) {
        let mut session = AnySession::new(GameKind::Ugolki, None, "home=4x3").unwrap();
        session.set_seats(seats);
        session.set_time_control(Some("90+0.5".parse().unwrap()));
        session.tick(Duration::ZERO);
        session.tick(Duration::from_millis(1250));
        session.play_text(White, "c4-d4").unwrap();
        end(&mut session);

        let loaded = load(&saved(&session));
        let left =
            |it: &AnySession| [White, Black].map(|side| it.clocks().unwrap().remaining(side));
        assert_eq!(left(&loaded), left(&session));
        assert_eq!((loaded.outcome(), loaded.seats()), (session.outcome(), seats));
        assert_eq!(saved(&loaded), saved(&session));
    }
    assert!(load(r#"[TimeControl "300+3"] 11-15 *"#).clocks().is_none());
}

#[test]
fn a_released_record_with_clocks_opens_whole() {
    let session = load(include_str!("golden/clocks.pdn"));
    let levels = [White, Black].map(|side| session.seats()[side].level());
    assert_eq!(levels, [Some(Level::Beginner), Some(Level::Hard)]);
    let clocks = session.clocks().unwrap();
    assert_eq!(Ok(clocks.control()), "5+3".parse());
    assert_eq!(clocks.remaining(White), Duration::from_millis(301_750));
    assert_eq!(session.outcome(), Some(Outcome::win(White, Reason::Timeout)));
}

#[test]
fn an_edit_that_fails_half_way_changes_nothing() {
    let mut session = session::<Checkers>("", "", "11-15 23-19");
    let (before, node) = (session.clone(), session.node());
    assert!(session.edit(|tree| tree.delete(node).and_then(|_| tree.set_tag("FEN", ""))).is_err());
    assert_eq!(session, before);
}

#[test]
fn looking_back_at_a_resigned_game_keeps_its_end() {
    let mut session = session::<Checkers>("", "", "11-15 23-19");
    session.resign(Black).unwrap();
    session.go_to_ply(0).unwrap();
    assert_eq!(session.outcome(), None);
    session.go_to_ply(2).unwrap();
    assert_eq!(session.outcome(), Some(Outcome::win(White, Reason::Resignation)));
}

#[test]
fn clicks_make_a_move_of_a_game_chosen_at_run_time() {
    let session = AnySession::new("Corners".parse().unwrap(), None, "").unwrap();
    let mut builder = MoveBuilder::new();
    let mut click = |side, name: &str| session.choose(side, &mut builder, name.parse().unwrap());
    assert_eq!(click(Black, "f6").unwrap_err().code(), "out-of-turn");
    assert_eq!(click(White, "a1").unwrap_err().code(), "blocked");
    assert_eq!(click(White, "c3"), Ok(None));
    assert_eq!(click(White, "b3"), Ok(None));
    assert_eq!(click(White, "d3"), Ok(Some("b3-d3".into())));
    assert!(builder.squares().is_empty());
}

#[test]
fn cyrillic_letters_are_never_guessed_into_the_wrong_move() {
    let fen = "W:Wa3,f3,c1,a2,b2,c2,a1,b3,h3:Bf6,g6,h6,f7,g7,h7,f8,g8,h8";
    let played =
        |text| session::<Ugolki>(fen, "", "").play_text(White, text).map(|mv| mv.to_string());
    assert_eq!(played("а3-а4").unwrap_err().code(), "ambiguous-letters");
    for (typed, meant) in [
        ("ф3-ф4", "a3-a4"),
        ("А3-А4", "a3-a4"),
        ("а3-п3", "f3-g3"),
        ("В3-В4", "b3-b4"),
        ("Н3-Н4", "h3-h4"),
    ] {
        assert_eq!(played(typed).unwrap(), meant);
    }
    assert_eq!(played("а6-а5").unwrap_err().code(), "wrong-side");
}

#[test]
fn stalling_at_home_is_noticed_and_a_rule_ends_it() {
    // White needs only g7, where a Black man stays although it could leave.
    let after = |moves: &str| session::<Ugolki>("B:Wh8,h7,g8,e8:Ba1,b1,e4,g7", "home=2x2", moves);
    let round = "e4-d4 e8-d8 d4-e4 d8-e8 ";
    assert_eq!(after(round).forbid_stalling().unwrap_err().code(), "nobody-stalls");

    let mut session = after(&round.repeat(2));
    let stall = session.forbid_stalling().unwrap();
    assert_eq!((stall.side, stall.leave_by), (Black, 15));
    assert_eq!((session.stall(), session.game().rules().as_str()), (None, "home=2x2,leave-by=15"));
    for mv in round.repeat(6).split_whitespace() {
        _ = session.play_text(session.side_to_move(), mv);
    }
    assert_eq!(session.outcome(), Some(Outcome::win(White, Reason::StayedHome)));
}

#[test]
fn the_offer_stays_open_while_a_man_is_walled_in() {
    let mut session = load(include_str!("cases/walled-in.pdn"));
    session.go_to_ply(199).unwrap();
    let stall = session.stall().unwrap();
    assert_eq!((stall.side, stall.is_walled_in), (White, true));
    let said = Words::new(Language::English).phrase(&stall);
    assert!(said.starts_with("White is walled in at home"), "{said}");

    for ply in 80..=200 {
        session.go_to_ply(ply).unwrap();
        assert!(session.stall().is_some(), "no offer after ply {ply}");
    }
    session.forbid_stalling().unwrap();
    assert_eq!((session.rules().as_str(), session.agreed_rules().as_str()), ("leave-by=111", ""));
    assert_eq!(load(&saved(&session)).agreed_rules(), "");
}

#[test]
fn the_offer_closes_when_a_man_sets_out() {
    let stalled = "e4-d4 e8-d8 d4-e4 d8-e8 e4-d4 e8-d8";
    let stall = |more: &str| {
        let moves = format!("{stalled} {more}");
        session::<Ugolki>("B:Wh8,h7,g8,e8:Ba1,b1,e4,g7", "home=2x2", &moves).stall()
    };
    assert!(stall("d4-e4 g8-f8").is_some());
    assert_eq!(stall("g7-g6"), None);
}

#[test]
fn someone_elses_finished_game_gains_no_tags() {
    let again = saved(&load(r#"[Black "Chinook"] [White "Tinsley"] [Result "0-1"] 11-15 0-1"#));
    assert!(!again.contains("human") && again.contains("[Result \"0-1\"]"), "{again}");
}

#[test]
fn a_time_control_is_written_as_the_standard_has_it() {
    let mut session = load(r#"[TimeControlWhite "60"] 11-15 *"#);
    session.set_time_control(Some("1.51+0.25".parse().unwrap()));
    let text = saved(&session);
    assert!(text.contains(r#"[TimeControl "91+1"]"#) && !text.contains("ControlWhite"), "{text}");
    assert_eq!(load(&text).clocks(), session.clocks());

    let fraction =
        r#"[TimeControl "30+0.5"] [WhiteClock "0:00:30"] [BlackClock "0:00:29"] 11-15 *"#;
    assert_eq!(load(fraction).clocks().map(|it| it.control()), "0.5+0.5".parse().ok());
}

#[test]
fn clock_tags_that_start_no_clock_come_back_as_they_were() {
    for control in ["40/7200:3600", "*180", "?", "-", "600"] {
        let tags = [format!(r#"[TimeControl "{control}"]"#), r#"[WhiteClock "600"]"#.into()];
        let session =
            load(&format!(r#"{} [WhiteTime "1:10"] [Result "0-0"] 11-15 *"#, tags.join(" ")));
        let text = saved(&session);
        assert!(session.clocks().is_none() && tags.iter().all(|tag| text.contains(tag)), "{text}");
        assert!(text.contains(r#"[WhiteTime "1:10"]"#), "{text}");
    }
}

#[test]
fn a_reopened_game_goes_on_unless_it_is_over_on_the_board() {
    for ply in [1, 2] {
        let mut resigned = session::<Checkers>("", "", "11-15 23-19");
        resigned.resign(Black).unwrap();
        resigned.go_to_ply(ply).unwrap();
        resigned.reopen().unwrap();
        assert!(!resigned.is_finished() && resigned.game().undone_moves().is_empty());
        assert_eq!(resigned.game().moves().len(), ply);
    }
    let mut blocked = session::<Checkers>("B:W25,30:B21", "", "");
    assert_eq!(blocked.reopen().unwrap_err().code(), "game-over");
}
