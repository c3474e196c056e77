//! Hub programs that misbehave.

use std::time::Duration;

use board_arena::{Ending, Entrant, FaultKind, Match, Slot, TimeControl};
use board_core::Checkers;

use crate::{played, refusal, trial};

fn mock(on_go: &str) -> Entrant<Checkers> {
    let script = format!(
        "while read word rest; do case $word in \
         hub) echo wait;; init) echo ready;; ping) echo pong;; go) {on_go};; esac; done"
    );
    Entrant::program(["sh", "-c", &script])
}

#[test]
fn a_fault_loses_the_game_with_its_cause_and_last_lines() {
    let cases = [
        ("echo oops >&2; exit 3", FaultKind::Crash, "exit status: 3", "oops"),
        ("sleep 600 & echo bye; exit 4", FaultKind::Crash, "exit status: 4", "bye"),
        ("echo done move=1-5", FaultKind::IllegalMove, "1-5", "done move=1-5"),
        ("echo error message=lost; echo done", FaultKind::IllegalMove, "(lost)", "done"),
        ("yes $(printf %09999d 0)", FaultKind::Flood, "16 MiB for one answer", "000"),
        ("yes | tr -d '\\n'", FaultKind::Flood, "a line of over 64 KiB", "yyy"),
        ("yes noise >&2", FaultKind::Flood, "on stderr", "noise"),
    ];
    for (on_go, kind, cause, line) in cases {
        let (games, standing) = played(trial(mock(on_go)));
        assert_eq!((standing.losses(), standing.faults(Slot::First, kind)), (2, 2), "{on_go}");
        let Ending::Forfeit(_, fault) = games[1].ending() else { panic!("{on_go}") };
        assert!(fault.to_string().contains(cause), "{fault}");
        assert!(fault.last_lines().iter().any(|it| it.contains(line)), "{fault:?}");
    }
}

#[test]
fn a_program_that_hangs_loses_on_time() {
    let contest = Match::new(mock("sleep 600"), mock(":")).with_pairs(1).with_grace(Duration::ZERO);
    let (_, standing) =
        played(contest.with_time_control(TimeControl::MoveTime(Duration::from_millis(5))));
    assert_eq!(Slot::BOTH.map(|slot| standing.faults(slot, FaultKind::Timeout)), [1, 1]);
}

#[test]
fn a_program_that_does_not_start_is_an_error() {
    let silent = refusal(trial::<Checkers>(Entrant::program(["sh", "-c", "echo no weights >&2"])));
    assert!(
        silent.contains("did not say `wait`") && silent.ends_with("lines: no weights"),
        "{silent}"
    );
    assert!(refusal(trial(mock(":").with_parameter("hash", "1"))).ends_with("no parameter hash"));
}
