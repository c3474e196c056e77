//! The computer as a player and an adviser.

use std::{
    any::Any,
    fmt, mem,
    num::NonZeroUsize,
    sync::{Arc, Mutex, PoisonError},
};

use board_book::OtherRules;
use board_core::Side;
use board_endgame::DatabaseError;
use search::{Engine, Level, Limits, Report, Score};

use crate::{AssemblyError, BookSource, EngineSettings, FullEngine, Seat, Session, TableGame};

// Counts of positions, so that play is the same on every machine.
const FULL_STRENGTH_NODES: u64 = 3_000_000;
const HINT_NODES: u64 = 500_000;
const DRAW_OFFER_NODES: u64 = 100_000;
/// Enough that the lines have settled, and few enough that a forgotten screen goes quiet.
const ANALYSIS_NODES: u64 = 100_000_000;

/// After so many plies any even game may be drawn.
const LONG_GAME_PLIES: usize = 80;

/// Chooses moves, answers draw offers, and gives hints and analysis, in any game.
///
/// Below [`Level::Max`] it keeps nothing between moves, so a server can have thousands. The full
/// engine, with its table, book and databases, is put together when full strength is first asked for.
///
/// It starts no thread of its own accord: call it where a wait does no harm, with a clone of the
/// session if need be. Each search ends early once `should_stop` returns `true`.
///
/// ```
/// use board_play::{Computer, Level, Seat, Seats, Session, board_core::{Checkers, Game, Side}};
///
/// let mut session = Session::new(Game::new(Checkers::START));
/// session.set_seats(Seats::PEOPLE.with(Side::Black, Seat::Computer(Level::Easy)));
///
/// let mv = Computer::default().choose_move(&session, || false)?.unwrap();
/// session.play(Side::Black, mv)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Computer {
    settings: EngineSettings,
    /// `None` leaves it to the game's clock, or else to a count of positions.
    full_strength: Option<Limits>,
    /// The `FullEngine<P>` of the game that last needed one.
    assembled: Option<Box<dyn Any + Send + Sync>>,
    warning: Arc<Mutex<Option<DatabaseError>>>,
    /// Why the book from a file was of no use at the last move, and whether that has been told.
    other_rules: Option<OtherRules>,
    has_told_other_rules: bool,
}

impl Computer {
    /// A computer whose full engine will follow `settings`.
    pub fn new(settings: EngineSettings) -> Computer {
        Computer {
            settings,
            full_strength: None,
            assembled: None,
            warning: Arc::default(),
            other_rules: None,
            has_told_other_rules: false,
        }
    }

    /// Sets what [`Level::Max`] may spend on a move, within the time on its clock. By default that
    /// is its share of the clock or, in a game without one, 3 million positions.
    #[must_use]
    pub fn with_full_strength(self, limits: Limits) -> Computer {
        Computer { full_strength: Some(limits), ..self }
    }

    /// The full engine's [search](FullEngine::search).
    ///
    /// # Errors
    /// Those of [`FullEngine::new`].
    pub fn engine<P: TableGame>(&mut self) -> Result<&mut Engine<P>, AssemblyError> {
        Ok(self.full_engine()?.search())
    }

    /// The full engine, which is put together now if it has not been.
    ///
    /// # Errors
    /// Those of [`FullEngine::new`].
    pub fn full_engine<P: TableGame>(&mut self) -> Result<&mut FullEngine<P>, AssemblyError> {
        self.assembled.take_if(|assembled| !assembled.is::<FullEngine<P>>());
        if self.assembled.is_none() {
            let warning = Arc::clone(&self.warning);
            let warn =
                move |fault| *warning.lock().unwrap_or_else(PoisonError::into_inner) = Some(fault);
            self.assembled = Some(Box::new(FullEngine::<P>::new(self.settings.clone(), warn)?));
        }
        let assembled = self.assembled.as_mut().and_then(|assembled| assembled.downcast_mut());
        Ok(assembled.expect("one of this type was just stored"))
    }

