//! No name or other text of a user's reaches the terminal as a code that it would obey.

#![cfg(unix)]

use std::fs;

use crate::common::{Run, board, board_with_input};

const NAME: &str = "a\x1b]0;title\x07\u{9b}2J\u{202e}z";

#[track_caller]
fn assert_printable(run: Run) {
    let text = format!("{}{}", run.stdout, run.stderr);
    let is_obeyed = |letter: char| letter.is_control() && letter != '\n' || letter == '\u{202e}';
    assert!(!text.contains(is_obeyed), "{run:?}");
    assert!(text.contains("2J"), "the name is not shown: {run:?}");
}

#[test]
fn the_name_of_a_folder() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join(NAME);
    let dir = folder.to_str().unwrap();
    let build = ["endgames", "build", "--pieces", "2", "--dir", dir];
    let verify = ["endgames", "verify", "--dir", dir];
    let analyse = ["analyse", "checkers", "--depth", "1", "--endgames", dir];
    assert_printable(board(&verify));
    assert_printable(board(&analyse));
    assert_printable(board(&build));
    assert_printable(board(&[&build[..], &["--json"]].concat()));

    fs::write(folder.join("1m0k-1m0k.dtw"), "damaged").unwrap();
    for command in [&verify[..], &analyse, &build] {
        assert_printable(board(command));
    }
}

#[test]
fn the_name_of_a_file_and_its_text() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join(NAME);
    let file = path.to_str().unwrap();
    for command in ["replay", "review", "verify"] {
        assert_printable(board(&[command, file]));
    }
    let game = format!("[Event \"{NAME}\"] 11-15");
    for flags in [&["--list"][..], &["--json"], &["--write", file], &["--write", "-"]] {
        assert_printable(board_with_input(&[&["replay", "-"], flags].concat(), game.as_bytes()));
    }
}

#[test]
fn an_argument_that_is_refused() {
    for flag in ["--fen", "--moves", "--rules"] {
        let run = board(&["moves", "checkers", flag, &NAME.replace("2J", "").replace('a', "2J")]);
        assert_printable(Run { stderr: run.stderr.replace("2j", "2J"), ..run });
    }
}
