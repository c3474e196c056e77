//! The player of the other side.

use board_core::{Game, Position, Rng};
use search::{Engine, Level, Limits, Playable};

use crate::{Learnable, Stop, history::History};

/// Enough for the searches that a batch can afford, and quick to clear.
const FULL_STRENGTH_TABLE_MIB: usize = 1;

type Search<P> = fn(&Game<P>, Strength, u64, &Stop) -> Option<<P as Position>::Move>;

/// Who answers the caller's moves.
///
/// ```
/// use board_env::{Opponent, Settings, board_core::{Checkers, Game}, search::Level};
///
/// let settings = Settings::new(Game::new(Checkers::START));
/// let env = settings.with_opponent(Opponent::engine(Level::Easy, 10_000)).build(8)?;
/// # Ok::<(), board_env::EnvError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Opponent<P: Position> {
    /// `None` moves at random.
    engine: Option<(Search<P>, Strength)>,
}

#[derive(Clone, Copy, Debug)]
struct Strength {
    level: Level,
    nodes: u64,
}

impl<P: Learnable> Opponent<P> {
    /// Plays each legal move with the same chance.
    pub const fn random() -> Opponent<P> {
        Opponent { engine: None }
    }

    /// The engine at `level`, which visits at most `nodes` positions for a move.
    pub const fn engine(level: Level, nodes: u64) -> Opponent<P>
    where
        P: Playable,
    {
        Opponent { engine: Some((best_move::<P>, Strength { level, nodes })) }
    }

    pub(crate) fn is_engine(&self) -> bool {
        self.engine.is_some()
    }

    /// `None` if the game is over.
    pub(crate) fn choose(
        &self,
        history: &History<P>,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Option<P::Move> {
        if history.state.outcome.is_some() {
            return None;
        }
        match self.engine.zip(history.whole()) {
            Some(((search, strength), game)) => search(game, strength, rng.bits(), stop),
            None => history.state.position.random_move(rng),
        }
    }
}

/// Each move has a new engine, so that it depends on no other game of its thread.
fn best_move<P: Playable>(
    game: &Game<P>,
    Strength { level, nodes }: Strength,
    seed: u64,
    stop: &Stop,
) -> Option<P::Move> {
    let table_mib = if level == Level::Max { FULL_STRENGTH_TABLE_MIB } else { 0 };
    let engine = Engine::with_table_mib(P::Evaluator::default(), table_mib);
    let limits = Limits::level(level, seed).with_nodes(nodes).with_only_move_at_once(true);
    engine.unwrap_or_default().search_with(game, &limits, stop, |_| ()).best()
}
