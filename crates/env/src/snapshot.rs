//! All that an environment needs, beside its settings, to go on.

use board_core::{Game, Position};

/// An [`Env`](crate::Env) between two steps, in values that can be stored.
#[derive(Clone, Debug)]
pub struct Snapshot<P: Position> {
    /// The seed that was last set.
    pub seed: u64,
    /// The state of the random numbers for choosing actions.
    pub random_state: u64,
    /// A start that is known to be good; `None` before the first reset.
    pub spare_start: Option<Game<P>>,
    /// Each of the games.
    pub games: Vec<GameSnapshot<P>>,
}

/// One game of a [`Snapshot`].
#[derive(Clone, Debug)]
pub struct GameSnapshot<P: Position> {
    /// As much of it as the draw rules and the opponent need.
    pub game: Game<P>,
    /// The state of its random numbers.
    pub random_state: u64,
    /// Those that count towards truncation.
    pub plies: u32,
    /// Whether it has ended, and waits to start again.
    pub is_waiting: bool,
}
