//! When the commands that think open the endgame databases, and what a damaged file does to them.

use std::{fs, path::Path};

use crate::common::{Run, board, command};

const ENDING: &str = "B:WK32:BK1";

fn with_default_folder(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut command = command(args);
    command.env("BOARD_ENDGAMES", folder);
    crate::common::run(command, input.as_bytes())
}

/// Sound databases for two pieces, and one damaged file among those for three.
fn partly_damaged() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let build = |pieces| {
        let dir = folder.path().to_str().unwrap();
        assert_eq!(board(&["endgames", "build", "--pieces", pieces, "--dir", dir]).status, 0);
        fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
    };
    let smaller = build("2");
    let larger = build("3").into_iter().find(|file| !smaller.contains(file)).unwrap();
    fs::write(larger, "damaged").unwrap();
    folder
}

#[test]
fn a_damaged_file_stops_a_command_only_in_a_folder_that_was_named() {
    let folder = partly_damaged();
    let name = folder.path().to_str().unwrap();
    for (args, input, answer) in [
        (
            &["analyse", "checkers", "--fen", ENDING, "--depth", "2", "--json"][..],
            "",
            "\"proven\":\"draw\"",
        ),
        (&["review", "-", "--nodes", "100"], "11-15 *", "no mistake"),
        (&["hub", "checkers"], "hub\ninit\nquit\n", "ready"),
        (&["play", "checkers", "--fen", ENDING], "hint\n", "Hint: "),
    ] {
        let run = with_default_folder(folder.path(), args, input);
        assert!(run.status == 0 && run.stdout.contains(answer), "{run:?}");
        assert_eq!(run.stderr.matches("warning: ").count(), 1, "{run:?}");

        let without =
            with_default_folder(folder.path(), &[args, &["--endgames", "none"]].concat(), input);
        assert_eq!((without.status, without.stderr.as_str()), (0, ""));
        assert!(!without.stdout.contains("\"proven\":\"draw\""));

        let named =
            with_default_folder(folder.path(), &[args, &["--endgames", name]].concat(), input);
        assert!(!named.stdout.contains(answer) && format!("{named:?}").contains(name), "{named:?}");
    }
}

#[test]
fn play_below_full_strength_opens_no_database() {
    let folder = partly_damaged();
    for opponent in ["--two-players", "--level=hard"] {
        let run =
            with_default_folder(folder.path(), &["play", "checkers", opponent], "11-15\ndraw\n");
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    }
}
