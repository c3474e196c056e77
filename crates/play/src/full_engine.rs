//! The one engine behind every front end: the book, else a search with all that is known of endings.

use std::{fmt, sync::Arc};

use board_book::{Book, OtherRules};
use board_core::{Game, Oracle};
use board_endgame::DatabaseError;
use search::{Engine, Level, Limits, Line, Report, Score};

use crate::{AssemblyError, BookSource, Endgames, EngineSettings, TableGame, assembly::Warn};

/// A search with its table, threads, book, databases and race solver.
///
/// A setter that fails leaves the engine as it was.
///
/// ```
/// use board_play::{Answer, BookSource, EngineSettings, FullEngine};
/// use board_play::{board_core::{Checkers, Game}, search::Limits};
///
/// let warn = |fault| eprintln!("passed over: {fault}");
/// let mut engine = FullEngine::<Checkers>::new(EngineSettings::default(), warn)?;
/// let (game, limits) = (Game::default(), Limits::nodes(1_000));
/// assert!(matches!(engine.think(&game, &limits, || false, |_| {}), Answer::Book(_)));
///
/// engine.set_book(BookSource::None)?;
/// assert!(matches!(engine.think(&game, &limits, || false, |_| {}), Answer::Search(_)));
/// # Ok::<(), board_play::AssemblyError>(())
/// ```
pub struct FullEngine<P: TableGame> {
    settings: EngineSettings,
    search: Engine<P>,
    /// The built-in book is not here: it is unpacked when a move is first asked of it.
    book_from_file: Option<Arc<Book<P>>>,
    oracle: Option<Arc<dyn Oracle<P>>>,
    warn: Warn,
}

/// What a [`FullEngine`] says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<M> {
    /// The book's lines, of which the first is the one to play.
    Book(Vec<Line<M>>),
    /// What a search found.
    Search(Report<M>),
}

impl<M: Copy> Answer<M> {
    /// The lines, the one to play first; none in a finished position.
    pub fn lines(&self) -> &[Line<M>] {
        match self {
            Answer::Book(lines) => lines,
            Answer::Search(report) => report.lines(),
        }
    }

    /// The move to play; `None` only where there is no legal move.
    pub fn best(&self) -> Option<M> {
        self.lines().first().map(|line| line.moves()[0])
    }

    /// The plies and positions that were searched: none for the book.
    pub fn depth_and_nodes(&self) -> (u32, u64) {
        match self {
            Answer::Book(_) => (0, 0),
            Answer::Search(report) => (report.depth(), report.nodes()),
        }
    }

    /// The score for the side to move.
    pub fn score(&self) -> Score {
        match self {
            Answer::Book(lines) => lines.first().map_or(Score::Estimate(0), Line::score),
            Answer::Search(report) => report.score(),
        }
    }
}

impl<P: TableGame> FullEngine<P> {
    /// Puts the engine together. `warn` is told of a fault in the default folder of databases, from
    /// which the sound ones for fewer pieces are still used, and of any that a search meets later.
    ///
    /// # Errors
    /// Threads or a table that cannot be had, or a named book or folder that cannot be used.
    pub fn new(
        settings: EngineSettings,
        warn: impl Fn(DatabaseError) + Send + Sync + 'static,
    ) -> Result<FullEngine<P>, AssemblyError> {
        let mut engine = FullEngine::without_aids(settings.clone(), Arc::new(warn))?;
        engine.set_book(settings.book)?;
        engine.set_endgames(settings.endgames)?;
        Ok(engine)
    }

    /// Another engine with these settings. It has its own table, and shares the book and databases.
    ///
    /// # Errors
    /// Threads or a table that cannot be had.
    pub fn sibling(&self) -> Result<FullEngine<P>, AssemblyError> {
        let mut sibling = FullEngine::without_aids(self.settings.clone(), Arc::clone(&self.warn))?;
        sibling.book_from_file.clone_from(&self.book_from_file);
        sibling.use_oracle(self.oracle.clone());
        Ok(sibling)
    }

    fn without_aids(settings: EngineSettings, warn: Warn) -> Result<FullEngine<P>, AssemblyError> {
        let mut search = Engine::with_table_mib(P::Evaluator::default(), settings.table_mib)?;
        search.set_threads(settings.threads)?;
        search.set_guide(P::guide());
        Ok(FullEngine { settings, search, book_from_file: None, oracle: None, warn })
    }

    /// The options as they are now.
    pub fn settings(&self) -> &EngineSettings {
        &self.settings
    }

