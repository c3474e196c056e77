//! The root policy: the levels and manners of a game, of which alpha-beta knows nothing.

use std::fmt;

use board_core::{Game, Position};

use crate::{
    Engine, Evaluator, Level, Report, Selectivity,
    handicap::{FirstSight, Handicap},
    search::Request,
    value::Value,
};

type Run<P, E> = fn(&mut Engine<P, E>, Request<'_, P>) -> Report<<P as Position>::Move>;

/// How an engine with the evaluator `E` chooses at the root: its manners, and its levels.
///
/// ```
/// use search::board_core::{Checkers, Game, checkers::Move};
/// use search::{Engine, Evaluator, Limits, Manners, RootPolicy};
///
/// #[derive(Clone)]
/// struct Edinburgh;
///
/// fn manners(_: &Game<Checkers>, mv: Move) -> Manners {
///     if mv.to_string() == "9-13" { Manners::Sporting } else { Manners::Unsporting }
/// }
///
/// impl Evaluator<Checkers> for Edinburgh {
///     const ROOT_POLICY: RootPolicy<Checkers, Self> = RootPolicy::PLAIN.with_manners(manners);
///
///     fn evaluate(&mut self, _: &Checkers) -> i32 {
///         0
///     }
/// }
///
/// let report = Engine::new(Edinburgh).search(&Game::default(), &Limits::nodes(1000));
/// assert_eq!(report.best(), "9-13".parse().ok());
/// ```
pub struct RootPolicy<P: Position, E> {
    manners: fn(&Game<P>, P::Move) -> Manners,
    /// What a move's estimate is lowered by, for what the opponent has shown in the game so far.
    pub(crate) penalty: fn(&Game<P>, P::Move) -> Value,
    /// What holds a level back in a position; `None` is full strength.
    pub(crate) handicap: fn(Level, &P) -> Option<Handicap>,
    /// By default, a move seems to gain what the evaluator's hint says.
    pub(crate) first_sight: Option<fn(&P, P::Move) -> FirstSight>,
    /// The selectivity that the levels are tuned for, if not that of full strength.
    pub(crate) for_levels: Option<Selectivity>,
    /// The search under this policy. A built-in game names a function that is not generic, which
    /// is so compiled once, in this crate, and not again in each dependent.
    pub(crate) run: Run<P, E>,
}

/// Whether a move is fair play. It counts in a search for a single line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manners {
    /// A sporting player would consider it.
    Sporting,
    /// It is played for a better result that is proven, or when every sporting move loses.
    Unsporting,
    /// It could put off a loss for ever, so it is played only for a proven win or draw.
    Stalling,
}

impl<P: Position, E: Evaluator<P>> RootPolicy<P, E> {
    /// Every move is sporting, and the levels suit any game.
    pub const PLAIN: Self =
        RootPolicy::new(|level, _| Handicap::usual(level), None, None, Engine::run);

    pub(crate) const fn new(
        handicap: fn(Level, &P) -> Option<Handicap>,
        first_sight: Option<fn(&P, P::Move) -> FirstSight>,
        for_levels: Option<Selectivity>,
        run: Run<P, E>,
    ) -> Self {
        RootPolicy {
            manners: |_, _| Manners::Sporting,
            penalty: |_, _| 0,
            handicap,
            first_sight,
            for_levels,
            run,
        }
    }

    /// Has `manners` judge each legal move of the root.
    #[must_use]
    pub const fn with_manners(self, manners: fn(&Game<P>, P::Move) -> Manners) -> Self {
        RootPolicy { manners, ..self }
    }

    pub(crate) const fn with_penalty(self, penalty: fn(&Game<P>, P::Move) -> Value) -> Self {
        RootPolicy { penalty, ..self }
    }

    /// The manners of the legal move `mv`.
    pub fn manners(&self, game: &Game<P>, mv: P::Move) -> Manners {
        (self.manners)(game, mv)
    }
}

impl<P: Position, E> fmt::Debug for RootPolicy<P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RootPolicy").finish_non_exhaustive()
    }
}
