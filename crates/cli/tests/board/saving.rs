//! Every command saves in the same way, and none loses games by it.

use std::{fs, path::Path};

use crate::common::{board, board_with_input};

const ONE: &str = "[GameType \"21\"]\n\n1. 11-15 23-19 *\n";
const MANY: &str = "9-14 *\n10-14 *\n";

/// Each command that writes games, but for the name of its destination.
const WRITERS: [&[&str]; 2] =
    [&["replay", "one.pdn", "--write"], &["review", "one.pdn", "--nodes", "100", "--write"]];

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("one.pdn"), ONE).unwrap();
    fs::write(folder.path().join("many.pdn"), MANY).unwrap();
    folder
}

fn writing(command: &[&str], destination: &str, folder: impl AsRef<Path>) -> std::process::Command {
    let mut command = crate::common::command(&[command, &[destination]].concat());
    command.current_dir(folder);
    command
}

fn text(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

#[test]
fn a_dash_is_standard_output_with_nothing_else_on_it() {
    let folder = folder();
    for command in WRITERS {
        for flags in [&[][..], &["--json"]] {
            let run = writing(command, "-", &folder).args(flags).output().unwrap();
            assert_eq!((run.status.code(), &run.stdout[..]), (Some(0), ONE.as_bytes()), "{run:?}");
            assert!(!run.stderr.is_empty());
        }
    }
}

#[test]
fn games_that_would_be_lost_are_kept_beside_the_new_file_once() {
    for command in [WRITERS[0], WRITERS[1], &["find", "one.pdn", "--json", "--write"]] {
        let folder = folder();
        for is_first in [true, false] {
            let run = crate::common::run(writing(command, "many.pdn", &folder), b"");
            assert_eq!((run.status, run.stderr.contains("many.old.pdn")), (0, is_first), "{run:?}");
            assert_eq!([text(&folder, "many.pdn"), text(&folder, "many.old.pdn")], [ONE, MANY]);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
        }
    }
}

#[test]
fn a_game_in_progress_loses_no_other() {
    let folder = folder();
    fs::write(folder.path().join("notes.txt"), "Buy milk.").unwrap();
    let mut play = crate::common::command(&["play", "checkers", "--two-players"]);
    play.current_dir(&folder);
    let typed = "11-15\nsave many.pdn\n23-19\nsave many.pdn\nundo\nsave many.pdn\nsave notes.txt\n";
    let run = crate::common::run(play, typed.as_bytes());
    let said = run.stdout + &run.stderr;
    assert!(said.contains("many.old.pdn") && said.contains("notes.txt is not a file of games"));
    assert_eq!([text(&folder, "many.old.pdn"), text(&folder, "notes.txt")], [MANY, "Buy milk."]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn a_file_of_another_kind_is_refused_by_name_unless_forced() {
    let diagram: &[&str] = &["diagram", "checkers", "--write"];
    let page = "<html><svg></svg></html>";
    for (command, held) in [
        (WRITERS[0], "Buy milk."),
        (WRITERS[1], page),
        (&["find", "one.pdn", "--write"], "Buy milk."),
        (diagram, MANY),
        (diagram, page),
    ] {
        let folder = folder();
        fs::write(folder.path().join("other"), held).unwrap();
        let run = crate::common::run(writing(command, "other", &folder), b"");
        run.assert_refused("cannot write other: it is not");
        run.assert_refused("--force");
        assert_eq!(text(&folder, "other"), held);
        // Once it is of the command's own kind, there is nothing to insist on.
        for flags in [&["--force"][..], &[]] {
            let run = writing(command, "other", &folder).args(flags).output().unwrap();
            assert!(run.status.success(), "{run:?}");
        }
        assert_ne!(text(&folder, "other"), held);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}

#[test]
fn text_that_does_not_decode_is_refused_with_its_line_and_the_flag() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (command, input) in [
        (&["replay", "-"][..], ONE),
        (&["find", "-"], ONE),
        (&["explore", "-"], ONE),
        (&["review", "-", "--nodes", "100"], ONE),
        (&["puzzles", "-", "--nodes", "100"], ONE),
        (&["verify", "-"], "checkers\t-\tstart\t7,49\n"),
    ] {
        let unmarked = board_with_input(command, &wide(input));
        unmarked.assert_refused("line 1 is not text in UTF-8");
        unmarked.assert_refused("--encoding");
        let named =
            board_with_input(&[command, &["--encoding", "utf-16le"]].concat(), &wide(input));
        let marked = board_with_input(command, &wide(&format!("\u{feff}{input}")));
        assert_eq!((named.status, marked.status), (0, 0), "{named:?} {marked:?}");
    }
    board(&["replay", "-", "--encoding", "klingon"]).assert_refused("no such encoding");
}

#[test]
fn the_form_for_checkerboard_has_one_note_a_move() {
    let args = ["replay", "-", "--write", "-", "--checkerboard"];
    let run = board_with_input(&args, b"{A} 11-15? (9-14 (10-14))");
    assert!(run.stdout.ends_with("1. 11-15 {A ? (1. 9-14 (1. 10-14))} *\n"), "{run:?}");
    board(&["replay", "-", "--checkerboard"]).assert_refused("--write");
}

#[cfg(unix)]
mod unix {
    use std::{
        fs::File,
        io::{BufRead, BufReader, Write},
        os::unix::{fs::symlink, process::ExitStatusExt},
        process::{Child, Command, Stdio},
        thread,
    };

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    const SHOT: &str = "[FEN \"W:W18,19,23,25,27,31:B1,6,10,11,12,20\"] 18-15 11x18 23x7 *";

    fn appending(folder: impl AsRef<Path>, name: &str) -> File {
        File::options().append(true).open(folder.as_ref().join(name)).unwrap()
    }

    #[test]
    fn a_redirected_output_is_added_to() {
        for command in WRITERS {
            for name in ["-", "/dev/stdout", "/dev/fd/1", "many.pdn"] {
                let folder = folder();
                let run =
                    writing(command, name, &folder).stdout(appending(&folder, "many.pdn")).output();
                assert!(run.unwrap().status.success());
                assert_eq!(text(&folder, "many.pdn"), format!("{MANY}\n{ONE}"), "{name}");
            }
            let folder = folder();
            let mut to_stderr = writing(command, "/dev/stderr", &folder);
            assert!(
                to_stderr.stderr(appending(&folder, "many.pdn")).output().unwrap().status.success()
            );
            assert_eq!(text(&folder, "many.pdn"), format!("{MANY}\n{ONE}"));
        }
    }

    #[test]
    fn the_input_is_not_added_to_while_it_is_read() {
        let folder = folder();
        let run = writing(WRITERS[0], "-", &folder).stdout(appending(&folder, "one.pdn")).output();
        assert_eq!((run.unwrap().status.code(), text(&folder, "one.pdn").as_str()), (Some(2), ONE));
    }

    /// Feeds `puzzles` an input that does not end, and waits for the first puzzle.
    fn start_puzzles(mut command: Command, folder: impl AsRef<Path>) -> Child {
        command.args(["puzzles", "-", "--nodes", "20000", "--endgames", "none", "--json"]);
        command.args(["--write", "found.pdn"]).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        // The reader looks ahead by the size of the longest game.
        let input = format!("{SHOT}\n{}", " ".repeat(1 << 20));
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut first = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
        assert!(first.contains("solution"), "{first}");
        child
    }

    #[test]
    fn stopped_puzzles_are_kept_and_leave_nothing_else() {
        for signal in [Signal::INT, Signal::HUP, Signal::TERM] {
            let folder = tempfile::tempdir().unwrap();
            let mut child = start_puzzles(crate::common::command(&[]), &folder);
            let _open = child.stdin.take();
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
            kill_process(Pid::from_child(&child), signal).unwrap();
            assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
            assert!(text(&folder, "found.pdn").contains("[FEN "));
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }

    #[test]
    fn puzzles_under_nohup_outlive_a_hang_up() {
        let folder = tempfile::tempdir().unwrap();
        let mut nohup = Command::new("nohup");
        nohup.arg(env!("CARGO_BIN_EXE_board"));
        let mut child = start_puzzles(nohup, &folder);
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        assert!(child.wait().unwrap().success());
    }

    #[test]
    fn a_dangling_link_is_followed() {
        for command in WRITERS {
            let folder = folder();
            symlink("new.pdn", folder.path().join("link")).unwrap();
            assert!(writing(command, "link", &folder).output().unwrap().status.success());
            assert!(folder.path().join("link").is_symlink());
            assert_eq!(text(&folder, "new.pdn"), ONE);
        }
    }

    #[test]
    fn a_named_pipe_is_opened_once_and_never_by_a_game_in_progress() {
        let folder = folder();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        for command in WRITERS {
            thread::scope(|scope| {
                let reader = scope.spawn(|| text(&folder, "pipe"));
                assert!(writing(command, "pipe", &folder).output().unwrap().status.success());
                assert_eq!(reader.join().unwrap(), ONE);
            });
        }
        let save = format!("save {}\n", pipe.display());
        let run = board_with_input(&["play", "checkers", "--two-players"], save.as_bytes());
        assert_eq!(run.status, 1, "{run:?}");
    }
}