    /// Sets the number of search threads.
    ///
    /// # Errors
    /// Those of [`Engine::set_threads`].
    pub fn set_threads(&mut self, threads: usize) -> Result<(), AssemblyError> {
        self.search.set_threads(threads)?;
        self.settings.threads = threads;
        Ok(())
    }

    /// Replaces the table by an empty one of `mib` MiB.
    ///
    /// # Errors
    /// Those of [`Engine::set_table_mib`].
    pub fn set_table_mib(&mut self, mib: usize) -> Result<(), AssemblyError> {
        self.search.set_table_mib(mib)?;
        self.settings.table_mib = mib;
        Ok(())
    }

    /// Sets where the book comes from.
    ///
    /// # Errors
    /// A file that is no sound book of this game.
    pub fn set_book(&mut self, book: BookSource) -> Result<(), AssemblyError> {
        self.book_from_file = match &book {
            BookSource::File(path) => Some(Arc::new(Book::open(path)?)),
            BookSource::None | BookSource::BuiltIn => None,
        };
        self.settings.book = book;
        Ok(())
    }

    /// Sets where the databases come from. A game that has none takes no notice.
    ///
    /// # Errors
    /// A named folder that has no sound databases.
    pub fn set_endgames(&mut self, endgames: Endgames) -> Result<(), AssemblyError> {
        if let Some(as_oracle) = P::ORACLE {
            let EngineSettings { endgame_cache_mib, endgame_pieces, .. } = self.settings;
            let databases = endgames.open(endgame_cache_mib, endgame_pieces, &self.warn)?;
            self.use_oracle(databases.map(as_oracle));
        }
        self.settings.endgames = endgames;
        Ok(())
    }

    /// A change of oracle rewrites the whole table.
    fn use_oracle(&mut self, oracle: Option<Arc<dyn Oracle<P>>>) {
        if oracle.is_some() || self.oracle.is_some() {
            self.search.set_oracle(oracle.clone());
            self.oracle = oracle;
        }
    }

    /// Forgets all earlier searches and races, so that the next answer is that of a new engine.
    pub fn clear(&mut self) {
        self.search.clear();
        self.search.set_guide(P::guide());
    }

    /// Unpacks the built-in book now, if it is in use, so that no move's time goes on that.
    pub fn unpack_book(&self) {
        self.book();
    }

    /// The search alone, with the databases and races, for analysis that no book may cut short.
    pub fn search(&mut self) -> &mut Engine<P> {
        &mut self.search
    }

    /// The book's answer at full strength, if it has one that it trusts, or else a search within
    /// `limits`. That ends early on `should_stop`, and calls `progress` at each depth.
    pub fn think(
        &mut self,
        game: &Game<P>,
        limits: &Limits,
        should_stop: impl FnMut() -> bool,
        progress: impl FnMut(&Report<P::Move>),
    ) -> Answer<P::Move> {
        self.book_lines(game, limits).map(Answer::Book).unwrap_or_else(|| {
            let search = self.search.prepare(game, limits);
            Answer::Search(search.stop_when(should_stop).on_progress(progress).run())
        })
    }

    /// Checks that the book, if there is one, can have moves under the rules of `game`.
    ///
    /// # Errors
    /// It was built under other rules. The engine then searches every move.
    pub fn check_book(&self, game: &Game<P>) -> Result<(), OtherRules> {
        self.book().map_or(Ok(()), |book| book.check_rules(game.position()))
    }

    fn book(&self) -> Option<&Book<P>> {
        match self.settings.book {
            BookSource::BuiltIn => P::book(),
            _ => self.book_from_file.as_deref(),
        }
    }

    fn book_lines(&self, game: &Game<P>, limits: &Limits) -> Option<Vec<Line<P::Move>>> {
        let (position, (level, seed)) = (game.position(), limits.level_and_seed());
        if level != Level::Max || position.is_end_in_sight() {
            return None;
        }
        let book = self.book()?;
        let chosen = match self.settings.is_book_varied {
            true => book.choose(game, seed)?,
            false => book.trusted_moves(game).first()?.mv(),
        };
        let mut moves = book.moves(position);
        moves.sort_by_key(|it| it.mv() != chosen);
        moves.truncate(limits.lines().get());
        Some(moves.into_iter().map(|first| book.line(position, first)).collect())
    }
}

impl<P: TableGame> fmt::Debug for FullEngine<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FullEngine").field("settings", &self.settings).finish_non_exhaustive()
    }
}
