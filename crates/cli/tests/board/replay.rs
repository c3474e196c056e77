//! `board replay`.

use std::{fs, process::Stdio};

use crate::common::{board, board_with_input};
use serde_json::json;

const MIXED: &str = "[Event \"One\x1b[2J\"]\n[FEN \"W:W22:B11,18\"]\n22x8 0-1\n\n\
                     [Event \"Two\"]\n11-15 11-16 *\n\n[Variant \"Ugolki\"]\nb3-d3 *\n";

#[test]
fn json_has_a_line_for_each_game() {
    let run = board_with_input(&["replay", "-", "--json"], MIXED.as_bytes());
    let games = run.json();
    assert_eq!((run.status, games.len()), (1, 3));
    let brief =
        |game: &serde_json::Value| json!([game["game"], game["plies"], game["error"].is_null()]);
    assert_eq!(
        games.iter().map(brief).collect::<Vec<_>>(),
        [json!([1, 1, true]), json!([2, 1, false]), json!([3, 1, true])]
    );
    assert_eq!((&games[0]["fen"], &games[2]["kind"]), (&json!("B:W8:B"), &json!("ugolki")));
    assert_eq!((&games[1]["line"], &games[1]["legal_moves"][0]), (&json!(6), &json!("21-17")));
}

#[test]
fn people_get_the_faults_and_a_summary() {
    let run = board_with_input(&["replay", "-", "--list"], MIXED.as_bytes());
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!(lines[0], "game 1: One\\u{1b}[2J, 0-1, 1 ply, ends at B:W8:B");
    assert!(
        lines[1].starts_with("game 2, line 6, ply 2: 11-16 is refused: there is no piece on 11")
    );
    assert_eq!(lines[3], "3 games, 3 plies: 1 failed");

    let clean = board_with_input(&["replay", "-"], b"11-15");
    assert_eq!((clean.status, clean.stdout.as_str()), (0, "1 game, 1 ply: all legal\n"));
}

#[test]
fn writing_never_loses_a_game_of_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] =
        ["in.pdn", "out.pdn"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, MIXED).unwrap();

    let run = board(&["replay", &input, "--write", &output]);
    assert!(run.status == 1 && run.stderr.contains("without the 1 that failed"), "{run:?}");
    let written = fs::read_to_string(&output).unwrap();
    assert_eq!(board(&["replay", &output, "--write", &output]).status, 0);
    assert_eq!(fs::read_to_string(&output).unwrap(), written);

    assert!(board(&["replay", &input, "--write", &input]).stderr.contains("left as it is"));
    assert_eq!(fs::read_to_string(&input).unwrap(), MIXED);
    assert_eq!(board_with_input(&["replay", "-", "--write", &output], b"1-32").status, 1);
    assert_eq!(fs::read_to_string(&output).unwrap(), written);
}

#[test]
fn a_closed_pipe_does_not_stop_the_writing() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] =
        ["in.pdn", "out.pdn"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, "11-15 *\n".repeat(2000)).unwrap();
    let mut command = crate::common::command(&["replay", &input, "--json", "--write", &output]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(fs::read_to_string(&output).unwrap().matches("11-15").count(), 2000);
}

#[test]
fn unusable_input_is_refused() {
    board(&["replay", "no-such.pdn"]).assert_refused("cannot read no-such.pdn");
    board_with_input(&["replay", "-"], b"").assert_refused("there is no game in standard input");
    board_with_input(&["replay", "-"], b"PK\x03\x04\0\0zip file").assert_refused("not text");
    board_with_input(&["replay", "-", "--write", "no/such.pdn"], b"11-15")
        .assert_refused("cannot write");
}

#[test]
fn a_game_has_its_moves_and_its_opening() {
    let pdn = b"1. 11-15 22-18 2. 15x22 *";
    let game = &board_with_input(&["replay", "-", "--json"], pdn).json()[0];
    assert_eq!(game["moves"], json!(["11-15", "22-18", "15x22"]));
    assert_eq!((&game["opening"], &game["ballot"]), (&json!("Single Corner"), &json!(120)));
    let listed = board_with_input(&["replay", "-", "--list"], pdn).stdout;
    assert!(listed.contains("(Single Corner, ballot 120), 3 plies"), "{listed}");
}
