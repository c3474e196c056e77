//! An engine behind the protocol.

use std::{
    fmt,
    io::{self, BufRead, Write},
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use board_core::{Game, Oracle, Position};
use search::{Engine, Evaluator, Level, Limits, Playable, Report, Score, Stop};

use crate::{
    HubError, HubGame, Message,
    inbox::{self, Outbox, Request, Signals},
    level,
};

const DEFAULT_LIMITS: Limits = Limits::move_time(Duration::from_secs(1));
/// Enough to give an only move a score, and a reply to ponder on.
const ONLY_MOVE_DEPTH: u32 = 4;
/// Iterations are reported from this time on; the first ones pass too quickly to read.
const FIRST_INFO: Duration = Duration::from_millis(50);

type OpenEndgames<P> = dyn Fn(&Path) -> Result<Arc<dyn Oracle<P>>, String> + Send;
type BookMove<P> = dyn Fn(&Game<P>, u64) -> Option<<P as Position>::Move> + Send;

/// Answers a Hub client with an engine's moves.
///
/// Its parameters are `threads`, `hash` (MiB), `level`, `seed`, `variant` and, where
/// [`with_endgames`](Self::with_endgames) and [`with_book`](Self::with_book) are used, `endgames`
/// and `book`. A line that cannot be used gets an `error` and changes nothing.
///
/// ```no_run
/// use std::io::{BufReader, stdin, stdout};
/// use board_hub::{Server, board_core::{Checkers, Game}, search::Engine};
///
/// let server: Server<Checkers> = Server::new(Engine::default(), Game::new(Checkers::START));
/// let serving = std::thread::spawn(|| server.serve(BufReader::new(stdin()), stdout()));
/// serving.join().unwrap()?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Server<P: HubGame, E = <P as Playable>::Evaluator> {
    engine: Engine<P, E>,
    game: Game<P>,
    limits: Limits,
    /// The `level` lines before one search add up; the first one after it starts afresh.
    are_limits_used: bool,
    level: Level,
    seed: u64,
    turns_positions: bool,
    open_endgames: Option<Box<OpenEndgames<P>>>,
    /// The folder of the engine's oracle; empty for none.
    endgames: String,
    book_move: Option<Box<BookMove<P>>>,
    uses_book: bool,
}

impl<P: HubGame, E: Evaluator<P>> Server<P, E> {
    /// A server that plays under the rules of `game`, and from its position until one is sent.
    pub fn new(engine: Engine<P, E>, game: Game<P>) -> Self {
        Server {
            engine,
            game,
            limits: DEFAULT_LIMITS,
            are_limits_used: true,
            level: Level::Max,
            seed: 0,
            turns_positions: false,
            open_endgames: None,
            endgames: String::new(),
            book_move: None,
            uses_book: false,
        }
    }

    /// Whether positions arrive turned half round with the colours swapped, while moves keep
    /// their numbers, as pydraughts 0.6.7 sends English draughts.
    #[must_use]
    pub fn with_turned_positions(self, turns_positions: bool) -> Self {
        Server { turns_positions, ..self }
    }

    /// Offers the `endgames` parameter, whose folder `open` turns into an oracle or a complaint.
    /// `in_use` is the folder that the engine has already, if any.
    #[must_use]
    pub fn with_endgames(
        self,
        in_use: Option<&Path>,
        open: impl Fn(&Path) -> Result<Arc<dyn Oracle<P>>, String> + Send + 'static,
    ) -> Self {
        let endgames = in_use.map(|dir| dir.display().to_string()).unwrap_or_default();
        Server { open_endgames: Some(Box::new(open)), endgames, ..self }
    }

    /// Offers the `book` parameter, which starts as `is_on`. While it is true, a move at full
    /// strength is not searched if `book_move` has one for the game and the seed.
    #[must_use]
    pub fn with_book(
        self,
        is_on: bool,
        book_move: impl Fn(&Game<P>, u64) -> Option<P::Move> + Send + 'static,
    ) -> Self {
        Server { book_move: Some(Box::new(book_move)), uses_book: is_on, ..self }
    }

