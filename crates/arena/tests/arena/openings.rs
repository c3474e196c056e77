//! Where the games start.

use std::{collections::HashSet, env, fs::File, path::Path};

use board_arena::{Match, MatchGame, OpeningSet, TimeControl};
use board_core::{Checkers, Notation, Ugolki};
use board_pdn::Reader;
use board_play::board_book::ElevenManBallot;

use crate::{first_move, played, refusal, trial};

fn table(text: &str) -> OpeningSet<Checkers> {
    OpeningSet::read(Path::new("openings"), text.as_bytes(), "").unwrap()
}

/// A match whose games end where their openings do.
fn openings_only<P: MatchGame>() -> Match<P> {
    Match::new(first_move(), first_move())
        .with_time_control(TimeControl::Nodes(1))
        .with_max_plies(1)
}

fn distinct_ends<P: MatchGame>(contest: Match<P>) -> usize {
    let games = played(contest).0;
    for pair in games.chunks(2) {
        assert!(pair[0].game() == pair[1].game() && pair[0].first_side() != pair[1].first_side());
    }
    games.iter().map(|it| *it.game().position()).collect::<HashSet<P>>().len()
}

#[test]
fn each_opening_is_played_once_with_each_colour() {
    assert_eq!(distinct_ends(openings_only::<Checkers>()), 156);
    assert_eq!(distinct_ends(openings_only::<Ugolki>().with_openings(OpeningSet::random(3))), 100);
    let pdn = table("[Event \"a\"]\n1. 11-15 *\n\n[Event \"b\"]\n1. 9-13 *\n");
    assert_eq!(distinct_ends(openings_only().with_openings(pdn)), 2);
}

#[test]
fn ugolki_starts_from_four_plies_under_the_rules_of_the_match() {
    let (games, _) = played(openings_only::<Ugolki>().with_rules("home=3x4").with_pairs(1));
    assert_eq!((games[0].game().moves().len(), &*games[0].game().rules()), (4, "home=3x4"));
}

#[test]
fn a_game_that_states_no_rules_gets_those_of_the_match() {
    let rules = "tournament,home=3x4";
    let pdn = OpeningSet::read(Path::new("a.pdn"), &b"1. c3-c4 f6-f5 *"[..], rules).unwrap();
    let (games, _) = played(openings_only::<Ugolki>().with_rules(rules).with_openings(pdn));
    let mut expected = Ugolki::new_game(None, rules).unwrap();
    expected.play_all("c3-c4 f6-f5").unwrap();
    assert!(*games[0].game() == expected);
}

#[test]
fn openings_that_do_not_suit_the_match_are_refused() {
    let cases = [
        (
            trial(first_move()).with_openings(OpeningSet::eleven_man()).with_pairs(2401),
            "run out after 2400",
        ),
        (
            trial(first_move()).with_openings(table("B:W30:B1\nB:W30:B1")).with_pairs(2),
            "run out after 1,",
        ),
        (
            trial(first_move()).with_openings(OpeningSet::random(0)).with_pairs(2),
            "run out after 1,",
        ),
        (
            trial(first_move()).with_rules("repetitions=2").with_openings(table("B:W30:B1")),
            "has the basic rules, and the match has \"repetitions=2\"",
        ),
        (trial(first_move()).with_openings(table("B:W30:B1\nB:W30:B")), "2 is a finished game"),
        (trial(first_move()).with_openings(table("B:WK30:BK1:H9")), "counter running"),
        (trial(first_move()).with_openings([].into_iter().collect()), "no openings"),
    ];
    for (contest, cause) in cases {
        let refusal = refusal(contest);
        assert!(refusal.contains(cause), "{refusal}");
    }
    let ugolki = trial::<Ugolki>(first_move()).with_openings(OpeningSet::ballots());
    assert!(refusal(ugolki).contains("has no three-move openings"));
}

#[test]
#[ignore = "it needs the folder that BOARD_CORPUS names"]
fn the_11_man_ballots_that_are_not_barred_are_those_of_the_corpus() {
    let corpus = env::var_os("BOARD_CORPUS").expect("BOARD_CORPUS is not set");
    let file = File::open(Path::new(&corpus).join("11_man_english.pdn")).unwrap();
    let listed: HashSet<Checkers> =
        Reader::new(file).games().map(|it| *it.unwrap().position()).collect();
    assert_eq!((ElevenManBallot::all().len(), listed.len()), (2_500, 2_400));
    assert!(listed == Checkers::eleven_man_ballots().into_iter().collect());
}
