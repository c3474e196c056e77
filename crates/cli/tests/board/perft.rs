//! `board perft`.

use std::process::Stdio;

use crate::common::{Run, board};
use perft::Backend;
use serde_json::{Value, json};

fn run(words: &str) -> Run {
    board(&["perft"].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

fn object(words: &str) -> Value {
    let run = run(&format!("{words} --json"));
    assert_eq!((run.status, run.stderr.as_str(), run.json().len()), (0, "", 1), "{run:?}");
    run.json().remove(0)
}

fn leaves(words: &str) -> u128 {
    object(words)["leaves"].as_str().unwrap().parse().unwrap()
}

#[test]
fn each_back_end_counts_and_is_named() {
    for backend in Backend::available() {
        let count = object(&format!("ugolki 4 --threads 2 --hash 1 --backend {backend}"));
        assert_eq!(count["leaves"], "53824");
        assert_eq!(count["backend"], backend.to_string());
        assert!(count["seconds"].is_f64());
    }
}

#[test]
fn the_position_flags_apply() {
    assert_eq!(leaves("checkers 0"), 1);
    assert_eq!(leaves("checkers 1 --moves 10-14,23-18"), 1);
    assert_eq!(leaves("ugolki 3 --rules diagonal"), 23_547);
    assert_eq!(leaves("checkers 1 --fen W:WK14:B10,11,18,19"), 2);
    assert_eq!(leaves("checkers 1 --fen W:WK14:B10,11,18,19 --merge"), 1);
    assert!(leaves("checkers 50 --fen B:WK32:BK1 --hash 16") > u64::MAX.into());
}

#[test]
fn divide_lists_each_first_move() {
    let words = "checkers 2 --fen B:W10,32:B15 --divide";
    assert_eq!(object(words)["divide"], json!({ "15-18": "4", "15-19": "4" }));
    assert!(run(words).stdout.starts_with("15-18 4\n15-19 4\n8 leaves at depth 2 ("));
}

#[test]
fn distinct_lists_each_ply() {
    let count = object("checkers 4 --distinct");
    assert_eq!(
        (&count["leaves"], &count["distinct"]),
        (&json!("805"), &json!(["7", "49", "216", "805"]))
    );
    assert!(run("checkers 2 --distinct").stdout.starts_with("ply 1: 7\nply 2: 49\n49 distinct"));
}

#[test]
fn shards_sum_to_the_whole() {
    let parts = [1, 2, 3].map(|part| leaves(&format!("checkers 9 --shard {part}/3")));
    assert_eq!(parts.iter().sum::<u128>(), 3_963_680);
    assert!(parts.iter().all(|part| (1_100_000..1_500_000).contains(part)), "{parts:?}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (words, cause) in [
        ("checkers 129", "the most is 128"),
        ("checkers -1", "a depth is a whole number from 0 to 128"),
        ("checkers 99999999999999999999", "a depth is a whole number from 0 to 128"),
        ("checkers 3 --threads 0", "threads must be from 1 to 1024"),
        ("checkers 12 --hash 999999999", "does not fit in memory"),
        ("checkers 3 --backend sse", "auto, scalar, avx2, avx512 and neon"),
        ("checkers 3 --shard 0/4", "I from 1 to N"),
        ("checkers 3 --distinct --shard 1/2", "cannot be used with"),
        ("checkers 12 --distinct --memory 1", "1 MiB are available"),
        ("checkers 3 --fen W:W33:B1", "there is no square \"33\""),
    ] {
        run(words).assert_refused(cause);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = crate::common::command(&["perft", "checkers", "3", "--divide"]);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn stats_count_each_kind_of_move_by_ply() {
    // The man takes both pieces, and is crowned.
    let stats = &object("checkers 2 --stats --fen B:W18,27:B14")["stats"];
    let first = json!({
        "ply": 1,
        "leaves": "1",
        "captures": "1",
        "multiple_captures": "1",
        "crownings": "1",
        "ended": "1",
    });
    assert_eq!((&stats[0], &stats[1]["leaves"]), (&first, &json!("0")));

    let table = run("ugolki 1 --stats").stdout;
    let expected = "ply  leaves  steps  jumps  ended\n  1      12      6      6      0\n12 leaves";
    assert!(table.starts_with(expected), "{table}");
    run("checkers 3 --stats --shard 1/2").assert_refused("--shard");
    run("checkers 40 --stats --hash 16").assert_refused("every leaf");
}
