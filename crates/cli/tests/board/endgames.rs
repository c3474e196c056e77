//! `board endgames`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
    thread,
};

use crate::common::{Run, board, command};
use serde_json::json;
use tempfile::TempDir;

const TWO_KINGS: &str = "B:WK32:BK1,K5";

fn endgames(folder: &TempDir, args: &[&str]) -> Run {
    board(&[&["endgames"], args, &["--dir", folder.path().to_str().unwrap()]].concat())
}

fn built() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let run = endgames(&folder, &["build", "--pieces", "3"]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.contains("of disk and") && run.stdout.contains("ready"), "{run:?}");
    folder
}

#[test]
fn a_probe_gives_the_result_the_distance_and_the_best_move() {
    let folder = built();
    let probe = |fen: &str, keys: [&str; 3]| {
        let answer = &endgames(&folder, &["probe", "--fen", fen, "--json"]).json()[0];
        json!(keys.map(|key| &answer[key]))
    };
    let keys = ["result", "plies", "best"];
    assert_eq!(probe("W:W22:B11,18", keys), json!(["win", 1, "22x15x8"]));
    assert_eq!(probe("B:W8:B", keys), json!(["loss", 0, null]));
    let keys = ["result", "plies", "proven"];
    assert_eq!(probe("B:WK32:BK1", keys), json!(["draw", null, true]));
    assert_eq!(probe(TWO_KINGS, keys), json!(["win", 31, true]));
    assert_eq!(probe("B:WK32:BK1,K5:H70", keys), json!(["win", 31, false]));

    let text = endgames(&folder, &["probe", "--fen", "B:WK32:BK1,K5:H70"]).stdout;
    assert!(text.starts_with("Black to move: win in 31 plies\n") && text.contains("Not proven"));
    endgames(&folder, &["probe"]).assert_refused("cover 3 pieces, not 24");
}

#[test]
fn the_best_move_and_line_respect_the_history() {
    let folder = built();
    let (fen, moves) = ("W:WK32:BK1,K9", "32-28 9-5 28-32 5-9 32-28 9-5 28-32");
    let run = endgames(&folder, &["probe", "--fen", fen, "--moves", moves, "--json"]);
    let answer = &run.json()[0];
    assert_eq!(answer["best"], "1-6");
    let line = answer["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
    let all = line.fold(moves.to_owned(), |all, mv| all + " " + mv);
    let end = board(&["moves", "checkers", "--fen", fen, "--moves", &all]);
    assert!(end.stdout.contains("Black wins"), "{end:?}");
}

#[test]
fn the_variable_names_the_default_folder() {
    let folder = built();
    let mut probe = command(&["endgames", "probe", "--fen", TWO_KINGS]);
    assert!(probe.env("BOARD_ENDGAMES", folder.path()).output().unwrap().status.success());
    board(&["endgames", "probe", "--fen", TWO_KINGS]).assert_refused("has no databases");
}

#[test]
fn a_damaged_file_is_named_and_then_rebuilt() {
    let (folder, name) = (built(), "0m2k-0m1k.dtw");
    let mut bytes = fs::read(folder.path().join(name)).unwrap();
    bytes[1000] ^= 4;
    fs::write(folder.path().join(name), bytes).unwrap();
    endgames(&folder, &["probe", "--fen", TWO_KINGS]).assert_refused("0m2k-0m1k.dtw is damaged");
    let run = endgames(&folder, &["verify"]);
    assert!(run.status == 1 && run.stderr.contains(name), "{run:?}");

    let run = endgames(&folder, &["build", "--pieces", "3", "--json"]);
    assert!(run.stderr.contains(name), "{run:?}");
    assert_eq!(run.json()[0]["slices_to_build"], 1);
    let censuses = endgames(&folder, &["verify", "--json"]).json();
    assert_eq!(censuses[1]["positions"], 196_032);
}

#[test]
fn a_killed_build_resumes_and_two_at_once_agree() {
    let folder = tempfile::tempdir().unwrap();
    let mut build = command(&["endgames", "build", "--pieces", "5", "--threads", "1"]);
    let mut child =
        build.env("BOARD_ENDGAMES", folder.path()).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    while !folder.path().join("0m2k-0m1k.dtw").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();

    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let run = endgames(&folder, &["build", "--pieces", "3", "--json"]);
                assert!(run.status == 0 && run.json()[0]["slices_kept"].as_u64() >= Some(4));
            });
        }
    });
    assert_eq!(endgames(&folder, &["verify", "--pieces", "3"]).status, 0);
}

#[test]
fn needs_are_stated_and_absurd_builds_refused() {
    let folder = tempfile::tempdir().unwrap();
    let plan = &endgames(&folder, &["build", "--pieces", "6", "--dry-run", "--json"]).json()[0];
    assert!((1 << 26..1 << 30).contains(&plan["memory_bytes"].as_u64().unwrap()), "{plan}");
    let run = endgames(&folder, &["build", "--pieces", "8"]);
    assert!(run.status == 2 && run.stderr.contains("--memory"), "{run:?}");
    endgames(&folder, &["build", "--pieces", "24"]).assert_refused("2 to 8 pieces");
    endgames(&folder, &["build", "--pieces", "3", "--threads", "99999"]).assert_refused("threads");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn listed_jobs_build_a_set_that_a_sample_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let build = |more: &[&str]| {
        endgames(
            &folder,
            &[&["build", "--pieces=4", "--per-side=2", "--distances=0"], more].concat(),
        )
    };
    build(&["--job", "2m0k-2m0k"]).assert_refused("cannot read");
    build(&["--job", "0m3k-0m1k"]).assert_refused("not a job");
    assert!(build(&["--list-jobs"]).stdout.starts_with("0m1k-0m1k:\n0m1k-1m0k: 0m1k-0m1k\n"));
    for job in build(&["--list-jobs", "--json"]).json() {
        assert_eq!(build(&["--job", job["job"].as_str().unwrap()]).status, 0);
    }
    let reports = endgames(&folder, &["verify", "--sample=10000", "--json"]).json();
    let sampled = reports.iter().map(|report| report["sampled"].is_u64());
    assert!(sampled.eq([false, true, true]) && reports[1]["positions"] == 196_032);
    endgames(&folder, &["probe", "--fen", "B:WK32:BK1,2,3"]).assert_refused("on one side");
}

#[test]
fn a_damaged_block_is_named_by_a_probe_and_by_a_search() {
    let folder = tempfile::tempdir().unwrap();
    endgames(&folder, &["build", "--pieces", "3"]);
    let path = folder.path().join("0m2k-0m1k.dtw");
    let mut bytes = fs::read(&path).unwrap();
    bytes[100..].fill(0);
    fs::write(path, bytes).unwrap();
    endgames(&folder, &["probe", "--fen", TWO_KINGS]).assert_refused("0m2k-0m1k.dtw is damaged");
    let dir = folder.path().to_str().unwrap();
    let run = board(&["analyse", "checkers", "--fen", TWO_KINGS, "--depth=4", "--endgames", dir]);
    assert!(run.status == 0 && run.stderr.matches("0m2k-0m1k.dtw").count() == 1, "{run:?}");
}

#[test]
fn a_file_in_place_of_the_folder_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "mine").unwrap();
    for action in [["build", "--pieces", "3"], ["probe", "--fen", TWO_KINGS]] {
        let run = board(&[&["endgames", "--dir", notes.to_str().unwrap()], &action[..]].concat());
        assert!(run.status == 2 && run.stderr.contains("notes.txt"), "{run:?}");
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}
