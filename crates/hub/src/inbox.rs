//! The thread that reads the client's lines, and answers those that cannot wait for a search.

use std::{
    io::{self, BufRead, Read, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc::{self, Receiver},
    },
    thread,
};

use search::Stop;

use crate::{HubError, Message};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// With so many lines unanswered, reading waits, so that a flood of them cannot fill the memory.
const MAX_WAITING_LINES: usize = 10_000;

/// The way to the client, which both threads write whole lines to.
pub struct Outbox {
    output: Mutex<Box<dyn Write + Send>>,
    /// The `go` lines that have been read and not yet answered.
    searches: AtomicUsize,
}

impl Outbox {
    pub fn new(output: impl Write + Send + 'static) -> Arc<Outbox> {
        Arc::new(Outbox { output: Mutex::new(Box::new(output)), searches: AtomicUsize::new(0) })
    }

    pub fn send(&self, message: &Message) -> io::Result<()> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{message}\n").as_bytes())?;
        output.flush()
    }

    pub fn send_error(&self, error: &HubError) -> io::Result<()> {
        self.send(&Message::new("error").with("message", error))
    }

    pub fn end_search(&self) {
        self.searches.fetch_sub(1, SeqCst);
    }
}

/// The signals of one `go`. `ponder-hit` ends its pondering, and `stop` its thinking too.
#[derive(Clone, Default)]
pub struct Signals {
    pub pondering: Stop,
    pub thinking: Stop,
}

impl Signals {
    fn stop(&self) {
        self.thinking.stop();
        self.pondering.stop();
    }
}

pub enum Request {
    Go(Message, Signals),
    Other(Message),
    Malformed(HubError),
}

/// The requests end with `quit` or the input, which also stop every search.
pub fn open(
    mut input: impl BufRead + Send + 'static,
    outbox: Arc<Outbox>,
) -> io::Result<Receiver<Request>> {
    let (requests, receiver) = mpsc::sync_channel(MAX_WAITING_LINES);
    let read = move || {
        let mut running: Vec<Signals> = Vec::new();
        while let Some(line) = next_line(&mut input) {
            let is_searching = outbox.searches.load(SeqCst) > 0;
            if !is_searching {
                running.clear();
            }
            let pass_on = |request| requests.send(request).is_ok();
            let is_heard = match line.as_ref().map(Message::command) {
                Ok("quit") => break,
                Ok("stop") => {
                    running.drain(..).for_each(|signals| signals.stop());
                    true
                }
                Ok("ponder-hit") => {
                    running.iter().for_each(|signals| signals.pondering.stop());
                    true
                }
                Ok("ping") if is_searching => outbox.send(&Message::new("pong")).is_ok(),
                Err(error) if is_searching => outbox.send_error(error).is_ok(),
                Ok("go") => {
                    let signals = Signals::default();
                    running.push(signals.clone());
                    outbox.searches.fetch_add(1, SeqCst);
                    line.is_ok_and(|line| pass_on(Request::Go(line, signals)))
                }
                _ => pass_on(line.map_or_else(Request::Malformed, Request::Other)),
            };
            if !is_heard {
                break;
            }
        }
        running.iter().for_each(Signals::stop);
    };
    thread::Builder::new().name("hub-input".into()).spawn(read).map(|_| receiver)
}

/// The next line that is not blank; `None` at the end of the input.
fn next_line(input: &mut impl BufRead) -> Option<Result<Message, HubError>> {
    loop {
        let mut bytes = Vec::new();
        let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
        if length == 0 {
            return None;
        } else if length as u64 == MAX_LINE_BYTES && bytes.last() != Some(&b'\n') {
            input.skip_until(b'\n').ok()?;
            return Some(Err(HubError::TooLong));
        } else if !bytes.trim_ascii().is_empty() {
            return Some(String::from_utf8_lossy(&bytes).parse());
        }
    }
}
