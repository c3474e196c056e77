//! `board analyse`.

use crate::common::board;
use serde_json::{Value, json};

fn analyse(args: &[&str]) -> Value {
    let run = board(&[&["analyse"], args, &["--json", "--hash", "1"]].concat());
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let [object] = run.json().try_into().unwrap();
    object
}

#[test]
fn reports_its_lines_at_the_depth_asked_for() {
    let report = analyse(&["checkers", "--depth", "5", "--lines", "3", "--threads", "2"]);
    assert_eq!((&report["depth"], &report["proven"]), (&json!(5), &Value::Null));
    assert_eq!(report["lines"].as_array().unwrap().len(), 3);
    assert_eq!(report["lines"][0]["moves"][0], report["best"]);
    assert_eq!(report["lines"][0]["score"], report["score"]);
    assert!(report["nodes"].as_u64() > Some(100) && report["seconds"].is_f64());
}

#[test]
fn only_limits_the_moves_to_choose_from() {
    let report = analyse(&["checkers", "--depth=5", "--lines=7", "--only", " 9-13, 12-16"]);
    let lines = report["lines"].as_array().unwrap();
    let mut firsts: Vec<_> = lines.iter().map(|line| line["moves"][0].as_str().unwrap()).collect();
    firsts.sort_unstable();
    assert_eq!(firsts, ["12-16", "9-13"]);
}

#[test]
fn a_proven_win_comes_with_its_distance() {
    let report = analyse(&["checkers", "--fen", "W:W22:B11,18", "--nodes", "1000"]);
    assert_eq!([&report["best"], &report["proven"]], ["22x15x8", "win"]);
    assert_eq!(report["plies"], 1);
}

#[test]
fn a_finished_game_has_no_best_move() {
    let lost = analyse(&["checkers", "--fen", "B:W32:B28"]);
    assert_eq!((&lost["best"], &lost["proven"]), (&Value::Null, &json!("loss")));
    let moves = "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32";
    let drawn = analyse(&["checkers", "--fen", "B:WK32:BK1", "--moves", moves]);
    assert_eq!((&drawn["best"], &drawn["proven"]), (&Value::Null, &json!("draw")));
}

#[test]
fn the_american_spelling_prints_for_people() {
    let run = board(&["analyze", "ugolki", "--depth", "2", "--rules", "diagonal"]);
    assert!(run.stdout.lines().last().unwrap().starts_with("Best move for White: "), "{run:?}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let cases = [
        ("--depth=0", "from 1 to 120"),
        ("--depth=1000000", "from 1 to 120"),
        ("--threads=0", "1 to 256 threads"),
        ("--hash=99999999999", "hash table"),
        ("--lines=0", "--lines"),
        ("--fen=W:W33:B1", "no square \"33\""),
        ("--moves=10-14 23-18 11-15", "a capture is compulsory: 14x23"),
        ("--only=11-15 22-18", "move 2 of --only"),
        ("--only=", "at least one move"),
        ("--rules=diagonal", "no rule option \"diagonal\""),
        ("--endgames=no/such/folder", "no/such/folder"),
    ];
    for (flag, cause) in cases {
        board(&["analyse", "checkers", flag]).assert_refused(cause);
    }
}

#[test]
fn databases_prove_what_a_shallow_search_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    assert_eq!(board(&["endgames", "build", "--pieces", "3", "--dir", dir]).status, 0);
    let with = |fen| analyse(&["checkers", "--fen", fen, "--depth", "2", "--endgames", dir]);
    assert_eq!(with("B:WK32:BK1,K5")["plies"], 31);
    let results = [
        ("B:WK32:BK1,K5", "win"),
        ("W:WK28:BK1,K5", "loss"),
        ("B:WK32:BK1", "draw"),
        ("B:W30:B3", "win"),
    ];
    for (fen, result) in results {
        let report = with(fen);
        let line = &report["lines"][0];
        assert_eq!([&report["proven"], &line["proven"]], [result; 2], "{fen}");
        let moves: Vec<_> =
            line["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        assert!(result == "draw" || report["plies"] == moves.len(), "{report}");
        let end = analyse(&["checkers", "--fen", fen, "--moves", &moves.join(" ")]);
        assert!(!end["outcome"].is_null(), "{report}");
    }
    assert_eq!(with("B:WK32:BK1,K5:H60")["proven"], Value::Null);
    assert_eq!(
        analyse(&["checkers", "--fen", "B:WK32:BK1,K5", "--depth", "2"])["proven"],
        Value::Null
    );
}

#[test]
fn each_answers_before_its_input_has_ended() {
    use std::{
        io::{BufRead, BufReader, Write},
        process::Stdio,
    };

    // The reader of PDN looks ahead by the 1 MiB that a game may take.
    let games = format!("[Event \"a\"]\n1. 11-15 {{{}}} *\n", "x".repeat(100_000)).repeat(12);
    for (input, start) in [("B:WK32:BK1\n", "line 1: "), (&games, "game 1: ")] {
        let mut command =
            crate::common::command(&["analyse", "checkers", "--each=-", "--depth=1", "--hash=1"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().starts_with(start));
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn each_refuses_an_endless_line_and_skips_an_endless_note() {
    let long = "1".repeat(2 << 20);
    let input = format!("B:WK32:BK1 # {long}\nB:WK32:BK{long}\nW:WK32:BK1");
    let args = ["analyse", "checkers", "--each=-", "--depth=1", "--hash=1", "--json"];
    let run = crate::common::board_with_input(&args, input.as_bytes());
    let errors: Vec<_> = run.json().iter().map(|object| object["error"].clone()).collect();
    assert_eq!(json!(errors), json!([null, "line 2: it is longer than 4096 bytes", null]));
    assert_eq!(run.status, 1);
}
