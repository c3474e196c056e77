//! One search, with what its caller asks of it beyond the limits.

use std::fmt;

use board_core::{Game, Position};

use crate::{Engine, Evaluator, Limits, Report, RootMovesError};

type Progress<'a, M> = Box<dyn FnMut(&Report<M>) + 'a>;

/// A search that has been [prepared](Engine::prepare), and has yet to [`run`](Self::run).
///
/// Its callbacks are called on the thread that runs it, so they need not be `Send`.
///
/// ```
/// use std::cell::Cell;
/// use search::board_core::{Checkers, Game, Notation};
/// use search::{Engine, Limits};
///
/// let game = Game::new(Checkers::START);
/// let moves = [game.position().parse_move("9-13")?, game.position().parse_move("12-16")?];
/// let depth = Cell::new(0);
/// let report = Engine::<Checkers>::default()
///     .prepare(&game, &Limits::NONE)
///     .only(&moves)?
///     .on_progress(|report| depth.set(report.depth()))
///     .stop_when(|| depth.get() >= 5)
///     .run();
/// assert!(report.best().is_some_and(|best| moves.contains(&best)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<'a, P: Position, E> {
    engine: &'a mut Engine<P, E>,
    request: Request<'a, P>,
}

/// Everything that a caller says about one search.
pub(crate) struct Request<'a, P: Position> {
    pub game: &'a Game<P>,
    pub limits: Limits,
    /// The moves to choose from, in the order of generation.
    pub root_moves: Vec<P::Move>,
    /// Whether the caller has chosen them, and so asks about those moves as they are.
    pub is_restricted: bool,
    pub should_stop: Box<dyn FnMut() -> bool + 'a>,
    pub progress: Progress<'a, P::Move>,
}

impl<'a, P: Position, E: Evaluator<P>> Search<'a, P, E> {
    pub(crate) fn new(engine: &'a mut Engine<P, E>, game: &'a Game<P>, limits: Limits) -> Self {
        let request = Request {
            game,
            limits,
            root_moves: game.position().legal_moves().to_vec(),
            is_restricted: false,
            should_stop: Box::new(|| false),
            progress: Box::new(|_| {}),
        };
        Search { engine, request }
    }

    /// Chooses among `moves` alone, as UCI's `searchmoves` does. The report, and any proof in it,
    /// is then about those moves and not about the position.
    ///
    /// # Errors
    /// An empty list, or a move that is not legal.
    pub fn only(mut self, moves: &[P::Move]) -> Result<Self, RootMovesError> {
        if moves.is_empty() {
            return Err(RootMovesError::Empty);
        }
        let root = self.request.game.position();
        for &mv in moves {
            root.play(mv)?;
        }
        let legal = root.legal_moves().into_iter();
        self.request.root_moves = legal.filter(|mv| moves.contains(mv)).collect();
        self.request.is_restricted = true;
        Ok(self)
    }

    /// Ends the search once `should_stop` returns `true`. It is asked before the first node, and
    /// then about every thousand, so it can read a flag or the host's own clock.
    ///
    /// However early the search ends, the report has a legal move if there is one.
    pub fn stop_when(mut self, should_stop: impl FnMut() -> bool + 'a) -> Self {
        self.request.should_stop = Box::new(should_stop);
        self
    }

    /// Calls `progress` after each iteration.
    pub fn on_progress(mut self, progress: impl FnMut(&Report<P::Move>) + 'a) -> Self {
        self.request.progress = Box::new(progress);
        self
    }

    /// Searches, and returns what was found.
    pub fn run(self) -> Report<P::Move> {
        (E::ROOT_POLICY.run)(self.engine, self.request)
    }
}

impl<P: Position, E> fmt::Debug for Search<'_, P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("limits", &self.request.limits)
            .field("root_moves", &self.request.root_moves)
            .finish_non_exhaustive()
    }
}
