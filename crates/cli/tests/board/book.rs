//! `board book`.

use std::fs;

use crate::common::{Run, board, board_with_input};
use serde_json::Value;

fn build(game: &str, file: &str, flags: &[&str]) -> Run {
    board(&[&["book", "build", game, "--json", "--nodes", "200", "--file", file], flags].concat())
}

fn probe(game: &str, flags: &[&str]) -> Value {
    board(&[&["book", "probe", game, "--json"], flags].concat()).json().remove(0)
}

#[test]
fn a_book_is_built_grown_and_probed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("small.book");
    let file = file.to_str().unwrap();
    let rules = ["--rules", "home=3x4"];
    let built = build("ugolki", file, &[&rules[..], &["--positions", "10"]].concat());
    assert_eq!(built.json()[0]["positions"], 10);
    assert_eq!(build("ugolki", file, &["--positions", "30"]).json()[0]["positions"], 30);

    let found = probe("ugolki", &[&rules[..], &["--file", file]].concat());
    assert_eq!(found["score"], found["moves"][0]["score"]);
    assert_eq!(probe("ugolki", &["--file", file])["score"], Value::Null);
}

#[test]
fn each_command_says_once_that_a_book_is_for_other_rules() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("earlier.book");
    let file = file.to_str().unwrap();
    let earlier = "equalize,leave-by=40,limit=80";
    build("ugolki", file, &["--rules", earlier, "--positions", "3"]);
    assert_eq!(probe("ugolki", &["--file", file])["rules"][0], earlier);

    let start = "W:Wa1,b1,c1,a2,b2,c2,a3,b3,c3:Bf6,g6,h6,f7,g7,h7,f8,g8,h8\n".repeat(2);
    for (command, input) in [
        ("book probe ugolki --file", ""),
        ("book probe ugolki --json --file", ""),
        ("analyse ugolki --depth 1 --book", ""),
        ("analyse ugolki --depth 1 --each - --book", start.as_str()),
        ("play ugolki --level max --time 1 --book", "c3-d3\nundo\nc3-c4\n"),
        ("hub ugolki --book", "init\nlevel depth=1\ngo think\n"),
    ] {
        for (rules, warnings) in [("tournament", 1), (earlier, 0)] {
            let args: Vec<_> = command.split(' ').chain([file, "--rules", rules]).collect();
            let run = board_with_input(&args, input.as_bytes());
            let said = format!("{}{}", run.stdout, run.stderr);
            let found = said.matches(&format!("The book is for \"{earlier}\", not for")).count();
            assert_eq!((run.status, found), (0, warnings), "{command}: {run:?}");
        }
    }
}

#[test]
fn jobs_grow_their_own_files_and_are_merged() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ballots.book");
    let file = file.to_str().unwrap();
    build("checkers", file, &["--job", "1/2"]).assert_refused("cannot read the book");
    assert_eq!(build("checkers", file, &["--positions", "300"]).json()[0]["positions"], 300);
    let last_ballot = probe("checkers", &["--file", file, "--moves", "12-16 24-20 10-15"]);
    assert!(last_ballot["score"].is_number());

    let parts = ["1/2", "2/2"].map(|job| {
        let done = build("checkers", file, &["--positions", "340", "--job", job]).json().remove(0);
        assert_eq!(done["positions"], 320);
        done["file"].as_str().unwrap().to_owned()
    });
    assert!(parts[1].ends_with("ballots.book.2-of-2"));
    let merged =
        board(&["book", "merge", "checkers", "--json", "--file", file, &parts[0], &parts[1]]);
    assert!((330..=340).contains(&merged.json()[0]["positions"].as_u64().unwrap()));
}

#[test]
fn a_file_that_is_no_sound_book_is_named_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pdn");
    let name = file.to_str().unwrap();
    for (bytes, cause) in [("1. 11-15 *", "not an opening book"), ("BOARDBOK\x01\0", "damaged")] {
        fs::write(&file, bytes).unwrap();
        build("checkers", name, &[]).assert_refused(cause);
        for command in
            [&["book", "probe", "checkers", "--file"][..], &["hub", "checkers", "--book"]]
        {
            board(&[command, &[name]].concat()).assert_refused("games.pdn");
        }
        board(&["play", "checkers", "--book", name]).assert_refused(cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), bytes);
    }
}

#[test]
fn the_built_in_book_is_the_default() {
    let run = board(&["book", "probe", "checkers"]);
    assert!(run.stdout.starts_with("Black stands at ") && run.stdout.contains("11-15"), "{run:?}");
    let run = board(&["book", "probe", "checkers", "--fen", "B:WK32:BK1"]);
    assert!(run.stdout.starts_with("The position is not in this book"), "{run:?}");
}

#[test]
fn too_many_threads_are_refused_and_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my.book");
    build("checkers", file.to_str().unwrap(), &["--threads", "100000"])
        .assert_refused("at most 1024");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_keeps_others_out_and_keeps_its_work_when_stopped() {
    use std::{os::unix::process::ExitStatusExt, process::Stdio, thread, time::Duration};

    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::HUP, Signal::TERM] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my.book");
        let name = file.to_str().unwrap();
        let args = ["book", "build", "ugolki", "--nodes=200", "--positions=9999999", "--threads=1"];
        let mut command = crate::common::command(&args);
        let mut child = command.args(["--file", name]).stdout(Stdio::null()).spawn().unwrap();
        // Its own count of clock ticks shows that it has worked, however busy the machine is.
        let ticks = || {
            let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            stat.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
        };
        while ticks() < 30 {
            thread::sleep(Duration::from_millis(10));
        }
        let second = build("ugolki", name, &[]);
        let merge = board(&["book", "merge", "ugolki", "--file", name, name]);

        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        second.assert_refused("another build is writing");
        merge.assert_refused("another build is writing");
        assert!(probe("ugolki", &["--file", name])["moves"][0]["score"].is_number());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
