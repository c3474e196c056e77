//! `board moves`.

use crate::common::{board, board_with_input};
use serde_json::json;

#[test]
fn json_has_the_position_and_its_moves() {
    let run = board(&["moves", "checkers", "--moves", "10-14 23-18", "--json"]);
    let fen = "B:W18,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,11,12,14";
    let full_fen = format!("{fen}:H0:F2");
    let expected = json!({ "fen": fen, "full_fen": full_fen, "moves": ["14x23"], "outcome": null, "opening": "Denny", "ballot": null, "margin": null });
    assert_eq!(run.json(), [expected]);
}

#[test]
fn the_opening_is_named_through_a_transposition() {
    let args = ["moves", "checkers", "--moves", "9-13 23-19 11-15"];
    assert!(board(&args).stdout.contains("\nOpening: Will o' the Wisp, ballot 127\n"));
    assert_eq!(board(&[&args[..], &["--json"]].concat()).json()[0]["ballot"], 127);
    assert_eq!(board(&["moves", "ugolki", "--json"]).json()[0]["opening"], json!(null));
}

#[test]
fn the_full_fen_gives_the_same_outcome() {
    let run = board(&["moves", "checkers", "--fen", "B:WK32:BK1:H79", "--moves", "1-5", "--json"]);
    let drawn = &run.json()[0];
    assert_eq!(drawn["outcome"]["reason"], "no-progress");
    let again =
        board(&["moves", "checkers", "--fen", drawn["full_fen"].as_str().unwrap(), "--json"]);
    assert_eq!(&again.json()[0], drawn);
}

#[test]
fn rule_options_change_the_moves() {
    let run = board(&["moves", "ugolki", "--rules", "home=3x4", "--json"]);
    assert_eq!(run.json()[0]["moves"].as_array().unwrap().len(), 14);
}

#[test]
fn outcomes_have_a_winner_and_a_reason() {
    let blocked = board(&["moves", "checkers", "--fen", "B:W32:B28", "--json"]);
    assert_eq!(blocked.json()[0]["outcome"], json!({ "winner": "white", "reason": "no-moves" }));

    let twice = "1-5 32-28 5-1 28-32 ".repeat(2);
    let drawn = board(&["moves", "checkers", "--fen", "B:WK32:BK1", "--moves", &twice, "--json"]);
    assert_eq!(drawn.json()[0]["outcome"], json!({ "winner": null, "reason": "repetition" }));
}

#[test]
fn a_won_race_has_a_margin_here_and_in_a_record() {
    let (fen, rules) = ("W:Wg6,h7,g8,h8:Ba1,b1,a2,b5", "home=2x2");
    let args = ["moves", "ugolki", "--fen", fen, "--rules", rules, "--moves", "g6-g7"];
    let margin = json!({ "least": 3, "most": 3 });
    assert!(board(&args).stdout.ends_with("White wins, by 3 moves.\n"));
    assert_eq!(board(&[&args[..], &["--json"]].concat()).json()[0]["margin"], margin);

    let tags = format!("[Variant \"Ugolki\"] [Rules \"{rules}\"] [FEN \"{fen}\"]");
    let records = format!("{tags} 1. g6-g7 1-0\n\n{tags} 1. g6-g5 1-0\n");
    let games = board_with_input(&["replay", "-", "--json"], records.as_bytes()).json();
    assert_eq!(
        [games[0].get("margin"), games[1].get("margin")],
        [Some(&margin), Some(&json!(null))]
    );
}

#[test]
fn people_get_a_diagram_and_a_list() {
    let run = board(&["moves", "checkers", "--fen", "W:W22:B11,18"]);
    assert!(run.stdout.contains("a b c d e f g h"), "{run:?}");
    assert!(run.stdout.ends_with("White to move: 22x15x8\n"), "{run:?}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    board(&["moves", "chess"]).assert_refused("checkers, ugolki");
    board(&["moves", "checkers", "--fen", "W:W5:B5"]).assert_refused("square 5 is used twice");
    board(&["moves", "ugolki", "--rules", "flying"]).assert_refused("no rule option \"flying\"");
    board(&["moves", "checkers", "--moves", "10-14 23-18 11-15"])
        .assert_refused("a capture is compulsory: 14x23");
}
