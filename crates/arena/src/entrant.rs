//! Who plays in a match.

use std::{
    ffi::OsString,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use board_core::Game;
use search::{Level, Stop};

use crate::{
    Decision, EntrantError, Fault, MatchError, MatchGame, TimeControl, Turn, command_line,
    players::{
        Parameter, Player,
        bot::{BotPlayer, MakeBot},
        hub::{HubPlayer, Parameters},
        level::LevelPlayer,
    },
};

const LIBRARY_EXTENSIONS: [&str; 3] = ["dll", "so", "dylib"];
const DEFAULT_LIBRARY_HOST: [&str; 2] = ["board", "serve-library"];

/// One side of a match: a name, and how to start a player. Each job starts its own.
#[derive(Clone)]
pub struct Entrant<P: MatchGame> {
    name: String,
    kind: Kind<P>,
    parameters: Vec<Parameter>,
}

#[derive(Clone)]
enum Kind<P: MatchGame> {
    Level(Level),
    Program(Vec<OsString>),
    Library { path: PathBuf, host: Vec<OsString> },
    Bot(MakeBot<P>),
}

impl<P: MatchGame> Entrant<P> {
    fn new(name: impl fmt::Display, kind: Kind<P>) -> Entrant<P> {
        Entrant { name: name.to_string(), kind, parameters: Vec::new() }
    }

    /// The entrant that a user means by `text`: a level's name, a library's file that ends in
    /// `.dll`, `.so` or `.dylib`, or else the command line of a Hub program. No shell reads that:
    /// white space separates its words, and quotes hold one together.
    ///
    /// # Errors
    /// A command that is empty, or has a quote that is not closed.
    pub fn parse(text: &str) -> Result<Entrant<P>, EntrantError> {
        if let Ok(level) = text.trim().parse() {
            return Ok(Entrant::level(level));
        }
        let words =
            if Path::new(text).is_file() { vec![text.into()] } else { command_line::split(text)? };
        let is_library = |word: &str| {
            let extension = Path::new(word).extension().unwrap_or_default();
            LIBRARY_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        match &words[..] {
            [] => Err(EntrantError::EmptyCommand),
            [file] if is_library(file) => Ok(Entrant::library(file)),
            _ => Ok(Entrant::program(words).with_name(text)),
        }
    }

    /// Our engine at a level, in this process. [`Level::Max`] has one thread, a table of 16 MiB, and
    /// no book or databases, unless its parameters `threads`, `hash`, `book` and `endgames` say
    /// otherwise. The others have no parameters, and no limit on nodes holds them back.
    pub fn level(level: Level) -> Entrant<P> {
        Entrant::new(level, Kind::Level(level))
    }

    /// A program that speaks Hub, and its arguments.
    pub fn program(words: impl IntoIterator<Item: Into<OsString>>) -> Entrant<P> {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        Entrant::new(words.join(" ".as_ref()).display(), Kind::Program(words.clone()))
    }

    /// A library with CheckerBoard's interface. It is loaded in a process of its own, which is
    /// `board serve-library` unless [`with_library_host`](Self::with_library_host) names another.
    pub fn library(path: impl AsRef<Path>) -> Entrant<P> {
        let (path, host) = (path.as_ref(), DEFAULT_LIBRARY_HOST.map(OsString::from).into());
        Entrant::new(path.display(), Kind::Library { path: path.into(), host })
    }

    /// A function that chooses a move. A panic loses the game.
    ///
    /// It runs on a thread of its own. If it runs out of time, it loses and is left to finish.
    pub fn function(
        name: &str,
        choose: impl Fn(&Game<P>) -> P::Move + Send + Sync + 'static,
    ) -> Entrant<P> {
        let choose = Arc::new(choose);
        Entrant::bot(name, move || {
            let choose = Arc::clone(&choose);
            move |turn: &Turn<P>| Ok(Decision::new(choose(turn.game())))
        })
    }

    /// Like [`function`](Self::function), for a player that has a state, looks at its clock, reports
    /// scores or can fail. `make` is called before each game, off the clock, and its panic loses
    /// that game.
    ///
    /// ```
    /// use board_arena::{Decision, Entrant, Turn, board_core::Checkers, search::Engine};
    ///
    /// let entrant = Entrant::bot("mine", || {
    ///     let mut engine = Engine::<Checkers>::default();
    ///     move |turn: &Turn<Checkers>| {
    ///         let report = engine.search(turn.game(), &turn.time_control().limits());
    ///         Ok(Decision::new(report.best().unwrap()).with_score(report.score()))
    ///     }
    /// });
    /// assert_eq!(entrant.name(), "mine");
    /// ```
    pub fn bot<B>(name: &str, make: impl Fn() -> B + Send + Sync + 'static) -> Entrant<P>
    where
        B: FnMut(&Turn<P>) -> Result<Decision<P::Move>, Fault> + 'static,
    {
        Entrant::new(name, Kind::Bot(Arc::new(move || Box::new(make()))))
    }

    /// Sets what it is called.
    #[must_use]
    pub fn with_name(self, name: &str) -> Entrant<P> {
        Entrant { name: name.into(), ..self }
    }

    /// Adds a parameter: one that a Hub program declares, or that a library takes as
    /// `set NAME VALUE`. An unknown one keeps the match from starting.
    #[must_use]
    pub fn with_parameter(mut self, name: &str, value: &str) -> Entrant<P> {
        self.parameters.push(Parameter { name: name.into(), value: value.into() });
        self
    }

    /// Sets the command that loads a library, and ignores it for any other entrant. It gets the
    /// library's path as a last argument, and must call [`serve_library`](crate::serve_library).
    #[must_use]
    pub fn with_library_host(mut self, words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        if let Kind::Library { host, .. } = &mut self.kind {
            *host = words.into_iter().map(Into::into).collect();
        }
        self
    }

    /// What it is called, followed by its parameters.
    pub fn name(&self) -> String {
        let parameters = self.parameters.iter().map(|it| format!(" {}={}", it.name, it.value));
        [self.name.clone()].into_iter().chain(parameters).collect()
    }

    pub(crate) fn start(
        &self,
        control: TimeControl,
        stop: &Stop,
    ) -> Result<Box<dyn Player<P>>, MatchError> {
        let started = self.player(control, stop);
        started.map_err(|cause| MatchError::Entrant { name: self.name.clone(), cause })
    }

    fn player(
        &self,
        control: TimeControl,
        stop: &Stop,
    ) -> Result<Box<dyn Player<P>>, EntrantError> {
        let given = &self.parameters[..];
        Ok(match &self.kind {
            Kind::Level(level) => Box::new(LevelPlayer::start(*level, given)?),
            Kind::Program(words) => {
                Box::new(HubPlayer::start(words, Parameters::Declared(given), stop)?)
            }
            Kind::Library { .. } if !P::HAS_LIBRARIES => {
                return Err(EntrantError::LibraryOfOtherGame);
            }
            Kind::Library { .. } if !control.is_timed() => {
                return Err(EntrantError::LibraryWithNodes);
            }
            Kind::Library { host, .. } if host.is_empty() => {
                return Err(EntrantError::EmptyCommand);
            }
            Kind::Library { path, host } => {
                let words = [&host[..], &[std::path::absolute(path)?.into()]].concat();
                match HubPlayer::start(&words, Parameters::Undeclared(given), stop) {
                    Err(EntrantError::NoProgram(host)) => return Err(EntrantError::NoHost(host)),
                    started => Box::new(started?),
                }
            }
            Kind::Bot(make) => match given.first() {
                Some(parameter) => return Err(parameter.unknown()),
                None => Box::new(BotPlayer::start(Arc::clone(make))?),
            },
        })
    }
}

impl<P: MatchGame> fmt::Debug for Entrant<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name()).finish_non_exhaustive()
    }
}
