//! What users have stored. The files in `golden/` are never changed, only
//! added to.

use std::fs;

use crate::common::{board, board_with_input};
use serde_json::json;

fn golden(name: &str) -> String {
    format!("{}/tests/golden/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_saved_game_goes_on_with_its_rules_sides_level_and_result() {
    let folder = tempfile::tempdir().unwrap();
    for (name, state) in [
        ("checkers.pdn", "Black to move, and must capture."),
        ("ugolki.pdn", "White wins: Black resigned."),
    ] {
        let copy = folder.path().join(name);
        let commands = format!("save {}\n", copy.display());
        let run = board_with_input(&["play", "--load", &golden(name)], commands.as_bytes());
        assert!(run.stdout.contains(state), "{run:?}");
        assert_eq!(fs::read_to_string(copy).unwrap(), fs::read_to_string(golden(name)).unwrap());
    }
}

#[test]
fn an_annotated_record_opens_whole() {
    let (folder, path) = (tempfile::tempdir().unwrap(), golden("annotated.pdn"));
    let copy = folder.path().join("copy.pdn");
    let game = &board(&["replay", &path, "--json", "--write", copy.to_str().unwrap()]).json()[0];
    let tags = json!({ "Event": "Club \"night\" \u{1}", "White": "Уголок", "Result": "0-1" });
    assert_eq!((&game["tags"], &game["warnings"]), (&tags, &json!([])));
    assert_eq!(game["fen"], "B:W25:BK10,11,19");
    assert_eq!(fs::read_to_string(copy).unwrap(), fs::read_to_string(path).unwrap());
}

#[test]
fn a_suite_is_checked_whole() {
    let run = board(&["verify", &golden("suite.tsv")]);
    assert!(run.stdout.ends_with("0 of 4 failed; counts: 9 matched, 0 skipped\n"), "{run:?}");
}
