//! Two players who send each other links, in any order.

use board_play::{
    AnySession, Arrival, Correspondence, CorrespondenceError, GameKind, GameLink,
    board_core::{Outcome, Reason, Rng, Side},
};

/// Black's and White's copies of a game of checkers, after `moves` have been sent in turn.
fn players(moves: &str) -> [Correspondence; 2] {
    let start = AnySession::new(GameKind::Checkers, None, "").unwrap();
    let mut black = Correspondence::new(&start, 1, Side::Black, ["Ann", "Bob"]).unwrap();
    let white = Correspondence::join(&sent(&mut black)).unwrap();
    let mut both = [black, white];
    for (ply, mv) in moves.split_whitespace().enumerate() {
        both[ply % 2].play_text(mv).unwrap();
        let link = sent(&mut both[ply % 2]);
        assert_eq!(both[1 - ply % 2].receive(&link), Ok(Arrival::Ahead));
    }
    both
}

fn sent(by: &mut Correspondence) -> GameLink {
    by.mark_sent();
    by.link().to_string().parse().unwrap()
}

fn code(refused: Result<(), CorrespondenceError>) -> &'static str {
    refused.unwrap_err().code()
}

#[test]
fn a_player_moves_in_turn_and_takes_back_only_what_is_unsent() {
    let [mut black, mut white] = players("11-15");
    assert_eq!(code(black.play_text("22-18")), "out-of-turn");
    assert_eq!(code(black.undo()), "nothing-unsent");
    assert_eq!(code(white.play_text("22-15")), "occupied");

    white.play_text("22-18").unwrap();
    assert!(white.must_send() && !white.is_own_turn());
    white.undo().unwrap();
    assert!(!white.must_send() && white.is_own_turn());
    assert_eq!(white.session().moves(), ["11-15"]);
}

#[test]
fn an_old_link_changes_nothing() {
    let [mut black, mut white] = players("11-15 23-19");
    let (whites, blacks) = (sent(&mut white), sent(&mut black));
    assert_eq!(black.receive(&whites), Ok(Arrival::Same));
    black.play_text("8-11").unwrap();
    let before = black.clone();
    assert_eq!(black.receive(&whites), Ok(Arrival::Behind));
    assert_eq!(black.receive(&blacks), Ok(Arrival::Own));
    assert_eq!(black, before);
}

#[test]
fn a_link_that_departs_is_handed_back_whole() {
    let [mut black, _] = players("11-15 23-19");
    let [_, mut other_white] = players("11-15 22-18");
    let before = black.clone();
    let Ok(Arrival::Departs(other)) = black.receive(&sent(&mut other_white)) else { panic!() };
    assert_eq!(black, before);
    assert_eq!(other.session().moves(), ["11-15", "22-18"]);
    assert_eq!(other.side(), Side::Black);

    let start = AnySession::new(GameKind::Checkers, None, "repetitions=2").unwrap();
    let other_rules = Correspondence::new(&start, 1, Side::White, ["Bob", "Ann"]).unwrap();
    assert!(matches!(black.receive(other_rules.link()), Ok(Arrival::Departs(_))));
}

#[test]
fn a_draw_is_offered_with_a_move_and_declined_by_one() {
    let [mut black, mut white] = players("");
    assert_eq!([code(black.offer_draw()), code(white.offer_draw())], ["move-first"; 2]);
    black.play_text("11-15").unwrap();
    let plain = sent(&mut black);
    black.offer_draw().unwrap();
    assert_eq!(code(black.offer_draw()), "draw-already-offered");

    let mut quick = Correspondence::join(&plain).unwrap();
    quick.play_text("23-19").unwrap();
    assert_eq!(quick.receive(black.link()), Ok(Arrival::OfferCrossed));
    quick.undo().unwrap();
    assert_eq!(quick.session().draw_offer(), Some(Side::Black));

    assert_eq!(white.receive(&sent(&mut black)), Ok(Arrival::Ahead));
    assert_eq!(white.receive(&plain), Ok(Arrival::Behind));
    assert_eq!(white.session().draw_offer(), Some(Side::Black));

    let (mut declining, mut declined) = (white.clone(), black.clone());
    declining.play_text("23-19").unwrap();
    assert_eq!(declined.receive(&sent(&mut declining)), Ok(Arrival::Ahead));
    assert_eq!(declined.session().draw_offer(), None);

    white.offer_draw().unwrap();
    assert_eq!(black.receive(&sent(&mut white)), Ok(Arrival::Ahead));
    assert_eq!(black.session().outcome(), Some(Outcome::draw(Reason::Agreement)));
    assert!(matches!(black.receive(declining.link()), Ok(Arrival::Departs(_))));
}

#[test]
fn a_resignation_stands_though_it_crosses_a_move() {
    let [mut black, mut white] = players("11-15");
    black.resign().unwrap();
    white.play_text("23-19").unwrap();
    let (resignation, mv) = (sent(&mut black), sent(&mut white));
    assert_eq!(black.receive(&mv), Ok(Arrival::Ahead));
    assert_eq!(white.receive(&resignation), Ok(Arrival::Ahead));
    assert_eq!(black.session(), white.session());
    assert_eq!(white.session().outcome(), Some(Outcome::win(Side::White, Reason::Resignation)));
}

