//! `board review`.

use std::fs;

use crate::common::{Run, board, board_with_input};

const GIVEAWAY: &str = "[Event \"Lesson\"] [FEN \"B:W23:B14\"] 14-18 {Oops} 23x14 0-1\n";

fn review(game: &str, args: &[&str]) -> Run {
    board_with_input(&[&["review", "-", "--nodes", "20000"], args].concat(), game.as_bytes())
}

#[test]
fn each_move_gets_a_verdict() {
    let moves = review(GIVEAWAY, &["--json"]).json();
    let field = |index: usize, key: &str| moves[index][key].as_str().unwrap();
    assert_eq!(
        (field(0, "move"), field(0, "best"), field(0, "verdict")),
        ("14-18", "14-17", "blunder")
    );
    assert_eq!((field(0, "proven"), field(1, "verdict"), moves.len()), ("loss", "forced", 2));
    assert_eq!(
        (moves[0]["score"].as_i64(), moves[1]["score"].as_i64()),
        (Some(-29_998), Some(29_999))
    );
}

#[test]
fn a_sound_opening_has_no_marks_and_a_gift_of_a_man_has() {
    assert!(review("11-15 23-19 8-11 22-17 4-8", &[]).stdout.contains("found no mistake"));
    let text = review("11-15 23-19 12-16 19x12", &[]).stdout;
    assert!(
        text.contains("2. 12-16?") && text.contains("Better was") && text.contains('█'),
        "{text}"
    );
}

#[test]
fn a_missed_win_in_ugolki_is_a_blunder() {
    let game = "[Variant \"Ugolki\"]
        [FEN \"W:Wf5,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,c4\"] f5-f4 c4-c3";
    let moves = review(game, &["--json"]).json();
    assert_eq!(
        [&moves[0]["verdict"], &moves[0]["best"], &moves[1]["verdict"]],
        ["blunder", "f5-f6", "best"]
    );
}

#[test]
fn the_annotated_record_keeps_its_notes_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pdn").display().to_string();
    assert_eq!(review(&format!("9-14 * {GIVEAWAY}"), &["--game", "2", "--write", &file]).status, 0);
    let written = fs::read_to_string(&file).unwrap().replace('\n', " ");
    assert!(
        written.contains("Lesson") && written.contains("14-18?? {Oops} {A blunder:"),
        "{written}"
    );
    assert!(written.contains("(1... 14-17"), "{written}");
    assert_eq!(board(&["replay", &file]).stdout, "1 game, 2 plies: all legal\n");
}

#[test]
fn games_that_cannot_be_reviewed_say_why() {
    review(GIVEAWAY, &["--game", "3"]).assert_refused("there is no game 3");
    review("[Event \"x\"] *", &[]).assert_refused("no moves to review");
    review(GIVEAWAY, &["--write", "no/such.pdn"]).assert_refused("cannot write");
    let illegal = review("11-15 11-16", &[]);
    assert!(illegal.status == 1 && illegal.stderr.contains("game 1, line 1, ply 2"), "{illegal:?}");
}

#[test]
fn a_review_and_its_notes_come_in_russian_with_either_names_for_the_squares() {
    let run = review(GIVEAWAY, &["--lang", "ru", "--squares", "letters", "--write", "-"]);
    for said in
        ["1. c5-d4?? — зевок: у чёрных было", "Лучше было c5-b4", "Чёрные: 0 ошибок, 1 зевок"]
    {
        assert!(run.stderr.contains(said), "{run:?}");
    }
    assert!(run.stdout.contains("14-18?? {Oops}") && run.stdout.contains("{Зевок:"), "{run:?}");
}
