//! `board race`.

use crate::common::board;
use serde_json::json;

const TWO_TO_GO: &str = "W:Wd6,g6,h6,f7,g7,h7,f8,g8,h8:B";
const BOTH_ARMIES: &str = "W:Wd6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3";

#[test]
fn a_lone_army_gets_its_moves() {
    let run = board(&["race", "--fen", TWO_TO_GO, "--json"]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert_eq!(run.json()[0]["moves"], json!(["d6-e6", "e6-f6"]));
    let run = board(&["race", "--fen", TWO_TO_GO]);
    assert_eq!(run.stdout, "White fills the goal in 2 moves: d6-e6 e6-f6\n");
}

#[test]
fn the_side_to_move_races_after_the_moves_given() {
    let run = board(&["race", "--fen", BOTH_ARMIES, "--moves", "d6-e6"]);
    let note = "White's men are left out: in a game they may be in the way.";
    assert_eq!(run.stdout, format!("Black fills the goal in 1 move: d3-c3\n{note}\n"));
}

#[test]
fn the_rules_choose_the_goal_and_the_directions() {
    let fen = "W:We5,g6,h6,f7,g7,h7,f8,g8,h8:B";
    let run = board(&["race", "--fen", fen, "--rules", "diagonal", "--json"]);
    assert_eq!(run.json()[0]["moves"], json!(["e5-f6"]));
    board(&["race", "--fen", fen, "--rules", "home=4x4"]).assert_refused("9 men, and needs 16");
}

#[test]
fn a_filled_goal_needs_no_moves() {
    let run = board(&["race", "--fen", &TWO_TO_GO.replace("d6", "f6"), "--json"]);
    assert_eq!(run.json()[0]["moves"], json!([]));
}

#[test]
fn unusable_input_is_refused() {
    board(&["race", "--fen", &TWO_TO_GO.replacen('W', "B", 1)]).assert_refused("Black has 0 men");
    board(&["race", "--fen", "W:Wa9:B"]).assert_refused("a9");
    board(&["race", "--memory", "0"]).assert_refused("--memory");
    board(&["race", "--memory", "1"]).assert_refused("cannot be solved in 1.0 MiB");
}
