//! Runs the `board` binary as a script would.

use std::{
    io::Write,
    path::Path,
    process::{self, Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use serde_json::Value;

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Each line of stdout, which must all be JSON.
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// Asserts exit status 2, nothing on stdout, and `cause` on stderr.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{self:?}");
        assert!(self.stderr.contains(cause), "{cause:?} is not in {:?}", self.stderr);
    }
}

/// The binary, kept away from any databases and kept games on this machine, and from its language.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_board"));
    command.args(args).env("BOARD_ENDGAMES", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-endgames"));
    // Each run has a folder of its own, so that none is offered another's game.
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let run = format!("games-{}-{}", process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
    command.env("BOARD_GAMES", Path::new(env!("CARGO_TARGET_TMPDIR")).join(run));
    command.env("LC_ALL", "C");
    #[cfg(unix)]
    heed_signals(&mut command);
    command
}

/// Under `nohup` or a script's `&`, the binary would inherit ignored signals, and outlive a test.
#[cfg(unix)]
#[allow(unsafe_code)]
fn heed_signals(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
}

pub fn board(args: &[&str]) -> Run {
    board_with_input(args, b"")
}

pub fn board_with_input(args: &[&str], input: &[u8]) -> Run {
    run(command(args), input)
}

pub fn run(mut command: Command, input: &[u8]) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().expect("the command was killed by a signal");
    Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}
