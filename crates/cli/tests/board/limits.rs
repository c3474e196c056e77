//! Absurd requests under a cap on memory are refused, and never abort.

#![cfg(target_os = "linux")]

use std::process::Command;

#[track_caller]
fn assert_refused_in_2_gib(args: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -v 2097152 && exec \"$0\" {args}")]);
    shell.arg(env!("CARGO_BIN_EXE_board")).env("BOARD_ENDGAMES", folder.path().join("endgames"));
    let output = shell.env("LC_ALL", "C").output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{args}: {output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{args}: {output:?}");
}

#[test]
fn too_many_threads_are_refused() {
    for args in [
        "perft checkers 10 --threads 1024",
        "perft checkers 10 --distinct --threads 1024",
        "analyse ugolki --depth 2 --threads 256",
        "endgames build --pieces 4 --threads 1024",
    ] {
        assert_refused_in_2_gib(args, "they do not fit in memory");
    }
}

#[test]
fn too_much_memory_is_refused() {
    assert_refused_in_2_gib("perft checkers 10 --hash 4096", "does not fit in memory");
    assert_refused_in_2_gib("analyse checkers --hash 4096", "not enough memory");
    assert_refused_in_2_gib("perft checkers 60 --distinct --memory 99999", "MiB are available");
    assert_refused_in_2_gib("endgames build --pieces 8 --memory 99999", "and can have");
}

#[test]
fn endless_work_and_input_are_refused() {
    assert_refused_in_2_gib("perft checkers 40", "a lifetime");
    assert_refused_in_2_gib("perft ugolki 128 --hash 64", "does not fit in 128 bits");
    assert_refused_in_2_gib("moves checkers --fen B:W1-4294967295:B1", "from 1 to 32");
    assert_refused_in_2_gib("replay /dev/zero", "not text");
    assert_refused_in_2_gib("verify /dev/zero", "at most 16 MiB");
    assert_refused_in_2_gib("play checkers </dev/zero", "longer than 4096 bytes");
}