#[test]
fn what_was_done_for_the_receiver_elsewhere_is_pointed_out() {
    let [at_home, _] = players("11-15");
    let [_, mut white] = players("11-15 23-19 8-11 22-17");
    assert_eq!(at_home.clone().receive(&sent(&mut white)), Ok(Arrival::AheadOnBothSides));

    for act in [Correspondence::resign, Correspondence::offer_draw] {
        let mut away = at_home.clone();
        act(&mut away).unwrap();
        assert_eq!(at_home.clone().receive(away.link()), Ok(Arrival::AheadOnBothSides));
    }
}

#[test]
fn whoever_joins_by_their_own_link_gets_their_side_back() {
    let [mut black, mut white] = players("11-15");
    let mut elsewhere = Correspondence::join(&sent(&mut black)).unwrap();
    white.play_text("23-19").unwrap();
    assert_eq!(elsewhere.receive(&sent(&mut white)), Ok(Arrival::Ahead));
    assert_eq!(elsewhere.side(), Side::Black);
}

#[test]
fn both_players_start_the_same_return_game() {
    let [mut black, mut white] = players("11-15");
    assert_eq!(black.return_game(), Err(CorrespondenceError::Unfinished));
    white.resign().unwrap();
    assert_eq!(white.return_game(), Err(CorrespondenceError::Unfinished));
    black.receive(&sent(&mut white)).unwrap();

    let (mut ann, mut bob) = (black.return_game().unwrap(), white.return_game().unwrap());
    assert_eq!((ann.side(), ann.link().name(Side::White)), (Side::White, "Ann"));
    assert_ne!(ann.link().id(), black.link().id());
    assert!(ann.must_send() && !bob.must_send());
    bob.play_text("9-14").unwrap();
    assert_eq!(ann.receive(&sent(&mut bob)), Ok(Arrival::Ahead));
}

#[test]
fn a_rule_against_stalling_travels_and_is_left_out_of_the_return_game() {
    let fen = "W:Wa2,b2,b1,d4:Bh8,e5,e7,c7:F30";
    let start = AnySession::new(GameKind::Ugolki, Some(fen), "home=2x2").unwrap();
    let white = Correspondence::new(&start, 1, Side::White, ["", ""]).unwrap();
    let mut both = [white.clone(), Correspondence::join(white.link()).unwrap()];
    assert_eq!(code(both[0].forbid_stalling()), "nobody-stalls");
    for mv in ["d4-d3", "e5-e4", "d3-d2", "e4-e3", "d2-d1", "e3-e2", "d1-e1", "e2-f2"] {
        both[0].play_text(mv).unwrap();
        let link = sent(&mut both[0]);
        both.reverse();
        both[0].receive(&link).unwrap();
    }
    let [mut white, mut black] = both;
    white.forbid_stalling().unwrap();
    white.resign().unwrap();
    assert_eq!(black.receive(&sent(&mut white)), Ok(Arrival::Ahead));
    assert_eq!(black.adopted_deadline(), Some(46));
    assert_eq!(black.session().rules(), "home=2x2,leave-by=46");
    assert_eq!(black.return_game().unwrap().session().rules(), "home=2x2");
}

#[test]
fn a_bad_name_or_a_finished_position_starts_no_game() {
    let start = |fen, name: &str| {
        let session = AnySession::new(GameKind::Checkers, fen, "").unwrap();
        Correspondence::new(&session, 1, Side::Black, ["", name]).map(drop)
    };
    assert_eq!(start(None, &"я".repeat(30)), Ok(()));
    assert_eq!(code(start(None, &"я".repeat(31))), "bad-name");
    assert_eq!(code(start(None, "A\u{1b}[2J")), "bad-name");
    assert_eq!(code(start(Some("B:W25,30:B21"), "")), "game-over");
}

#[test]
fn links_that_are_lost_repeated_and_late_never_take_a_move_back() {
    let mut rng = Rng::new(30);
    for &kind in GameKind::ALL.repeat(3).iter() {
        let start = AnySession::new(kind, None, "").unwrap();
        let mut first = Correspondence::new(&start, rng.bits(), Side::White, ["", ""]).unwrap();
        let mut posted = vec![sent(&mut first)];
        let mut both = [first, Correspondence::join(&posted[0]).unwrap()];
        for _ in 0..200 {
            let player = &mut both[rng.below(2)];
            let before = player.clone();
            let moves = player.session().legal_moves();
            let done = match rng.below(10) {
                0 => player.undo(),
                1 if !player.is_own_turn() => player.offer_draw(),
                2..5 if !moves.is_empty() => player.play_text(&moves[rng.below(moves.len())]),
                5..7 => {
                    posted.push(sent(player));
                    Ok(())
                }
                _ => {
                    let age = rng.below(posted.len().min(4));
                    let arrival = player.receive(&posted[posted.len() - 1 - age]).unwrap();
                    assert!(!matches!(arrival, Arrival::Departs(_) | Arrival::AheadOnBothSides));
                    assert!(player.session().moves().starts_with(&before.session().moves()));
                    Ok(())
                }
            };
            assert!(done.is_ok() || *player == before, "{done:?} changed the game");
            assert_eq!(player.side(), before.side());
            let stored = serde_json::to_string(player).unwrap();
            assert_eq!(serde_json::from_str::<Correspondence>(&stored).unwrap(), *player);
        }
        let [one, other] = &mut both;
        other.receive(&sent(one)).unwrap();
        one.receive(&sent(other)).unwrap();
        assert_eq!(one.session(), other.session());
        assert!(one.session().moves().len() > 2);
    }
}
