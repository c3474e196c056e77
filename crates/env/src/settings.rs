//! How the games of an environment start, pay and end.

use std::num::{NonZeroU16, NonZeroU32};

use board_core::{Game, Rng, Side};

use crate::{Env, EnvError, Learnable, Opponent};

const DEFAULT_MAX_PLIES: Option<NonZeroU32> = NonZeroU32::new(1000);

/// When a game that has ended starts again. The names are Gymnasium's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Autoreset {
    /// At once, so every mask has a legal action. [`Env::final_state`] has the game that ended.
    #[default]
    SameStep,
    /// The step that ends a game shows its end. The next one ignores its action and starts again.
    NextStep,
    /// Never by itself. A game that has ended refuses to step until [`Env::reset_only`] names it.
    Disabled,
}

/// The settings of an [`Env`]. By default the caller plays both sides on one thread with seed 0,
/// only results are rewarded, and a game is truncated after 1,000 plies.
///
/// ```
/// use std::num::NonZeroU16;
/// use board_env::{Settings, board_core::{Notation, Ugolki}};
///
/// let settings = Settings::new(Ugolki::new_game(None, "tournament")?);
/// let env = settings.with_shaping(1.0).with_near_goal(NonZeroU16::new(3)).build(256)?;
/// assert_eq!(env.games(), 256);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Settings<P: Learnable> {
    pub(crate) starts: Vec<Game<P>>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) opponent: Option<Opponent<P>>,
    pub(crate) side: Option<Side>,
    pub(crate) max_plies: Option<NonZeroU32>,
    pub(crate) shaping: f32,
    pub(crate) near_goal: Option<NonZeroU16>,
    pub(crate) random_plies: u16,
    pub(crate) autoreset: Autoreset,
    pub(crate) forfeits: bool,
}

impl<P: Learnable> Settings<P> {
    /// Games that go on from the current position of `start`, under its rules.
    pub fn new(start: Game<P>) -> Settings<P> {
        Settings {
            starts: vec![start],
            seed: 0,
            threads: 1,
            opponent: None,
            side: None,
            max_plies: DEFAULT_MAX_PLIES,
            shaping: 0.0,
            near_goal: None,
            random_plies: 0,
            autoreset: Autoreset::default(),
            forfeits: false,
        }
    }

    /// Adds starts. Each game draws one of them all, with equal chances.
    pub fn with_more_starts(mut self, starts: impl IntoIterator<Item = Game<P>>) -> Settings<P> {
        self.starts.extend(starts);
        self
    }

    /// Sets the seed of the starts, the sides and the opponent's moves.
    pub fn with_seed(self, seed: u64) -> Settings<P> {
        Settings { seed, ..self }
    }

    /// Steps on `threads` threads: the caller's, and a private pool for the rest.
    pub fn with_threads(self, threads: usize) -> Settings<P> {
        Settings { threads, ..self }
    }

    /// Lets `opponent` play one side. A step is then the caller's move and the reply.
    pub fn with_opponent(self, opponent: Opponent<P>) -> Settings<P> {
        Settings { opponent: Some(opponent), ..self }
    }

    /// The caller's side against the opponent. With `None`, each game draws lots.
    pub fn with_side(self, side: Option<Side>) -> Settings<P> {
        Settings { side, ..self }
    }

    /// Truncates a game after the step that brings it to N plies, counted from the caller's
    /// first move. `None` is never.
    pub fn with_max_plies(self, max_plies: Option<NonZeroU32>) -> Settings<P> {
        Settings { max_plies, ..self }
    }

    /// Adds to each reward `weight` times the change in the acting side's [`Learnable::lead`].
    pub fn with_shaping(self, weight: f32) -> Settings<P> {
        Settings { shaping: weight, ..self }
    }

    /// Starts each game with both sides N random moves from their filled goals.
    pub fn with_near_goal(self, moves: Option<NonZeroU16>) -> Settings<P> {
        Settings { near_goal: moves, ..self }
    }

    /// Opens each game with N random plies.
    pub fn with_random_plies(self, random_plies: u16) -> Settings<P> {
        Settings { random_plies, ..self }
    }

    /// Sets when a game that has ended starts again.
    pub fn with_autoreset(self, autoreset: Autoreset) -> Settings<P> {
        Settings { autoreset, ..self }
    }

    /// Whether an illegal action loses its game, for the reason `Other`. By default it is an error.
    pub fn with_forfeits(self, forfeits: bool) -> Settings<P> {
        Settings { forfeits, ..self }
    }

    /// An environment of `games` games, which is ready to be [reset](Env::reset).
    ///
    /// # Errors
    /// A setting that is out of range or that the game does not have, a start that is finished, or
    /// more games or threads than the machine has room for.
    pub fn build(self, games: usize) -> Result<Env<P>, EnvError> {
        if !self.shaping.is_finite() {
            return Err(EnvError::Shaping(self.shaping));
        }
        if self.side.is_some() && self.opponent.is_none() {
            return Err(EnvError::SideWithoutOpponent);
        }
        let first = &self.starts[0];
        if self.near_goal.is_some() && first.position().near_goal(0, &mut Rng::new(0)).is_none() {
            return Err(EnvError::NoGoal(P::NAME));
        }
        let rules = first.rules();
        for start in &self.starts {
            if let Some(outcome) = start.outcome() {
                return Err(EnvError::FinishedStart { fen: start.fen(), outcome });
            }
            if start.rules() != rules || start.draw_rules() != first.draw_rules() {
                return Err(EnvError::MixedRules(rules, start.rules()));
            }
        }
        Env::new(self, games)
    }

    pub(crate) fn has_engine(&self) -> bool {
        self.opponent.is_some_and(|opponent| opponent.is_engine())
    }
}
