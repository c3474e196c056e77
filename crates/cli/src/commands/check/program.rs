//! Running the program that is being checked, which may hang, crash or flood its output.

use std::{
    ffi::OsString,
    io::{self, Read},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::Context;
use perft::{Answer, Fault, NoAnswer};

use crate::text::printable;

/// The end of stderr that is kept, and the lines of it that a report shows.
const ERROR_BYTES: usize = 2000;
const ERROR_LINES: usize = 12;

/// How long the pipes may stay open once the program has ended, if it has left a process behind.
const PIPE_GRACE: Duration = Duration::from_secs(2);

pub struct Program<'a> {
    name: &'a OsString,
    arguments: &'a [OsString],
    timeout: Duration,
    /// The signal that has asked this command to end, or 0.
    signal: Arc<AtomicUsize>,
    start_error: Option<io::Error>,
}

enum Ending {
    Exited(ExitStatus),
    Flooded,
    TimedOut,
    Interrupted,
}

impl<'a> Program<'a> {
    pub fn new(words: &'a [OsString], timeout: Duration) -> anyhow::Result<Program<'a>> {
        let (name, arguments) = words.split_first().context("name a program, after --")?;
        let signal = Arc::default();
        group::watch_signals(&signal)?;
        Ok(Program { name, arguments, timeout, signal, start_error: None })
    }

    /// A program that cannot be started is unusable input, and no fault of its generator.
    pub fn ensure_started(&mut self) -> anyhow::Result<()> {
        let name = printable(&self.name.to_string_lossy());
        self.start_error.take().map_or(Ok(()), Err).with_context(|| format!("cannot run {name}"))
    }

    pub fn ask(&mut self, depth: u32, fen: &str, moves: &[&str]) -> Result<Answer, NoAnswer> {
        let mut command = Command::new(self.name);
        command.args(self.arguments).args([&depth.to_string(), fen, &moves.join(" ")]);
        self.run(command).unwrap_or_else(|error| {
            Err(NoAnswer::Fatal(self.start_error.insert(error).to_string()))
        })
    }

    /// The command line that shows `fault`, for a shell.
    pub fn repeating(&self, fault: &Fault) -> String {
        let own = [self.name].into_iter().chain(self.arguments);
        let own = own.map(|word| word.to_string_lossy().into_owned());
        let given = [fault.depth.to_string(), fault.fen.clone(), fault.spelled_moves.join(" ")];
        own.chain(given).map(|word| quoted(&word)).collect::<Vec<_>>().join(" ")
    }

    fn run(&self, mut command: Command) -> io::Result<Result<Answer, NoAnswer>> {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = Running(group::spawn(&mut command)?);
        let output = Pipe::new(running.0.stdout.take(), |kept| kept.len() <= Answer::MAX_BYTES)?;
        let errors = Pipe::new(running.0.stderr.take(), |kept| {
            kept.drain(..kept.len().saturating_sub(ERROR_BYTES));
            true
        })?;
        let ending = self.wait(&mut running.0, &output)?;
        drop(running);
        group::obey(self.signal.load(Ordering::Relaxed))?;

        let output = output.finish();
        let with_errors = |cause: String| cause + &last_lines(&errors.finish());
        Ok(match ending {
            // A flood may also end in a crash, once its pipe is closed.
            Ending::Exited(status) if !status.success() && output.len() <= Answer::MAX_BYTES => {
                Err(NoAnswer::Failed(with_errors(format!("The program crashed ({status})."))))
            }
            Ending::Exited(_) | Ending::Flooded => {
                answer(&output).map_err(|cause| NoAnswer::Failed(with_errors(cause)))
            }
            Ending::TimedOut | Ending::Interrupted => Err(NoAnswer::Fatal(with_errors(format!(
                "The program hangs: it did not end in {} s. If it is only slow, raise --timeout.",
                self.timeout.as_secs_f64()
            )))),
        })
    }

    fn wait(&self, child: &mut Child, output: &Pipe) -> io::Result<Ending> {
        let start = Instant::now();
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited(status));
            } else if output.kept().len() > Answer::MAX_BYTES {
                return Ok(Ending::Flooded);
            } else if self.signal.load(Ordering::Relaxed) != 0 {
                return Ok(Ending::Interrupted);
            } else if start.elapsed() > self.timeout {
                return Ok(Ending::TimedOut);
            }
            pause(start);
        }
    }
}

/// Sleeps for a small part of the time since `start`, so that a quick program is hardly held up.
fn pause(start: Instant) {
    thread::sleep(
        (start.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(20)),
    );
}

/// A process that is ended when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        group::kill(&self.0);
        // Both fail only if it has gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One output of the program, read on a thread of its own so that the program never blocks on it.
struct Pipe {
    kept: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Pipe {
    /// `goes_on` sees the bytes after each read, and may drop some.
    fn new(
        source: Option<impl Read + Send + 'static>,
        goes_on: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Pipe> {
        let mut source = source.ok_or(io::ErrorKind::BrokenPipe)?;
        let kept = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&kept);
        let reader = thread::Builder::new().spawn(move || {
            let mut block = [0; 8192];
            while let Ok(length @ 1..) = source.read(&mut block) {
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(&block[..length]);
                if !goes_on(&mut kept) {
                    break;
                }
            }
        })?;
        Ok(Pipe { kept, reader })
    }

    fn kept(&self) -> MutexGuard<'_, Vec<u8>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < PIPE_GRACE {
            pause(start);
        }
        self.kept().clone()
    }
}

fn answer(output: &[u8]) -> Result<Answer, String> {
    let text = match output.len() > Answer::MAX_BYTES {
        // A flood is refused for its size, whatever is in it.
        true => String::from_utf8_lossy(output).into_owned(),
        false => io::read_to_string(board_host::TextReader::new(output, None))
            .map_err(|cause| format!("The program's output cannot be read: {cause}."))?,
    };
    Answer::parse(&text).map_err(|cause| cause.to_string())
}

fn last_lines(errors: &[u8]) -> String {
    let text = String::from_utf8_lossy(errors);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let shown = lines[lines.len().saturating_sub(ERROR_LINES)..].iter();
    let shown: String =
        shown.map(|line| format!("\n    {}", printable(&line.replace('\t', "    ")))).collect();
    if shown.is_empty() { shown } else { format!(" Its stderr ends:\n{shown}") }
}

fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./:=,+".contains(letter);
    let word = printable(word);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// The program runs in a process group of its own, so that whatever a script or `cargo run` has
/// started ends with it. The terminal's Ctrl-C then reaches this command alone, which passes it on.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use super::*;

    pub fn watch_signals(received: &Arc<AtomicUsize>) -> io::Result<()> {
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().try_for_each(|signal| {
            signal_hook::flag::register_usize(signal, Arc::clone(received), signal as usize)
                .map(drop)
        })
    }

    pub fn obey(signal: usize) -> io::Result<()> {
        match signal {
            0 => Ok(()),
            _ => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    pub fn kill(leader: &Child) {
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }
}

/// Elsewhere the program alone is ended, and Ctrl-C reaches it by itself.
#[cfg(not(unix))]
mod group {
    use super::*;

    pub fn watch_signals(_: &Arc<AtomicUsize>) -> io::Result<()> {
        Ok(())
    }

    pub fn obey(_: usize) -> io::Result<()> {
        Ok(())
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(_: &Child) {}
}
