use std::{collections::HashSet, env, fs, path::Path};

use board_book::{
    Opening, Openings,
    board_core::{Checkers, Game, Notation},
};

fn played(line: &str) -> Game<Checkers> {
    let mut game = Game::default();
    game.play_all(line).unwrap();
    game
}

fn opening(line: &str) -> Option<Opening> {
    Openings::checkers().identify(&played(line))
}

fn said(line: &str) -> String {
    opening(line).unwrap().to_string()
}

#[test]
fn each_name_is_found_at_the_end_of_its_line() {
    let rows: Vec<_> = include_str!("../../src/names.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 34);
    for (name, line) in rows.iter().map(|row| row.split_once('\t').unwrap()) {
        assert_eq!(opening(line).unwrap().name(), Some(name));
    }
}

#[test]
fn the_last_name_stays_and_transpositions_count() {
    assert_eq!(opening(""), None);
    assert_eq!(said("11-15"), "Old Faithful");
    assert_eq!(said("11-15 22-18 15x22 25x18 8-11 29-25"), "Single Corner, ballot 120");
    assert_eq!(said("11-15 22-17 8-11 23-19 4-8"), "Old Fourteenth, ballot 116");
    assert_eq!(said("9-14 22-18 6-9"), "Double Corner, ballot 64");
    assert_eq!(said("9-13 21-17 10-14"), "Edinburgh, ballot 3 (barred)");
    // This loses a man, and so is no ballot.
    assert_eq!(said("9-13 22-18 5-9"), "Edinburgh");
}

#[test]
fn a_game_from_a_position_has_that_positions_opening() {
    let fen = played("11-15 23-18").fen();
    let opening = Openings::checkers().identify(&Checkers::new_game(Some(&fen), "").unwrap());
    assert_eq!(opening.unwrap().name(), Some("Cross"));
}

#[test]
fn there_are_174_ballots_and_156_can_be_drawn() {
    let openings = Openings::checkers();
    let ballots = openings.ballots();
    assert_eq!(ballots.len(), 174);
    for (ballot, number) in ballots.iter().zip(1..) {
        assert_eq!(ballot.number(), number);
        assert_eq!(opening(ballot.moves()).unwrap().ballot(), Some(ballot));
    }
    assert_eq!(ballots[0].moves(), "9-13 21-17 5-9");
    assert_eq!(ballots[173].moves(), "12-16 24-20 10-15");

    let drawn: Vec<_> = (0..3_000).map(|seed| openings.draw_ballot(seed).unwrap()).collect();
    assert!(drawn.iter().all(|ballot| !ballot.is_barred()));
    assert_eq!(drawn.iter().map(|ballot| ballot.number()).collect::<HashSet<_>>().len(), 156);
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_has_the_same_ballots() {
    let path = Path::new(&env::var("BOARD_CORPUS").unwrap()).join("three_move_ballots.tsv");
    let listed = fs::read_to_string(path).unwrap().replace("mailplay", "crossboard");
    let ours = Openings::checkers().ballots().iter().map(|ballot| {
        let status = if ballot.is_barred() { "barred" } else { "crossboard" };
        let position = *played(ballot.moves()).position();
        format!("{}\t{}\t{status}\t{position}", ballot.number(), ballot.moves())
    });
    assert_eq!(ours.collect::<Vec<_>>(), listed.lines().skip(1).collect::<Vec<_>>());
}
