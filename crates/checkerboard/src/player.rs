//! The engine, as it is kept from one move to the next.

use std::{
    borrow::Cow,
    hash::{BuildHasher, RandomState},
    num::NonZeroUsize,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::Instant,
};

use board_core::{Checkers, Game, Position, checkers::Move};
use board_play::{
    board_book::Book,
    board_endgame::{DatabaseError, Databases, OnDemand},
};
use search::{CheckersEvaluator, Engine, Limits, Score};

use crate::{
    settings::{BEST_BOOK_MOVES, NO_BOOK, Settings},
    status,
};

pub struct Player {
    settings: Settings,
    engine: Engine<Checkers>,
    book: Option<Cow<'static, Book<Checkers>>>,
    /// What could not be set up as it was asked for. A game goes on without it.
    warnings: String,
    /// Those from the databases, as searches meet their faults.
    later_warnings: Receiver<String>,
}

impl Player {
    pub fn new(settings: &Settings) -> Player {
        let mut warnings = String::new();
        let mut warn = |error: &dyn std::error::Error| warnings += &warning(error);
        let (sender, later_warnings) = mpsc::channel();

        let mut engine = Engine::with_table_mib(CheckersEvaluator::default(), settings.table_mib)
            .inspect_err(|error| warn(error))
            .unwrap_or_default();
        match open_databases(settings, sender) {
            Ok(Some(databases)) => engine.set_oracle(Some(Arc::new(databases))),
            Ok(None) => {}
            Err(error) => warn(&error),
        }
        let book = match &settings.book_file {
            _ if settings.book == NO_BOOK => None,
            file if file.as_os_str().is_empty() => Some(Cow::Borrowed(Book::checkers())),
            file => Book::open(file).inspect_err(|error| warn(error)).ok().map(Cow::Owned),
        };
        Player { settings: settings.clone(), engine, book, warnings, later_warnings }
    }

    pub fn has(&self, settings: &Settings) -> bool {
        self.settings == *settings
    }

    /// The move with its score; `None` where there is no legal move. `show` gets the status line.
    pub fn choose(
        &mut self,
        game: &Game<Checkers>,
        limits: Limits,
        must_move_now: impl FnMut() -> bool,
        mut show: impl FnMut(&str),
    ) -> Option<(Move, Score)> {
        self.warnings.extend(self.later_warnings.try_iter());
        if let Some((mv, score)) = self.book_move(game) {
            show(&format!("{}book move {mv}, value {score}", self.warnings));
            return Some((mv, score));
        }
        let started = Instant::now();
        let lines = NonZeroUsize::new(game.position().count_moves())?;
        let limits = match self.settings.shows_all_scores {
            true => limits.with_lines(lines),
            false => limits.with_only_move_at_once(true),
        };
        let warnings = match self.engine.set_threads(self.settings.threads) {
            Ok(()) => self.warnings.clone(),
            Err(error) => format!("{}Warning: {error}. ", self.warnings),
        };
        let mut tell =
            |report: &_| show(&(warnings.clone() + &status::line(report, started.elapsed())));
        let report = self
            .engine
            .prepare(game, &limits)
            .stop_when(must_move_now)
            .on_progress(&mut tell)
            .run();
        tell(&report);
        // The library may be unloaded after any call, so the helpers must have ended.
        let _ = self.engine.set_threads(1);
        Some((report.best()?, report.score()))
    }

    fn book_move(&self, game: &Game<Checkers>) -> Option<(Move, Score)> {
        let book = self.book.as_ref()?;
        let varied = book.choose(game, RandomState::new().hash_one(()))?;
        let mut moves = book.moves(game.position()).into_iter();
        let chosen = moves.find(|it| self.settings.book == BEST_BOOK_MOVES || it.mv() == varied)?;
        Some((chosen.mv(), chosen.score()))
    }
}

/// `None` where there are none, which is no fault.
fn open_databases(
    settings: &Settings,
    warnings: Sender<String>,
) -> Result<Option<Databases>, DatabaseError> {
    if !settings.uses_databases || !settings.database_folder.is_dir() {
        return Ok(None);
    }
    let reader =
        OnDemand::default().up_to(settings.database_pieces).with_cache_mib(settings.database_mib);
    let reader = reader.on_fault(move |fault| drop(warnings.send(warning(&fault))));
    let databases = reader.open(&settings.database_folder)?;
    Ok(Some(databases).filter(|databases| databases.pieces() > 0))
}

fn warning(error: &dyn std::error::Error) -> String {
    format!("Warning: {}. ", with_causes(error))
}

pub fn with_causes(error: &dyn std::error::Error) -> String {
    let causes = std::iter::successors(Some(error), |error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
