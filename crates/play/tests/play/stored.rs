//! A whole session through serde.

use std::time::Duration;

use board_play::{
    AnySession, GameKind, Level, Seat, Seats,
    board_core::{Rng, Side},
};

const STORED: &str = include_str!("golden/session.json");

fn random_request(session: &mut AnySession, rng: &mut Rng, now: Duration) {
    let side = Side::BOTH[rng.below(2)];
    let before = session.clone();
    let done = match rng.below(14) {
        0 => session.resign(side),
        1 | 2 => session.offer_draw(side),
        3 => session.decline_draw(side),
        4 | 5 => session.undo().map(drop),
        6 => session.redo().map(drop),
        7 => session.go_to_ply(rng.below(12)),
        8 => Ok(_ = session.tick(now)),
        _ => {
            let moves = session.legal_moves();
            let mv = moves.get(rng.below(moves.len() + 1)).map_or("1-1", String::as_str);
            session.play_text(session.side_to_move(), mv).map(drop)
        }
    };
    assert!(done.is_ok() || *session == before, "{done:?} changed the session");
}

#[test]
fn every_state_comes_back_equal_and_a_refusal_changes_nothing() {
    let mut rng = Rng::new(12);
    for &kind in GameKind::ALL.repeat(4).iter() {
        let mut session = AnySession::new(kind, None, "").unwrap();
        session.set_seats(Seats::PEOPLE.with(Side::White, Seat::Computer(Level::Hard)));
        session.set_seed(rng.bits());
        session.set_time_control(Some("0.5+1".parse().unwrap()));
        for second in 0..150 {
            random_request(&mut session, &mut rng, Duration::from_secs(second));
            let text = serde_json::to_string(&session).unwrap();
            assert_eq!(serde_json::from_str::<AnySession>(&text).unwrap(), session);

            let reopened = AnySession::from_record(&session.to_record().unwrap());
            assert_eq!(
                (reopened.moves(), reopened.outcome()),
                (session.moves(), session.outcome())
            );
        }
    }
}

#[test]
fn a_stored_session_opens_whole_and_a_wrong_one_is_refused() {
    let mut session: AnySession = serde_json::from_str(STORED).unwrap();
    assert_eq!((session.moves(), session.draw_offer()), (vec!["11-15".into()], Some(Side::Black)));
    assert_eq!(session.flag_fall(), Some(Duration::from_secs(305)));
    assert_eq!(session.computer_to_move(), Some(Level::Beginner));
    assert_eq!(session.redo(), Ok(1));

    let no_time = ("\"initial\":{\"secs\":300", "\"initial\":{\"secs\":0");
    for (sound, wrong) in [("\"ply\":1", "\"ply\":9"), ("11-15", "11-19"), no_time] {
        assert!(serde_json::from_str::<AnySession>(&STORED.replace(sound, wrong)).is_err());
    }
}