    /// Answers `input` until `quit` or its end. Either stops a running search, so a client keeps the
    /// input open until it has its `done`.
    ///
    /// # Errors
    /// A failure to write, or to start the thread that reads.
    pub fn serve(
        mut self,
        input: impl BufRead + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<()> {
        let outbox = Outbox::new(output);
        for request in inbox::open(input, Arc::clone(&outbox))? {
            let replies = match request {
                Request::Malformed(error) => Err(error),
                Request::Other(message) => self.answer(&message),
                Request::Go(message, signals) => {
                    let replies = self.go(&message, &signals, &outbox);
                    outbox.end_search();
                    Ok(replies)
                }
            };
            match replies {
                Ok(replies) => replies.iter().try_for_each(|reply| outbox.send(reply))?,
                Err(error) => outbox.send_error(&error)?,
            }
        }
        Ok(())
    }

    fn answer(&mut self, message: &Message) -> Result<Vec<Message>, HubError> {
        match message.command() {
            "hub" => return Ok(self.greeting()),
            "init" => return Ok(vec![Message::new("ready")]),
            "ping" => return Ok(vec![Message::new("pong")]),
            "set-param" => self.set_parameter(message)?,
            "pos" => self.game = self.read_game(message)?,
            "level" if message.has_only(&["ponder"]) => {}
            "level" => {
                let earlier = if self.are_limits_used { Limits::NONE } else { self.limits };
                self.limits = level::add(earlier, message)?;
                self.are_limits_used = false;
            }
            "new-game" => {
                self.engine.clear();
                self.seed = self.seed.wrapping_add(1);
            }
            other => return Err(HubError::unknown("command", other)),
        }
        Ok(Vec::new())
    }

    fn greeting(&self) -> Vec<Message> {
        let parameter = |name, value: &dyn fmt::Display, kind| {
            Message::new("param").with("name", name).with("value", value).with("type", kind)
        };
        let integer = |name, value: &dyn fmt::Display, least: u32, most: u32| {
            parameter(name, value, "int").with("min", least).with("max", most)
        };
        let levels: Vec<String> = Level::ALL.iter().map(Level::to_string).collect();
        let variant = P::VARIANTS.first().unwrap_or(&P::NAME);
        let mut lines = vec![
            Message::new("id").with("name", "board").with("version", env!("CARGO_PKG_VERSION")),
            parameter("variant", variant, "enum").with("values", variant),
            integer("threads", &self.engine.threads(), 1, 256),
            integer("hash", &self.engine.table_mib(), 0, 1 << 20),
            parameter("level", &self.level, "enum").with("values", levels.join(" ")),
            integer("seed", &self.seed, 0, u32::MAX),
        ];
        lines.extend(
            self.open_endgames.as_ref().map(|_| parameter("endgames", &self.endgames, "string")),
        );
        lines.extend(self.book_move.as_ref().map(|_| parameter("book", &self.uses_book, "bool")));
        lines.push(Message::new("wait"));
        lines
    }

    fn set_parameter(&mut self, message: &Message) -> Result<(), HubError> {
        let missing = || HubError::Missing { command: "set-param", argument: "name and value" };
        let (name, value) = message.get("name").zip(message.get("value")).ok_or_else(missing)?;
        let not_a_count = |name| HubError::bad_value(name, "a whole number", value);
        let count = |name| value.parse().map_err(|_| not_a_count(name));
        match (name, &self.open_endgames) {
            ("threads", _) => {
                self.engine.set_threads(count("threads")?).map_err(HubError::refused)?
            }
            ("hash", _) => self.engine.set_table_mib(count("hash")?).map_err(HubError::refused)?,
            ("level", _) => self.level = value.parse().map_err(HubError::refused)?,
            ("seed", _) => self.seed = value.parse().map_err(|_| not_a_count("seed"))?,
            ("variant", _) if P::VARIANTS.contains(&value) => {}
            ("variant", _) => return Err(HubError::unknown("support for the variant", value)),
            ("book", _) if self.book_move.is_some() => {
                let not_a_bool = |_| HubError::bad_value("book", "true or false", value);
                self.uses_book = value.to_lowercase().parse().map_err(not_a_bool)?;
            }
            ("endgames", Some(open)) => {
                let dir = Some(value).filter(|dir| !matches!(*dir, "" | "none"));
                let oracle = dir.map(|dir| open(dir.as_ref())).transpose();
                self.engine.set_oracle(oracle.map_err(HubError::Refused)?);
                self.endgames = dir.unwrap_or_default().into();
            }
            _ => return Err(HubError::unknown("parameter", name)),
        }
        Ok(())
    }

    fn read_game(&self, message: &Message) -> Result<Game<P>, HubError> {
        let start = match message.get("pos") {
            Some(letters) if self.turns_positions => self.game.start().read_hub(letters)?.turned(),
            Some(letters) => self.game.start().read_hub(letters)?,
            None if message.get("start").is_some() || message.has_only(&["moves"]) => {
                *P::new_game(None, &self.game.rules()).map_err(HubError::refused)?.start()
            }
            None => return Err(HubError::Missing { command: "pos", argument: "pos or start" }),
        };
        let mut game = Game::new(start).with_draw_rules(self.game.draw_rules());
        for text in message.get("moves").unwrap_or_default().split_whitespace() {
            let mv = game.position().read_hub_move(text)?;
            game.play(mv).map_err(HubError::refused)?;
        }
        Ok(game)
    }

    /// Every `go` is answered with `done`, for which the client is waiting.
    fn go(&mut self, message: &Message, signals: &Signals, outbox: &Outbox) -> Vec<Message> {
        let is = |mode| message.get(mode).is_some();
        let analyses = is("analyze") || is("analyse");
        self.are_limits_used = true;
        if let Some(outcome) = self.game.position().outcome() {
            let error =
                Message::new("error").with("message", format!("the game is over. {outcome}"));
            return vec![error, Message::new("done")];
        }

        let level = if analyses { Level::Max } else { self.level };
        let limits = self.limits.with_level(level, self.seed);
        let hurries = !analyses && self.game.position().count_moves() == 1;
        if is("ponder") {
            let unlimited = Limits::level(self.level, self.seed);
            let replies = self.search(&unlimited, false, &signals.pondering, outbox);
            if signals.stopped.is_stopped() || !signals.hit.is_stopped() {
                return replies;
            }
        }
        if let Some(mv) = self.book_move().filter(|_| !analyses) {
            return vec![Message::new("done").with("move", P::move_to_hub(mv))];
        }
        // After a ponder hit the clock starts, and the table has what was found so far.
        let is_endless = self.limits == Limits::NONE && level == Level::Max;
        let stop = if is_endless { &signals.superseded } else { &signals.stopped };
        self.search(&limits, hurries, stop, outbox)
    }

    fn book_move(&self) -> Option<P::Move> {
        let book =
            self.book_move.as_ref().filter(|_| self.uses_book && self.level == Level::Max)?;
        book(&self.game, self.seed).filter(|&mv| self.game.position().is_legal(mv))
    }

    /// Sends each iteration's `info`, and returns the last one with `done`.
    fn search(
        &mut self,
        limits: &Limits,
        hurries: bool,
        stop: &Stop,
        outbox: &Outbox,
    ) -> Vec<Message> {
        let started = Instant::now();
        let report = self.engine.search_with(&self.game, limits, stop, |report| {
            let elapsed = started.elapsed();
            let is_unheard =
                elapsed >= FIRST_INFO && outbox.send(&info::<P>(report, elapsed)).is_err();
            if is_unheard || hurries && report.depth() >= ONLY_MOVE_DEPTH {
                stop.stop();
            }
        });
        let moves = ["move", "ponder"].into_iter().zip(best_line::<P>(&report));
        let done = moves.fold(Message::new("done"), |done, (name, mv)| done.with(name, mv));
        vec![info::<P>(&report, started.elapsed()), done]
    }
}

fn best_line<P: HubGame>(report: &Report<P::Move>) -> impl Iterator<Item = String> {
    report.lines().iter().take(1).flat_map(|line| line.moves()).map(|&mv| P::move_to_hub(mv))
}

fn info<P: HubGame>(report: &Report<P::Move>, elapsed: Duration) -> Message {
    // Clients read a score past 90 men as a win in 100 men less a hundredth for each ply.
    let hundredths = match report.score() {
        Score::Win { plies } => 10_000 - i32::from(plies.min(999)),
        Score::Loss { plies } => i32::from(plies.min(999)) - 10_000,
        score => score.hundredths().clamp(-8_999, 8_999),
    };
    let seconds = elapsed.as_secs_f64();
    Message::new("info")
        .with("depth", report.depth())
        .with("score", format!("{:.2}", f64::from(hundredths) / 100.0))
        .with("nodes", report.nodes())
        .with("time", format!("{seconds:.3}"))
        .with("nps", format!("{:.1}", report.nodes() as f64 / seconds.max(1e-6) / 1e6))
        .with("pv", best_line::<P>(report).collect::<Vec<_>>().join(" "))
}

impl<P: HubGame, E> fmt::Debug for Server<P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("game", &self.game).finish_non_exhaustive()
    }
}
