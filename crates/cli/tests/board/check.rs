//! `board check`, on shell scripts that pass the question on to `board perft`.

use crate::common::board;

#[test]
fn a_program_that_cannot_run_and_bad_flags_are_refused() {
    board(&["check", "checkers", "--", "no-such-program"]).assert_refused("cannot run no-such");
    board(&["check", "checkers"]).assert_refused("PROGRAM");
    board(&["check", "checkers", "--depth", "0", "--", "x"]).assert_refused("--depth");
    board(&["check", "ugolki", "--seconds", "-1", "--", "x"]).assert_refused("seconds above 0");
    board(&["check", "checkers", "--fen", "B:W33:B1", "--", "x"]).assert_refused("no square");
}

#[cfg(unix)]
mod scripts {
    use std::{fs, process::Command};

    use serde_json::{Value, json};

    use crate::common::{Run, board};

    /// A sound generator. `$0` is the binary, and `counted` takes the game and further flags.
    const COUNTED: &str = r#"depth=$1 fen=$2 moves=$3
        counted() {
            "$0" perft "$@" "$depth" --fen "$fen" --moves "$moves" --divide --threads 1 |
                sed 's/ lea[fv].*//'
        }
    "#;

    fn check(words: &str, script: &str) -> Run {
        let script = format!("{COUNTED}{script}");
        let program = ["--", "sh", "-c", &script, env!("CARGO_BIN_EXE_board")];
        board(&["check"].into_iter().chain(words.split(' ')).chain(program).collect::<Vec<_>>())
    }

    fn object(words: &str, script: &str, status: i32) -> Value {
        let run = check(&format!("{words} --json"), script);
        assert_eq!((run.status, run.json().len()), (status, 1), "{run:?}");
        run.json().remove(0)
    }

    /// Patient enough for any machine.
    const ONE_POSITION: &str = "checkers --fen W:WK14:B4,10,11,18,19 --seconds 600 --timeout 600";

    #[test]
    fn a_sound_program_passes() {
        let words = format!("{ONE_POSITION} --depth 4");
        let passed = object(&words, "counted checkers", 0);
        let facts = ["ok", "complete", "depth", "merges"].map(|key| passed[key].clone());
        assert_eq!(facts, [json!(true), json!(true), json!(4), json!(false)]);

        let run = check(&words, "counted checkers --merge");
        assert!(run.status == 0 && run.stdout.contains("The program merges"), "{run:?}");
    }

    #[test]
    fn a_wrong_rule_is_named_with_the_moves_and_a_command_that_shows_it() {
        let words = "ugolki --timeout 600";
        let fault = object(words, "counted ugolki --rules diagonal", 1);
        let facts = ["ok", "moves", "missing", "misplayed"].map(|key| fault[key].clone());
        assert_eq!(facts, [json!(false), json!([]), json!([]), json!(null)]);
        assert!(fault["extra"].as_array().unwrap().contains(&json!("c3-d4")), "{fault}");

        let run = check(words, "counted ugolki --rules diagonal");
        assert!(run.stdout.starts_with("You let a man go diagonally"), "{run:?}");
        assert!(run.stdout.contains("3  w w w . . . . ."), "{run:?}");

        let fault = object("checkers --fen B:W32:B4", "echo 4-9 1; echo 1", 1);
        assert_eq!((&fault["missing"], &fault["extra"]), (&json!(["4-8"]), &json!(["4-9"])));
        assert!(fault["command"].as_str().unwrap().ends_with(" 1 B:W32:B4 ''"), "{fault}");
    }

    #[test]
    fn a_misplayed_move_is_named() {
        let fault = object(ONE_POSITION, "moves=; counted checkers", 1);
        assert!(fault["misplayed"].is_string(), "{fault}");
        assert_eq!(fault["moves"], json!([fault["misplayed"]]));
    }

    #[test]
    fn a_program_that_fails_gets_a_clear_message() {
        let scripts = [
            (r"printf 'index \033[2J out of range\n' >&2; exit 3", "(exit status: 3). Its stderr"),
            (r"printf 'index \033[2J\n' >&2; exit 3", r"index \u{1b}[2J"),
            ("kill -KILL $$", "crashed (signal: 9"),
            ("yes 9-13 1", "floods its output"),
            ("trap '' PIPE; yes 2>/dev/null; sleep 600", "floods its output"),
            ("true", "printed nothing"),
            ("echo Hello; counted checkers", "\"Hello\", which is not a move"),
        ];
        for (script, cause) in scripts {
            let run = check("checkers --fen B:W32:B4 --timeout 600", script);
            assert!(run.status == 1 && run.stdout.contains(cause), "{script}: {run:?}");
        }
    }

    #[test]
    fn a_flood_on_stderr_is_no_fault() {
        let script = "yes | head -n 500000 >&2; counted checkers";
        assert_eq!(object(&format!("{ONE_POSITION} --depth 1"), script, 0)["ok"], true);
    }

    #[test]
    fn a_program_that_hangs_is_given_up() {
        let run = check("checkers --timeout 0.2", "sleep 600");
        assert!(run.status == 1 && run.stdout.starts_with("The program hangs"), "{run:?}");
    }

    #[test]
    fn what_a_program_has_started_ends_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        // The read ends when the last process that holds the pipe has gone.
        let script = format!("exec 3>'{}'; (sleep 60; echo alive >&3) & exit 1", pipe.display());
        let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
        assert_eq!(check("checkers --fen B:W32:B4 --timeout 600", &script).status, 1);
        assert_eq!(reader.join().unwrap(), b"");
    }
}
