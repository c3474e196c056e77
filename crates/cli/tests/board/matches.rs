//! `board match`.

use std::{fs, path::Path};

use serde_json::json;

use crate::common::{self, Run, board};

fn play(folder: &Path, players: [&str; 2], flags: &str) -> Run {
    let args = ["match", "checkers"].into_iter().chain(players).chain(flags.split(' '));
    let mut command = common::command(&args.collect::<Vec<_>>());
    command.current_dir(folder);
    common::run(command, b"")
}

#[test]
fn equal_engines_split_every_opening_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (dir, file) = (folder.path(), folder.path().join("openings.tsv"));
    let table = "no\tstatus\tfen\r\n1\topen\tB:W30:B1,2,3\r\n2\tbarred\tB:W30:B1\r\n3\topen\tW:W30,31:B1\r\n";
    fs::write(&file, table).unwrap();
    let engine = format!("'{}' hub checkers --hash 1", env!("CARGO_BIN_EXE_board"));
    let run = |more: &str| {
        play(dir, [&engine; 2], &format!("--nodes 300 --openings openings.tsv {more}"))
    };

    let report = run("--jobs 2").stdout;
    assert!(report.starts_with("4 games: ") && report.contains(" 50.0%, +0 Elo"), "{report}");
    assert_eq!(report.matches("M nodes/s").count(), 2, "{report}");

    run("--first-param thread=2").assert_refused("no parameter thread");
    run("--second-param hash=big").assert_refused("it said: ");
    run("--write openings.tsv").assert_refused("is also read");
    fs::write(&file, "B:W30:B1\nB:W33:B1\n").unwrap();
    run("--jobs 1").assert_refused("line 2");
}

#[test]
fn games_come_as_json_and_as_pdn_and_an_old_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (dir, file) = (folder.path(), folder.path().join("games.pdn"));
    let flags = "--nodes 100 --pairs 2 --max-plies 9 --json --write games.pdn";
    fs::write(&file, "a shopping list").unwrap();
    play(dir, ["easy", "beginner"], flags).assert_refused("--force");

    fs::write(&file, "1. 11-15 23-19 1-0\n").unwrap();
    play(dir, ["easy", "nobody"], flags).assert_refused("nobody is no program");
    let run = play(dir, ["easy", "beginner"], flags);
    assert!(run.stderr.contains("games.old.pdn"), "{run:?}");
    let objects = run.json();
    let keys = ["game", "black", "first_side", "reason", "opening_plies"];
    assert_eq!(json!(keys.map(|it| &objects[1][it])), json!([2, "easy", "black", "unfinished", 3]));
    let keys = ["wins", "draws", "losses", "elo", "interrupted"];
    assert_eq!(json!(keys.map(|it| &objects[4][it])), json!([0, 4, 0, 0.0, false]));

    assert_eq!(board(&["replay", file.to_str().unwrap()]).status, 0);
    assert_eq!(fs::read_to_string(&file).unwrap().matches("s}").count(), 4 * 6);
}

#[cfg(unix)]
mod unix {
    use std::{
        io::{BufRead, BufReader, Read},
        os::unix::process::ExitStatusExt,
        process::{Command, Stdio},
    };

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn write_mock(folder: &Path, on_go: &str) {
        let script = format!(
            "while read word rest; do case $word in \
             hub) echo wait;; init) echo ready;; ping) echo pong;; go) {on_go};; esac; done"
        );
        fs::write(folder.join("mock.sh"), script).unwrap();
    }

    #[test]
    fn a_forfeit_is_shown_with_the_last_lines_as_text() {
        let folder = tempfile::tempdir().unwrap();
        write_mock(folder.path(), r"printf 'bad \033[2J\n' >&2; exit 3");
        let run = play(folder.path(), ["sh mock.sh", "beginner"], "--nodes 10 --pairs 1");
        assert!(run.stdout.starts_with("2 games: +0 =0 -2"), "{run:?}");
        assert!(run.stdout.contains("2 lost by crash") && run.status == 0, "{run:?}");
        assert!(run.stderr.contains("Game 1: sh mock.sh, as White, crashed (exit status: 3)"));
        assert!(run.stderr.contains(r"    bad \u{1b}[2J"), "{run:?}");
    }

    #[test]
    fn a_signal_keeps_the_games_and_leaves_no_process() {
        for signal in [Signal::TERM, Signal::KILL] {
            let folder = tempfile::tempdir().unwrap();
            let dir = folder.path();
            assert!(Command::new("mkfifo").arg(dir.join("pipe")).status().unwrap().success());
            // It loses the first game. In the second it hangs, and a child of its holds the pipe.
            let hang = "(echo started; sleep 60; echo alive) >pipe & wait";
            write_mock(dir, &format!("[ -e again ] || {{ : >again; exit; }}; {hang}"));
            let flags = "--nodes 10 --json --write games.pdn".split(' ');
            let mut command = common::command(&["match", "checkers", "sh mock.sh", "beginner"]);
            command.args(flags).current_dir(dir).stdout(Stdio::piped());
            let mut child = command.spawn().unwrap();

            let mut objects = BufReader::new(child.stdout.take().unwrap()).lines();
            assert!(objects.next().unwrap().unwrap().starts_with(r#"{"game":1,"#));
            let mut pipe = BufReader::new(fs::File::open(dir.join("pipe")).unwrap());
            let mut heard = String::new();
            pipe.read_line(&mut heard).unwrap();
            kill_process(Pid::from_child(&child), signal).unwrap();
            // The read ends when the last process that holds the pipe has gone.
            pipe.read_to_string(&mut heard).unwrap();
            assert_eq!(heard, "started\n");

            let rest: String = objects.map(Result::unwrap).collect();
            assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
            let has_result =
                rest.contains(r#""losses":1,"#) && rest.contains(r#""interrupted":true"#);
            assert_eq!(has_result, signal == Signal::TERM, "{rest}");
            let games = fs::read_to_string(dir.join("games.pdn")).unwrap();
            assert_eq!(games.matches("[Round ").count(), 1, "{games}");
        }
    }

    #[test]
    fn a_library_gets_its_history_clock_and_options_and_loses_only_games() {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/library.c");
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o", "my engine.so", source]).current_dir(dir);
        assert!(cc.status().unwrap().success());
        fs::write(dir.join("kings"), "B:WK32:BK1").unwrap();
        let flags = "--openings kings --clock 100000 --increment 30";
        let run = |more: &str| play(dir, ["my engine.so"; 2], &format!("{flags} {more}"));

        let played = run("--write -");
        assert!(
            played.stderr.contains("2 repetition") && played.stderr.contains("nodes/s"),
            "{played:?}"
        );
        let games = played.stdout.replace('\n', " ");
        for status in ["[B:WK32:BK1] info=9 inc=3", "[B:WK32:BK1 1-5 32-28] info=8 inc=3"] {
            assert!(games.contains(status), "{games}");
        }
        assert!(run("--first-param fault=crash").stdout.contains("2 lost by crash"));
        assert!(
            run("--first-param fault=idle").stderr.contains("no legal move leads to the board")
        );
        run("--first-param luck=1").assert_refused("does not take `set luck 1`");
        play(dir, ["none.so", "easy"], flags).assert_refused("the library cannot be loaded");
    }
}
