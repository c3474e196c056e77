//! `board verify`.

use std::fs;

use crate::common::{board, board_with_input};
use serde_json::json;

const ONE_WRONG: &[u8] = b"checkers\t-\tB:W10,32:B15\t2,9\nugolki\t-\tstart\t12,144\n";

#[test]
fn the_built_in_suite_passes() {
    let run = board(&["verify", "--max-leaves", "1e5", "--json"]);
    assert_eq!((run.status, run.json().len()), (0, 28), "{run:?}");
    assert!(run.json().iter().all(|case| case["ok"] == true && case["matched"] != 0));
}

#[test]
fn a_mismatch_fails_with_its_case_depth_and_divide() {
    let run = board_with_input(&["verify", "-"], ONE_WRONG);
    let expected = "FAILED  checkers B:W10,32:B15: depth 2 should have 9, but has 8\n  \
                    15-18 4\n  15-19 4\n\
                    ok      ugolki start: 2 matched\n\
                    cases: 1 of 2 failed; counts: 3 matched, 0 skipped\n";
    assert_eq!((run.status, run.stdout.as_str()), (1, expected));

    let cases = board_with_input(&["verify", "-", "--json"], ONE_WRONG).json();
    let divide = json!({ "15-18": "4", "15-19": "4" });
    let mismatch = json!({ "depth": 2, "expected": "9", "found": "8", "divide": divide });
    assert_eq!((&cases[0]["ok"], &cases[0]["mismatch"]), (&json!(false), &mismatch));
    assert_eq!(cases[1]["ok"], true);
}

#[test]
fn every_file_is_read_before_any_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let [good, bad, missing] =
        ["good", "bad", "missing"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&good, "checkers\t-\tstart\t7").unwrap();
    fs::write(&bad, "\ncheckers\t-\tstart\tseven").unwrap();

    assert_eq!(board(&["verify", &good, &good, "--json"]).json().len(), 2);
    board(&["verify", &good, &bad]).assert_refused("line 2: the count at depth 1");
    board(&["verify", &good, &missing]).assert_refused("missing");
    board_with_input(&["verify", "-"], b"").assert_refused("there are no cases");
}

#[test]
fn checking_nothing_is_no_success() {
    let run = board(&["verify", "--max-leaves", "0"]);
    assert!(run.status == 2 && run.stderr.contains("nothing was checked"), "{run:?}");
    board(&["verify", "--max-leaves", "many"]).assert_refused("write a number of leaves");
}

#[test]
fn the_exported_suite_is_one_that_passes() {
    let exported = board(&["verify", "--export"]);
    let start = format!("checkers\t-\t{}\t7,49,302,", board_core::Checkers::START);
    assert!(exported.stdout.lines().nth(1).unwrap().starts_with(&start), "{exported:?}");
    let flags = ["verify", "-", "--max-leaves", "1e4", "--json"];
    let run = board_with_input(&flags, exported.stdout.as_bytes());
    assert_eq!((run.status, run.json().len()), (0, 28), "{run:?}");

    let own =
        board_with_input(&["verify", "-", "--export", "--json"], b"checkers,,B:W32:B1,\"-,4\"");
    let expected = json!({
        "case": "checkers B:W32:B1",
        "game": "checkers",
        "rules": "",
        "fen": "B:W32:B1",
        "counts": [null, "4"],
        "source": null,
        "mode": "leaves",
    });
    assert_eq!(own.json(), [expected]);
}
