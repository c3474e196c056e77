//! Lines to and from a program. Nothing that it does can block the referee or fill the memory.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    thread,
    time::Duration,
};

use board_host::Process;

use super::Deadline;
use crate::{Fault, FaultKind};

const MOST_LINE_BYTES: usize = 64 << 10;
/// The most that a program may write for one answer: lines of stdout, and MiB of either stream.
const MOST_LINES: u64 = 100_000;
const MOST_MIB: u64 = 16;
/// Lines that wait in either direction.
const QUEUE: usize = 64;
/// The end of stdout that a fault shows.
const SHOWN_LINES: usize = 4;
const SHOWN_LETTERS: usize = 200;
/// How long a program has to end by itself, once its input or output is closed.
const EXIT_TIME: Duration = Duration::from_millis(500);

pub struct Pipes {
    process: Process,
    /// `None` once the input is closed.
    requests: Option<SyncSender<String>>,
    lines: Receiver<Vec<u8>>,
    last_lines: VecDeque<String>,
    written: Written,
}

/// What a program has written since the last request.
#[derive(Default)]
struct Written {
    lines: u64,
    bytes: u64,
    earlier_error_bytes: u64,
}

impl Pipes {
    pub fn spawn(command: &mut Command) -> io::Result<Pipes> {
        let mut process = Process::spawn(command.stdin(Stdio::piped()))?;
        let mut input = process.take_input()?;
        let mut output = BufReader::new(process.take_output()?);

        let (requests, unsent) = mpsc::sync_channel::<String>(QUEUE);
        thread::Builder::new().spawn(move || {
            unsent.into_iter().try_for_each(|text| input.write_all(text.as_bytes()))
        })?;
        let (sender, lines) = mpsc::sync_channel(QUEUE);
        thread::Builder::new().spawn(move || {
            loop {
                let mut line = Vec::new();
                let read =
                    output.by_ref().take(MOST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
                if !matches!(read, Ok(1..)) || sender.send(line).is_err() {
                    break;
                }
            }
        })?;
        let (last_lines, written) = Default::default();
        Ok(Pipes { process, requests: Some(requests), lines, last_lines, written })
    }

    pub fn send(&mut self, text: String) -> Result<(), Fault> {
        self.written =
            Written { earlier_error_bytes: self.process.error_bytes(), ..Written::default() };
        match self.requests.as_ref().map(|requests| requests.try_send(text)) {
            Some(Err(TrySendError::Full(_))) => {
                Err(Fault::new(FaultKind::Timeout, "it does not read its input"))
            }
            // A program that has gone shows as such when its answer is awaited.
            _ => Ok(()),
        }
    }

    pub fn next_line(&mut self, deadline: &Deadline<'_>) -> Result<String, Fault> {
        let mut has_exited = false;
        loop {
            if self.process.error_bytes() - self.written.earlier_error_bytes > MOST_MIB << 20 {
                return Err(flood(format!("over {MOST_MIB} MiB on stderr for one answer")));
            }
            match self.lines.recv_timeout(deadline.check()?) {
                Ok(line) => return self.accept(&line),
                // Something that it started may hold the pipe open. Its last lines get one more wait.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.process.wait(Duration::ZERO, || false).is_some();
                }
                Err(_) => return Err(self.crash()),
            }
        }
    }

    fn accept(&mut self, line: &[u8]) -> Result<String, Fault> {
        let text = String::from_utf8_lossy(line).trim_end().to_owned();
        if !text.is_empty() {
            if self.last_lines.len() == SHOWN_LINES {
                self.last_lines.pop_front();
            }
            self.last_lines.push_back(text.chars().take(SHOWN_LETTERS).collect());
        }
        self.written.lines += 1;
        self.written.bytes += line.len() as u64;
        if line.len() > MOST_LINE_BYTES {
            Err(flood(format!("a line of over {} KiB", MOST_LINE_BYTES >> 10)))
        } else if self.written.lines > MOST_LINES || self.written.bytes > MOST_MIB << 20 {
            Err(flood(format!("over {MOST_LINES} lines or {MOST_MIB} MiB for one answer")))
        } else {
            Ok(text)
        }
    }

    fn crash(&mut self) -> Fault {
        match self.process.wait(EXIT_TIME, || false) {
            Some(status) => Fault::new(FaultKind::Crash, status),
            None => Fault::new(FaultKind::Crash, "it closed its output"),
        }
    }

    /// Ends the program, and returns the last lines of its stdout and then of its stderr.
    pub fn end(&mut self) -> Vec<String> {
        self.last_lines.drain(..).chain(self.process.end()).collect()
    }

    /// Sends `farewell`, closes the input, and gives the program a moment to end by itself.
    pub fn close(&mut self, farewell: String) {
        let _ = self.send(farewell);
        self.requests = None;
        self.process.wait(EXIT_TIME, || false);
    }
}

fn flood(cause: String) -> Fault {
    Fault::new(FaultKind::Flood, cause)
}
