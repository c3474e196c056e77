//! The engine, as it is kept from one move to the next.

use std::{
    error::Error,
    hash::{BuildHasher, RandomState},
    num::NonZeroUsize,
    sync::mpsc::{self, Receiver},
    time::Instant,
};

use board_core::{Checkers, Game, Position, checkers::Move};
use board_host::with_causes;
use board_play::{Answer, BookSource, EngineSettings, FullEngine};
use search::{Level, Limits, Score};

use crate::{folders, settings::Settings, status};

pub struct Player {
    settings: Settings,
    engine: FullEngine<Checkers>,
    /// What could not be set up as it was asked for. A game goes on without it.
    warnings: String,
    /// Those from the databases, as searches meet their faults.
    later_warnings: Receiver<String>,
}

impl Player {
    /// # Errors
    /// No memory even for the usual table.
    pub fn new(settings: &Settings) -> Result<Player, String> {
        let (sender, later_warnings) = mpsc::channel();
        let least = EngineSettings::default()
            .with_book(BookSource::None)
            .with_varied_book(settings.is_book_varied())
            .with_endgame_pieces(settings.database_pieces)
            .with_endgame_cache_mib(settings.database_mib);
        let mut engine = FullEngine::new(least, move |fault| drop(sender.send(warning(&fault))))
            .map_err(|error| with_causes(&error))?;
        let results = [
            engine.set_table_mib(settings.table_mib),
            engine.set_endgames(settings.endgames()),
            engine.set_book(settings.book_source(folders::find_book)),
        ];
        let warnings = results.into_iter().filter_map(Result::err).map(|it| warning(&it)).collect();
        Ok(Player { settings: settings.clone(), engine, warnings, later_warnings })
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
        let started = Instant::now();
        let lines = NonZeroUsize::new(game.position().count_moves())?;
        let limits = match self.settings.shows_all_scores {
            true => limits.with_lines(lines),
            false => limits.with_only_move_at_once(true),
        };
        let limits = limits.with_level(Level::Max, RandomState::new().hash_one(()));
        self.warnings.extend(self.later_warnings.try_iter());
        let mut warnings = self.warnings.clone();
        warnings
            .extend(self.engine.set_threads(self.settings.threads).err().map(|it| warning(&it)));

        let mut tell = |text: String| show(&(warnings.clone() + &text));
        let progress = |report: &_| tell(status::line(report, started.elapsed()));
        let answer = self.engine.think(game, &limits, must_move_now, progress);
        // The library may be unloaded after any call, so the helpers must have ended.
        let _ = self.engine.set_threads(1);
        let (mv, score) = (answer.best()?, answer.score());
        tell(match &answer {
            Answer::Book(_) => format!("book move {mv}, value {score}"),
            Answer::Search(report) => status::line(report, started.elapsed()),
        });
        Some((mv, score))
    }
}

fn warning(error: &dyn Error) -> String {
    format!("Warning: {}. ", with_causes(error))
}
