//! An engine behind the protocol.

use std::{
    fmt,
    io::{self, BufRead, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use board_core::{Game, excerpt};
use search::{Engine, Level, Limits, Report, Score, Stop};

use crate::{
    Choice, HubEngine, HubError, HubGame, Message, Parameter,
    inbox::{self, Outbox, Request, Signals},
    level,
};

const DEFAULT_LIMITS: Limits = Limits::move_time(Duration::from_secs(1));
/// Enough to give an only move a score, and a reply to ponder on.
const ONLY_MOVE_DEPTH: u32 = 4;
/// Iterations are reported from this time on; the first ones pass too quickly to read.
const FIRST_INFO: Duration = Duration::from_millis(50);

/// Answers a Hub client with an engine's moves.
///
/// Its parameters are `threads`, `hash` (MiB), `level`, `seed`, `variant` and, where the engine has
/// them, `endgames` and `book`. An unknown command, argument or parameter is ignored. A known one that
/// cannot be used gets an `error` and changes nothing.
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
pub struct Server<P: HubGame, E = Engine<P>> {
    engine: E,
    game: Game<P>,
    limits: Limits,
    /// The `level` lines before one search add up; the first one after it starts afresh.
    are_limits_used: bool,
    level: Level,
    seed: u64,
    turns_positions: bool,
}

impl<P: HubGame, E: HubEngine<P>> Server<P, E> {
    /// A server that plays under the rules of `game`, and from its position until one is sent.
    pub fn new(engine: E, game: Game<P>) -> Self {
        Server {
            engine,
            game,
            limits: DEFAULT_LIMITS,
            are_limits_used: true,
            level: Level::Max,
            seed: 0,
            turns_positions: false,
        }
    }

    /// Whether positions arrive turned half round with the colours swapped, while moves keep
    /// their numbers, as pydraughts 0.6.7 sends English draughts.
    #[must_use]
    pub fn with_turned_positions(self, turns_positions: bool) -> Self {
        Server { turns_positions, ..self }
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
            "level" => {
                let earlier = if self.are_limits_used { Limits::NONE } else { self.limits };
                if let Some(limits) = level::add(earlier, message)? {
                    (self.limits, self.are_limits_used) = (limits, false);
                }
            }
            "new-game" => {
                self.engine.searcher().clear();
                self.seed = self.seed.wrapping_add(1);
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    fn greeting(&mut self) -> Vec<Message> {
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
            integer("threads", &self.engine.searcher().threads(), 1, 256),
            integer("hash", &self.engine.searcher().table_mib(), 0, 1 << 20),
            parameter("level", &self.level, "enum").with("values", levels.join(" ")),
            integer("seed", &self.seed, 0, u32::MAX),
        ];
        lines.extend(self.engine.endgames().map(|folder| parameter("endgames", &folder, "string")));
        lines.extend(self.engine.book().map(|is_on| parameter("book", &is_on, "bool")));
        lines.push(Message::new("wait"));
        lines
    }

    fn set_parameter(&mut self, message: &Message) -> Result<(), HubError> {
        let missing = || HubError::Missing { command: "set-param", argument: "name and value" };
        let (name, value) = message.get("name").zip(message.get("value")).ok_or_else(missing)?;
        let not_a_count = |name| HubError::bad_value(name, "a whole number", value);
        let count = |name| value.parse().map_err(|_| not_a_count(name));
        let parameter = match name {
            "threads" => Parameter::Threads(count("threads")?),
            "hash" => Parameter::Hash(count("hash")?),
            "book" => {
                let not_a_bool = |_| HubError::bad_value("book", "true or false", value);
                Parameter::Book(value.to_lowercase().parse().map_err(not_a_bool)?)
            }
            "endgames" => Parameter::Endgames(Some(value).filter(|it| !matches!(*it, "" | "none"))),
            "level" => return value.parse().map(|it| self.level = it).map_err(HubError::refused),
            "seed" => {
                return value.parse().map(|it| self.seed = it).map_err(|_| not_a_count("seed"));
            }
            "variant" if !P::VARIANTS.contains(&value) => {
                return Err(HubError::Variant(excerpt(value)));
            }
            _ => return Ok(()),
        };
        self.engine.set(parameter).map_err(HubError::Refused)
    }

    fn read_game(&self, message: &Message) -> Result<Game<P>, HubError> {
        let start = match message.get("pos") {
            Some(letters) if self.turns_positions => self.game.start().read_hub(letters)?.turned(),
            Some(letters) => self.game.start().read_hub(letters)?,
            None if message.get("start").or(message.get("moves")).is_some()
                || message.is_bare() =>
            {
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
        if is("ponder") {
            let unlimited = Limits::level(self.level, self.seed);
            let replies = self.search(&unlimited, false, &signals.pondering, outbox);
            if signals.stopped.is_stopped() || !signals.hit.is_stopped() {
                return replies;
            }
        }
        // After a ponder hit the clock starts, and the table has what was found so far.
        let is_endless = self.limits == Limits::NONE && level == Level::Max;
        let stop = if is_endless { &signals.superseded } else { &signals.stopped };
        self.search(&limits, !analyses, stop, outbox)
    }

    /// Sends each iteration's `info`, and returns the last one with `done`.
    fn search(
        &mut self,
        limits: &Limits,
        plays: bool,
        stop: &Stop,
        outbox: &Outbox,
    ) -> Vec<Message> {
        let (started, game) = (Instant::now(), &self.game);
        let hurries = plays && game.position().count_moves() == 1;
        let mut progress = |report: &Report<P::Move>| {
            let elapsed = started.elapsed();
            let is_unheard =
                elapsed >= FIRST_INFO && outbox.send(&info::<P>(report, elapsed)).is_err();
            if is_unheard || hurries && report.depth() >= ONLY_MOVE_DEPTH {
                stop.stop();
            }
        };
        let choice = match plays {
            true => self.engine.think(game, limits, stop, &mut progress),
            false => {
                Choice::Search(self.engine.searcher().search_with(game, limits, stop, progress))
            }
        };
        let done = Message::new("done");
        match choice {
            Choice::Book(mv) => vec![done.with("move", P::move_to_hub(mv))],
            Choice::Search(report) => {
                let moves = ["move", "ponder"].into_iter().zip(best_line::<P>(&report));
                let done = moves.fold(done, |done, (name, mv)| done.with(name, mv));
                vec![info::<P>(&report, started.elapsed()), done]
            }
        }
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
