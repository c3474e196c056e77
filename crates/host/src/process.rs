//! Running other people's programs, which may hang, crash, flood their output or start others.

#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod family;

use std::{
    io::{self, Read},
    process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use family::Family;

/// The end of stderr that is kept, and the lines of it that are given out.
const ERROR_BYTES: usize = 2000;
const ERROR_LINES: usize = 12;

/// How long a pipe may stay open once the program has ended, if a process has got away.
const PIPE_GRACE: Duration = Duration::from_secs(2);

/// A running program. It ends, with all that it has started, when this is dropped, and also when
/// this process ends in any way. Ctrl-C at the terminal does not reach it.
///
/// On Unix, a process that moves to another process group gets away.
#[derive(Debug)]
pub struct Process {
    child: Child,
    /// `None` once it has been ended.
    family: Option<Family>,
    errors: Capture,
}

impl Process {
    /// Starts `command`, with pipes for its standard output and error.
    ///
    /// # Errors
    /// The program, or a thread to read from it, cannot be started.
    pub fn spawn(command: &mut Command) -> io::Result<Process> {
        let (errors, errors_inlet) = io::pipe()?;
        let errors = Capture::start(errors, |kept| {
            kept.drain(..kept.len().saturating_sub(ERROR_BYTES));
            true
        })?;
        let spawned = Family::spawn(command.stdout(Stdio::piped()).stderr(errors_inlet));
        // The command holds the pipe open until it is given another.
        command.stderr(Stdio::null());
        let (child, family) = spawned?;
        Ok(Process { child, family: Some(family), errors })
    }

    /// The pipe to its standard input, if the command asked for one.
    ///
    /// # Errors
    /// There is none, or it has been taken.
    pub fn take_input(&mut self) -> io::Result<ChildStdin> {
        self.child.stdin.take().ok_or_else(|| io::ErrorKind::BrokenPipe.into())
    }

    /// The pipe from its standard output.
    ///
    /// # Errors
    /// It has been taken.
    pub fn take_output(&mut self) -> io::Result<ChildStdout> {
        self.child.stdout.take().ok_or_else(|| io::ErrorKind::BrokenPipe.into())
    }

    /// Waits for the program to end, but only for `patience`, and not once `gives_up`.
    pub fn wait(&mut self, patience: Duration, gives_up: impl Fn() -> bool) -> Option<ExitStatus> {
        let mut status = None;
        wait_until(patience, || {
            status = self.child.try_wait().ok().flatten();
            status.is_some() || gives_up()
        });
        status
    }

    /// How many bytes it has written to stderr.
    pub fn error_bytes(&self) -> u64 {
        self.errors.read().total
    }

    /// Ends it, and returns the last lines of its stderr that are not blank.
    pub fn end(&mut self) -> Vec<String> {
        self.kill();
        let errors = self.errors.finish();
        let text = String::from_utf8_lossy(&errors);
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = &lines[lines.len().saturating_sub(ERROR_LINES)..];
        last.iter().map(|line| line.replace('\t', "    ")).collect()
    }

    fn kill(&mut self) {
        self.family = None;
        // Both fail only if it has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// One output of a program, read on a thread of its own so that the program never blocks on it.
#[derive(Debug)]
pub struct Capture {
    read: Arc<Mutex<Captured>>,
    reader: JoinHandle<()>,
}

#[derive(Debug, Default)]
struct Captured {
    kept: Vec<u8>,
    total: u64,
}

impl Capture {
    /// Starts to read. `goes_on` sees the bytes after each read, and may drop some.
    ///
    /// # Errors
    /// The thread cannot be started.
    pub fn start(
        mut source: impl Read + Send + 'static,
        goes_on: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Capture> {
        let read = Arc::<Mutex<Captured>>::default();
        let shared = Arc::clone(&read);
        let reader = thread::Builder::new().spawn(move || {
            let mut block = [0; 8192];
            while let Ok(length @ 1..) = source.read(&mut block) {
                let mut read = shared.lock().unwrap_or_else(PoisonError::into_inner);
                read.total += length as u64;
                read.kept.extend(&block[..length]);
                if !goes_on(&mut read.kept) {
                    break;
                }
            }
        })?;
        Ok(Capture { read, reader })
    }

    fn read(&self) -> MutexGuard<'_, Captured> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many bytes are kept.
    pub fn kept_bytes(&self) -> usize {
        self.read().kept.len()
    }

    /// What is kept, once the program has ended.
    pub fn finish(&self) -> Vec<u8> {
        wait_until(PIPE_GRACE, || self.reader.is_finished());
        self.read().kept.clone()
    }
}

/// Each pause is a small part of the time so far, so that a quick program is hardly held up.
fn wait_until(patience: Duration, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < patience {
        let pause = start.elapsed() / 16;
        thread::sleep(pause.clamp(Duration::from_micros(100), Duration::from_millis(20)));
    }
}
