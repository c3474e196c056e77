//! Functions and levels as players.

use std::{
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use board_arena::{
    Decision, Ending, Entrant, FaultKind, Level, Match, Slot, Sprt, SprtVerdict, Stop, TimeControl,
    Turn,
};
use board_core::{Checkers, Game, Position, Side};
use board_pdn::Reader;

use crate::{first_move, played, refusal, trial};

fn hanging(on_turn: impl Fn() + Clone + Send + Sync + 'static) -> Entrant<Checkers> {
    Entrant::bot("hanging", move || {
        let on_turn = on_turn.clone();
        move |turn: &Turn<Checkers>| {
            on_turn();
            while !turn.stop().is_stopped() {
                thread::sleep(Duration::from_millis(1));
            }
            Ok(Decision::new(turn.game().position().legal_moves()[0]))
        }
    })
}

fn illegal() -> Entrant<Checkers> {
    Entrant::function("illegal", |_: &Game<Checkers>| "1-5".parse().unwrap())
}

#[test]
fn a_seed_decides_the_games_whatever_the_jobs() {
    let games = |seed, jobs| {
        let level = Entrant::<Checkers>::level(Level::Beginner);
        let contest = trial(level).with_pairs(2).with_max_plies(20).with_seed(seed).with_jobs(jobs);
        played(contest).0.iter().map(|it| it.game().clone()).collect::<Vec<_>>()
    };
    assert!(games(1, 1) == games(1, 3) && games(1, 1) != games(2, 1));
}

#[test]
fn a_record_has_the_names_as_text_and_each_moves_score_and_time() {
    let name = "\"]} \u{1b}[2J";
    let level = Entrant::<Checkers>::level(Level::Max).with_name(name).with_parameter("hash", "1");
    let (games, standing) = played(trial(level).with_max_plies(8));
    assert_eq!((standing.draws(), standing.unfinished()), (2, 2));
    assert!(standing.effort(Slot::First).nodes_per_second().is_some());
    assert_eq!(standing.effort(Slot::Second).nodes_per_second(), None);

    let text = games[1].record().to_string();
    let record = Reader::new(text.as_bytes()).records::<Checkers>().next().unwrap().unwrap();
    assert_eq!(record.tag("Black"), Some(&*format!("{name} hash=1")));
    assert_eq!((record.tag("Result"), record.game()), (Some("1/2-1/2"), games[1].game().clone()));
    assert!(!text.contains('\u{1b}') && text.matches("s}").count() == 5, "{text}");
    assert!(games[1].moves().iter().all(|it| it.score().is_some() == (it.side() == Side::Black)));
}

#[test]
fn a_function_that_fails_loses_each_game() {
    let panicking =
        Entrant::function("panicking", |_: &Game<Checkers>| panic!("out of {}", "ideas"));
    for (entrant, kind, cause) in
        [(panicking, FaultKind::Crash, "out of ideas"), (illegal(), FaultKind::IllegalMove, "1-5")]
    {
        let (games, standing) = played(trial(entrant));
        assert_eq!((standing.losses(), standing.faults(Slot::First, kind)), (2, 2));
        assert!(standing.to_string().contains("-2 (2 forfeited)"), "{standing}");
        assert!(games[0].record().tag("Forfeit").unwrap().contains(cause));
    }
}

#[test]
fn a_function_that_hangs_loses_on_time() {
    let clock = TimeControl::Clock { time: Duration::from_millis(5), increment: Duration::ZERO };
    let (games, _) =
        played(Match::new(hanging(|| {}), hanging(|| {})).with_time_control(clock).with_pairs(1));
    for game in games {
        assert!(matches!(game.ending(), Ending::Forfeit(Side::White, _)));
        assert_eq!(game.record().tag("Termination"), Some("time forfeit"));
    }
}

#[test]
fn a_clock_gains_its_increment_and_loses_the_time_spent() {
    let (time, increment) = (Duration::from_secs(600), Duration::from_secs(7));
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let bot = Entrant::bot("watching", move || {
        let log = Arc::clone(&log);
        move |turn: &Turn<Checkers>| {
            log.lock().unwrap().push(turn.time_control());
            Ok(Decision::new(turn.game().position().legal_moves()[0]))
        }
    });
    let control = TimeControl::Clock { time, increment };
    let (games, _) = played(trial(bot).with_time_control(control).with_max_plies(6));
    let time = time + increment - games[0].moves()[0].time();
    assert_eq!(
        seen.lock().unwrap()[..3],
        [control, TimeControl::Clock { time, increment }, control]
    );
}

#[test]
fn a_stopped_match_counts_no_game_that_was_under_way() {
    let stop = Stop::new();
    let stopper = stop.clone();
    let (games, standing) = played(trial(hanging(move || stopper.stop())).with_stop(stop));
    assert_eq!((games.len(), standing.to_string()), (0, "0 games: +0 =0 -0".into()));
}

#[test]
fn a_limit_on_nodes_does_not_change_a_level() {
    let [few, many] = [1, 1_000_000].map(|nodes| {
        let contest = trial::<Checkers>(Entrant::level(Level::Hard)).with_max_plies(20);
        let (games, standing) = played(contest.with_time_control(TimeControl::Nodes(nodes)));
        assert!(standing.to_string().contains("=2 -0 (2 unfinished)"), "{standing}");
        games[0].game().clone()
    });
    assert_eq!(few, many);
}

#[test]
fn an_sprt_ends_the_match_once_it_is_decided() {
    let sprt = Sprt::new(0.0, 10.0).unwrap();
    let (_, standing) = played(trial(illegal()).with_pairs(100).with_sprt(sprt));
    assert_eq!((standing.games(), sprt.verdict(standing.pairs())), (40, SprtVerdict::Failed));
}

#[test]
fn unusable_settings_are_named() {
    let max = || Entrant::<Checkers>::level(Level::Max);
    let cases = [
        (trial(max()).with_jobs(0), "jobs must be from 1 to 1024"),
        (trial(max()).with_pairs(usize::MAX), "pairs must be from 1"),
        (trial(max()).with_time_control(TimeControl::MoveTime(Duration::MAX)), "the time"),
        (trial(max()).with_rules("luck"), "luck"),
        (trial(max().with_parameter("thread", "2")), "no parameter thread"),
        (trial(max().with_parameter("hash", "big")), "hash must be a whole number"),
        (trial(first_move().with_parameter("hash", "1")), "no parameter hash"),
        (trial(Entrant::level(Level::Hard).with_parameter("book", "true")), "no parameter book"),
        (Match::new(Entrant::library("a.so").with_library_host(["absent"]), max()), "install"),
        (Match::new(Entrant::library("a.so").with_library_host([""; 0]), max()), "is empty"),
        (trial(Entrant::parse("nromal").unwrap()), "nor one of the levels"),
        (trial(Entrant::parse("cake.dll").unwrap()), "no limit on nodes"),
    ];
    for (contest, cause) in cases {
        let refusal = refusal(contest);
        assert!(refusal.contains(cause), "{refusal}");
    }
}
