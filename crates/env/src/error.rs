//! What an environment refuses.

use board_core::{MoveError, Outcome};
use thiserror::Error;

/// A call that an [`Env`](crate::Env) refuses. No game has then changed.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum EnvError {
    /// A batch of no games.
    #[error("an environment needs at least one game")]
    NoGames,
    /// A batch that is too large, with its buffers.
    #[error("there is not enough memory for {0} games")]
    OutOfMemory(usize),
    /// A thread count out of range.
    #[error("an environment takes 1 to {most} threads, not {0}", most = crate::workers::MAX_THREADS)]
    Threads(usize),
    /// The system refused to start the threads.
    #[error("the threads could not be started: {0}")]
    ThreadStart(String),
    /// A weight of shaped rewards that is infinite, or no number.
    #[error("the weight of shaped rewards must be a finite number, not {0}")]
    Shaping(f32),
    /// A side for the caller, with nobody to play the other.
    #[error("a side can be chosen only against an opponent")]
    SideWithoutOpponent,
    /// Starts near the goal, in a game that has none.
    #[error("{0} has no goal to start near")]
    NoGoal(&'static str),
    /// A start from which nothing can be played.
    #[error("the game that starts from {fen} is over: {outcome}")]
    FinishedStart { fen: String, outcome: Outcome },
    /// Starts whose observations would mean different things.
    #[error("all starts must have the same rules, not \"{0}\" and \"{1}\"")]
    MixedRules(String, String),
    /// Every start that was drawn ended before the caller's first move.
    #[error(
        "each of {} starts ended before the caller's first move: \
         use fewer random plies, or start further from the end",
        crate::episode::ATTEMPTS
    )]
    NoStart,
    /// A step before the first reset.
    #[error("the environment must be reset before its first step")]
    NotReset,
    /// Actions or a buffer of the wrong length.
    #[error("the length of {name} must be {expected}, not {found}")]
    Length { name: &'static str, expected: usize, found: usize },
    /// An action past the end of the mask.
    #[error("action {action} of game {game} is out of range: actions are 0 to {last}")]
    OutOfRange { game: usize, action: usize, last: usize },
    /// An action that its mask does not allow.
    #[error("action {action} is illegal in game {game}, at {fen}: {cause}")]
    Illegal { game: usize, action: usize, fen: String, cause: MoveError },
    /// A step in a game that has ended, under [`Autoreset::Disabled`](crate::Autoreset::Disabled).
    #[error("game {0} has ended, and must be reset before its next step")]
    Ended(usize),
    /// An index past the last game.
    #[error("index {index} is out of range for {games} games")]
    NoSuchGame { index: usize, games: usize },
    /// A temperature that is negative, infinite, or no number.
    #[error("the temperature must be a finite number from 0 up, not {0}")]
    Temperature(f32),
    /// Logits that give no chances.
    #[error("in game {0}, a legal action's logit is NaN, or all of them are -inf")]
    Logits(usize),
    /// The [`Stop`](crate::Stop) handle was used.
    #[error("the engine's moves were stopped")]
    Stopped,
}
