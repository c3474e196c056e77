//! The thread that reads the client's lines, and answers those that cannot wait for a search.

use std::{
    collections::VecDeque,
    io::{self, BufRead, Read, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc::{self, Sender},
    },
    thread,
};

use search::Stop;

use crate::{HubError, Message, message};

/// The protocol has an engine ignore any other command, whatever follows it.
const COMMANDS: [&str; 11] = [
    "hub",
    "init",
    "set-param",
    "new-game",
    "pos",
    "level",
    "go",
    "ponder-hit",
    "stop",
    "ping",
    "quit",
];

const MAX_LINE_BYTES: u64 = 1 << 20;
/// With so much unanswered, the searches are stopped and reading waits. So a flood of lines neither
/// fills the memory nor keeps a `stop` from being read.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// What a waiting line takes besides its text: its place in the queue, signals and allocations.
const BYTES_PER_LINE: usize = 256;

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

/// What the client has said about one `go` since. Each flag is only ever raised.
#[derive(Clone, Default)]
pub struct Signals {
    /// By `ponder-hit`, or along with `superseded`.
    pub pondering: Stop,
    /// By `ponder-hit`.
    pub hit: Stop,
    /// By the next search or its position, or along with `stopped`.
    pub superseded: Stop,
    /// By `stop`.
    pub stopped: Stop,
}

impl Signals {
    fn ponder_hit(&self) {
        if !self.superseded.is_stopped() {
            self.hit.stop();
            self.pondering.stop();
        }
    }

    fn supersede(&self) {
        self.superseded.stop();
        self.pondering.stop();
    }

    fn stop(&self) {
        self.stopped.stop();
        self.supersede();
    }
}

pub enum Request {
    Go(Message, Signals),
    Other(Message),
    Malformed(HubError),
}

struct Waiting {
    request: Request,
    bytes: usize,
    /// Dropping this wakes the reader, if it waits.
    _turn: Option<Sender<()>>,
}

struct Listener {
    outbox: Arc<Outbox>,
    queue: Sender<Waiting>,
    waiting_bytes: Arc<AtomicUsize>,
    /// The searches that may not have ended, oldest first. All but the last are superseded.
    searches: VecDeque<Signals>,
}

/// The requests end with `quit` or the input, which also stop every search.
pub fn open(
    mut input: impl BufRead + Send + 'static,
    outbox: Arc<Outbox>,
) -> io::Result<impl Iterator<Item = Request>> {
    let (queue, requests) = mpsc::channel();
    let waiting_bytes = Arc::new(AtomicUsize::new(0));
    let mut listener = Listener {
        outbox,
        queue,
        waiting_bytes: Arc::clone(&waiting_bytes),
        searches: VecDeque::new(),
    };
    thread::Builder::new().name("hub-input".into()).spawn(move || {
        while next_line(&mut input).is_some_and(|line| listener.hear(line)) {}
        listener.stop_searches();
    })?;
    Ok(requests.into_iter().map(move |waiting: Waiting| {
        waiting_bytes.fetch_sub(waiting.bytes, SeqCst);
        waiting.request
    }))
}

impl Listener {
    /// Acts on a line, and says whether to read on.
    fn hear(&mut self, line: Result<Message, HubError>) -> bool {
        let unanswered = self.outbox.searches.load(SeqCst);
        self.searches.drain(..self.searches.len().saturating_sub(unanswered));
        let is_searching = unanswered > 0;
        let message = match line {
            Ok(message) => message,
            Err(error) if is_searching => return self.outbox.send_error(&error).is_ok(),
            Err(error) => return self.pass_on(Request::Malformed(error), 0),
        };
        if matches!(message.command(), "go" | "pos" | "new-game") {
            self.searches.back().into_iter().for_each(Signals::supersede);
        }
        let bytes = message.heap_bytes();
        match message.command() {
            "quit" => return false,
            "stop" => self.stop_searches(),
            "ponder-hit" => self.searches.back().into_iter().for_each(Signals::ponder_hit),
            "ping" if is_searching => return self.outbox.send(&Message::new("pong")).is_ok(),
            "go" => {
                let signals = Signals::default();
                self.searches.push_back(signals.clone());
                self.outbox.searches.fetch_add(1, SeqCst);
                return self.pass_on(Request::Go(message, signals), bytes);
            }
            _ => return self.pass_on(Request::Other(message), bytes),
        }
        true
    }

    fn pass_on(&mut self, request: Request, heap_bytes: usize) -> bool {
        let bytes = heap_bytes + BYTES_PER_LINE;
        if self.waiting_bytes.fetch_add(bytes, SeqCst) < MAX_WAITING_BYTES {
            return self.queue.send(Waiting { request, bytes, _turn: None }).is_ok();
        }
        if !self.searches.is_empty() {
            // A client that cannot be written to is found out by the next reply.
            let _ = self.outbox.send_error(&HubError::Flooded);
            self.stop_searches();
        }
        let (turn, taken) = mpsc::channel();
        let is_sent = self.queue.send(Waiting { request, bytes, _turn: Some(turn) }).is_ok();
        let _ = taken.recv();
        is_sent
    }

    fn stop_searches(&mut self) {
        self.searches.drain(..).for_each(|signals| signals.stop());
    }
}

/// The next line with a known command; `None` at the end of the input.
fn next_line(input: &mut impl BufRead) -> Option<Result<Message, HubError>> {
    loop {
        let mut bytes = Vec::new();
        let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
        if length == 0 {
            return None;
        } else if length as u64 == MAX_LINE_BYTES && bytes.last() != Some(&b'\n') {
            input.skip_until(b'\n').ok()?;
            return Some(Err(HubError::TooLong));
        }
        let line = String::from_utf8_lossy(&bytes);
        if message::command_of(&line).is_some_and(|command| COMMANDS.contains(&command)) {
            return Some(line.parse());
        }
    }
}