    /// A fault in the databases that was passed over, once.
    pub fn take_warning(&mut self) -> Option<DatabaseError> {
        self.warning.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// That the book from a file is for other rules than the game's, once.
    pub fn take_book_warning(&mut self) -> Option<OtherRules> {
        let is_told = mem::replace(&mut self.has_told_other_rules, true);
        self.other_rules.clone().filter(|_| !is_told)
    }

    /// The move for the side to move, at its seat's level; `None` if it is not the computer's turn.
    /// At [`Level::Max`] it comes from the book, at once, for as long as that has one.
    ///
    /// # Errors
    /// Those of [`engine`](Self::engine), at [`Level::Max`] only.
    pub fn choose_move<P: TableGame>(
        &mut self,
        session: &Session<P>,
        should_stop: impl FnMut() -> bool,
    ) -> Result<Option<P::Move>, AssemblyError> {
        let Some(level) = session.computer_to_move() else { return Ok(None) };
        let limits = if level == Level::Max { self.max_limits(session) } else { Limits::NONE };
        let limits = limits.with_level(level, session.seed()).with_only_move_at_once(true);
        let game = session.game();
        if level == Level::Max {
            if let BookSource::File(_) = self.settings.book {
                let other_rules = self.full_engine()?.check_book(game).err();
                self.has_told_other_rules &= other_rules == self.other_rules;
                self.other_rules = other_rules;
            }
            return Ok(self.full_engine()?.think(game, &limits, should_stop, |_| {}).best());
        }
        let mut engine = Engine::with_table_mib(P::Evaluator::default(), 0)?;
        Ok(engine.prepare(game, &limits).stop_when(should_stop).run().best())
    }

    fn max_limits<P: TableGame>(&self, session: &Session<P>) -> Limits {
        #[cfg(not(target_os = "unknown"))]
        if let Some(clocks) = session.clocks() {
            let clock = search::Clock::new(clocks.remaining(session.side_to_move()));
            let clock = clock.with_increment(clocks.control().increment());
            return self.full_strength.unwrap_or(Limits::NONE).with_clock(clock);
        }
        let _ = session;
        self.full_strength.unwrap_or(Limits::nodes(FULL_STRENGTH_NODES))
    }

    /// Accepts or declines a draw that is offered to the computer; otherwise does nothing.
    ///
    /// It accepts in a proven draw, where it stands clearly worse, and where it has no real lead
    /// late in the game. It searches 100,000 positions for that, at every level.
    ///
    /// # Errors
    /// Those of [`engine`](Self::engine), at [`Level::Max`] only.
    pub fn answer_draw_offer<P: TableGame>(
        &mut self,
        session: &mut Session<P>,
    ) -> Result<(), AssemblyError> {
        let asked = session.draw_offer().map(Side::opponent);
        let Some(side) = asked.filter(|&side| session.seats()[side] != Seat::Person) else {
            return Ok(());
        };
        let answered = match self.wants_draw(session, side)? {
            true => session.accept_draw(side),
            false => session.decline_draw(side),
        };
        debug_assert_eq!(answered, Ok(()));
        Ok(())
    }

    fn wants_draw<P: TableGame>(
        &mut self,
        session: &Session<P>,
        side: Side,
    ) -> Result<bool, AssemblyError> {
        let game = session.game();
        let judge = |engine: &mut Engine<P>| engine.search(game, &Limits::nodes(DRAW_OFFER_NODES));
        let report = match session.seats()[side].level() {
            Some(Level::Max) => judge(self.engine()?),
            _ => judge(&mut Engine::with_table_mib(P::Evaluator::default(), 1)?),
        };
        let is_to_move = session.side_to_move() == side;
        let score = if is_to_move { report.score() } else { -report.score() };
        let is_late = game.position().is_late() || game.moves().len() >= LONG_GAME_PLIES;
        let most = if is_late { P::CLEAR_LEAD / 5 } else { -P::CLEAR_LEAD / 2 };
        Ok(score == Score::Draw || score.hundredths() <= most)
    }

    /// A good move for the side to move; `None` in a finished game.
    ///
    /// # Errors
    /// Those of [`engine`](Self::engine).
    pub fn hint<P: TableGame>(
        &mut self,
        session: &Session<P>,
        should_stop: impl FnMut() -> bool,
    ) -> Result<Option<P::Move>, AssemblyError> {
        if session.outcome().is_some() {
            return Ok(None);
        }
        let limits = Limits::nodes(HINT_NODES).with_only_move_at_once(true);
        Ok(self.engine()?.prepare(session.game(), &limits).stop_when(should_stop).run().best())
    }

    /// Searches the best `lines` moves for a minute or so, and calls `progress` at each depth.
    ///
    /// # Errors
    /// Those of [`engine`](Self::engine).
    pub fn analyse<P: TableGame>(
        &mut self,
        session: &Session<P>,
        lines: NonZeroUsize,
        should_stop: impl FnMut() -> bool,
        progress: impl FnMut(&Report<P::Move>),
    ) -> Result<Report<P::Move>, AssemblyError> {
        let limits = Limits::nodes(ANALYSIS_NODES).with_lines(lines);
        let search = self.engine()?.prepare(session.game(), &limits);
        Ok(search.stop_when(should_stop).on_progress(progress).run())
    }
}

impl Default for Computer {
    fn default() -> Computer {
        Computer::new(EngineSettings::default())
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computer").field("settings", &self.settings).finish_non_exhaustive()
    }
}
