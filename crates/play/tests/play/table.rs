//! The sequence of a turn, and looking as distinct from playing.

use std::time::Duration;

use board_play::{
    Attempt, Computer, Level, Reply, Seat, Seats, Session, Table, TableGame,
    board_core::{
        Checkers, Notation, Outcome, Reason, Rng,
        Side::{self, Black, White},
        Ugolki,
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::session;

const AGAINST_WHITE: Seats = Seats::PEOPLE.with(White, Seat::Computer(Level::Easy));

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn table(moves: &str) -> Table<Checkers> {
    Table::new(session("", "", moves))
}

fn play<P: TableGame>(table: &mut Table<P>, text: &str) {
    table.play(table.in_view().position().parse_move(text).unwrap()).unwrap();
}

/// A minute each. White's clock has run since second 100.
fn timed() -> Table<Checkers> {
    let mut table = table("");
    table.set_time_control("1".parse().ok()).unwrap();
    table.tick(seconds(0));
    table.tick(seconds(100));
    play(&mut table, "11-15");
    table.tick(seconds(100));
    table
}

fn left(table: &Table<Checkers>) -> [u64; 2] {
    [Black, White].map(|side| table.session().clocks().unwrap().remaining(side).as_secs())
}

/// A game with clocks, take-backs, offers and any kind of end.
fn random_table<P: TableGame>(seed: u64, acts: u64) -> Table<P> {
    let mut rng = Rng::new(seed);
    let mut table = Table::new(session::<P>("", "", ""));
    table.set_seats([Seats::PEOPLE, AGAINST_WHITE][rng.below(2)]).unwrap();
    table.set_time_control("0.5".parse().ok()).unwrap();
    for second in 0..acts {
        table.tick(seconds(second));
        let moves = table.in_view().position().legal_moves();
        _ = match rng.below(20) {
            0 => table.resign(Side::BOTH[rng.below(2)]),
            1 => table.offer_draw().map(drop),
            2 => table.answer_draw(rng.below(2) == 0).map(drop),
            3 | 4 => table.undo().map(drop),
            _ if moves.is_empty() => Ok(()),
            _ => table.play(moves[rng.below(moves.len())]),
        };
    }
    table
}

fn looking_changes_nothing<P: TableGame>(mut table: Table<P>, looks: &[Option<usize>]) {
    let kept = |session: &Session<P>| {
        (serde_json::to_string(session).unwrap(), session.to_record().unwrap().to_string())
    };
    let before = kept(table.session());
    for &look in looks {
        match look {
            Some(ply) if table.look_at(ply).is_ok() => {
                assert_eq!(table.session_in_view().game().moves().len(), ply);
            }
            Some(_) => {}
            None => table.stop_looking(),
        }
        assert_eq!(kept(table.session()), before);
        assert!(table.take_finished().is_none());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_looking_leaves_the_stored_session_and_the_pdn_equal(
        seed: u64,
        acts in 0..90u64,
        looks in prop::collection::vec(prop::option::weighted(0.8, 0..30usize), 1..12),
    ) {
        looking_changes_nothing(random_table::<Checkers>(seed, acts), &looks);
        looking_changes_nothing(random_table::<Ugolki>(seed, acts), &looks);
    }
}

#[test]
fn playing_on_from_a_finished_game_keeps_it() {
    let mut table = table("11-15 23-19 8-11");
    table.resign(White).unwrap();
    let resigned = table.session().clone();
    table.play_on();
    table.look_at(1).unwrap();
    assert!(table.play(Checkers::START.parse_move("9-13").unwrap()).is_err());
    assert_eq!((table.take_finished(), table.session()), (None, &resigned));

    // The same moves again lead to no resignation.
    play(&mut table, "23-19");
    play(&mut table, "8-11");
    assert_eq!((table.take_finished(), table.session().outcome()), (Some(resigned), None));

    table.look_at(0).unwrap();
    play(&mut table, "9-13");
    assert_eq!((table.take_finished(), table.session().game().moves().len()), (None, 1));
}

#[test]
fn a_finished_game_keeps_its_seats_and_clocks() {
    let mut table = table("11-15");
    table.set_seats(AGAINST_WHITE).unwrap();
    table.resign(Black).unwrap();
    assert_eq!(table.set_seats(Seats::PEOPLE).unwrap_err().code(), "game-over");
    assert_eq!(table.set_time_control(None).unwrap_err().code(), "game-over");
    table.undo().unwrap();
    assert_eq!(table.set_seats(Seats::PEOPLE), Ok(()));
}

#[test]
fn the_clocks_run_while_one_looks_and_stand_in_a_pause() {
    let mut table = timed();
    table.tick(seconds(105));
    table.look_at(0).unwrap();
    table.tick(seconds(110));
    table.stop_looking();
    assert_eq!(left(&table), [60, 50]);

    table.pause(seconds(115));
    table.tick(seconds(500));
    table.resume(seconds(600));
    assert_eq!(left(&table), [60, 45]);

    table.look_at(0).unwrap();
    assert_eq!(table.tick(seconds(645)), Some(Outcome::win(Black, Reason::Timeout)));
    assert!(!table.is_looking());
    table.look_at(0).unwrap();
    table.look_at(1).unwrap();
    assert_eq!(left(&table), [60, 0]);

    table.undo().unwrap();
    table.tick(seconds(700));
    assert_eq!((table.tick(seconds(9000)), left(&table)), (None, [60, 60]));
}

#[test]
fn a_second_table_goes_on_with_clocks_that_are_running() {
    let second_at = |now| {
        let mut second = table("");
        second.follow(timed().session().clone(), seconds(now));
        second.tick(seconds(now));
        (left(&second), second.session().outcome())
    };
    assert_eq!(second_at(120), ([60, 40], None));
    assert_eq!(second_at(5000), ([60, 60], None));
}

#[test]
fn a_session_that_was_stored_while_looking_back_opens_whole() {
    let mut stored = session::<Checkers>("", "", "11-15 23-19");
    stored.resign(Black).unwrap();
    let whole = stored.clone();
    stored.go_to_ply(1).unwrap();
    let mut table = table("");
    table.follow(stored, seconds(0));
    assert_eq!((table.session(), table.in_view().moves().len()), (&whole, 1));
}

#[test]
fn between_two_people_the_one_who_has_moved_offers() {
    assert_eq!(table("").offer_draw(), Ok(Black));
    let mut table = table("11-15");
    assert_eq!((table.offer_draw(), table.answer_draw(false)), (Ok(Black), Ok(White)));
    play(&mut table, "22-17");
    assert_eq!(table.offer_draw(), Ok(White));
}

#[test]
fn the_computer_answers_and_moves_while_one_looks() {
    let mut table = table("11-15");
    table.set_seats(AGAINST_WHITE).unwrap();
    table.offer_draw().unwrap();
    table.look_at(0).unwrap();
    assert!(table.session().awaits_computer());
    let reply = Computer::default().reply(table.session(), || false).unwrap();
    assert!(matches!(reply, Reply { takes_draw: Some(false), mv: Some(_) }));
    let mut taken_over = table.clone();
    taken_over.set_seats(Seats::PEOPLE).unwrap();
    assert_eq!(taken_over.take_reply(reply).unwrap_err().code(), "out-of-turn");
    table.take_reply(reply).unwrap();
    assert_eq!((table.in_view().moves().len(), table.in_view().undone_moves().len()), (0, 2));
    assert!(!table.session().awaits_computer());
}

#[test]
fn teaching_holds_a_gift_back_once() {
    let mut table = Table::new(session::<Checkers>("B:W23,32:B1,14", "", ""));
    table.set_teaching(true);
    let gift = table.in_view().position().parse_move("14-18").unwrap();
    assert!(matches!(table.attempt(gift), Ok(Attempt::Held(_))));
    assert!(table.session().game().moves().is_empty());
    assert_eq!(table.attempt(gift), Ok(Attempt::Played(None)));
}

#[test]
fn the_next_game_has_the_agreed_rules_and_the_same_players() {
    let moves = "e4-d4 e8-d8 d4-e4 d8-e8 e4-d4 e8-d8";
    let mut table = Table::new(session::<Ugolki>("B:Wh8,h7,g8,e8:Ba1,b1,e4,g7", "home=2x2", moves));
    table.set_seats(AGAINST_WHITE).unwrap();
    table.set_time_control("5+3".parse().ok()).unwrap();
    table.forbid_stalling().unwrap();
    let next = table.next_game(None, 7).unwrap();
    let next = next.session();
    assert_eq!((next.game().rules().as_str(), next.seats()), ("home=2x2", AGAINST_WHITE));
    assert_eq!(next.clocks().map(|clocks| clocks.control()), "5+3".parse().ok());
}
