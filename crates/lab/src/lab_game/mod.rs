//! What the lab needs to know about each game.

mod checkers;
mod ugolki;

use std::{fs, path::Path, sync::Arc};

use anyhow::{Context, bail};
use board_core::{Game, Oracle, Position, Side};
use board_hub::HubGame;
use board_pdn::Recordable;
use fastrand::Rng;
use search::{
    Playable, Score,
    training::{Networks, Trainable, WeightsError},
};

pub use self::checkers::open_endgames;
use crate::levels::{simple::SimplePlayer, tricks::Trickster};

/// A position in a file of samples.
pub type Packed = [u8; 23];

pub trait LabGame:
    Playable<Evaluator: From<Arc<Networks>>> + Trainable + HubGame + Recordable
{
    /// The matches for the lowest levels, the weakest first.
    const SIMPLE_PLAYERS: &[SimplePlayer<Self>];
    const TRICKSTERS: &[Trickster<Self>] = &[];
    /// Whether a level game nearly always stays level, and so teaches little.
    const IS_DRAWISH: bool;

    fn hand_written() -> Self::Evaluator;

    /// Whether a piece of `side` cannot leave its home until the enemy lets it.
    fn is_walled_in(&self, _side: Side) -> bool {
        false
    }

    /// A varied and often unbalanced start for a self-play game.
    fn training_start(rng: &mut Rng) -> Self;

    /// The position under a symmetry of the game that keeps the colours, if it has one.
    fn mirrored(self) -> Self {
        self
    }

    /// The move under that symmetry.
    fn mirrored_move(mv: Self::Move) -> Self::Move {
        mv
    }

    fn pack(&self) -> Packed;

    fn unpack(packed: Packed) -> Option<Self>;

    /// The endgame databases in `dir`.
    fn endgames(dir: &Path) -> anyhow::Result<Arc<dyn Oracle<Self>>> {
        bail!("{} has no endgame databases to read from {}", Self::NAME, dir.display())
    }

    /// The evaluator with the weights in a file, or else the hand-written one.
    fn evaluator(weights: Option<&Path>) -> anyhow::Result<Self::Evaluator> {
        let Some(path) = weights else { return Ok(Self::hand_written()) };
        Ok(read_weights(path, |file| Networks::read(file, Self::SHAPE))?.into())
    }

    /// The evaluator with the weights in a file, or else with the engine's own.
    fn trained(weights: Option<&Path>) -> anyhow::Result<Self::Evaluator> {
        if weights.is_some() { Self::evaluator(weights) } else { Ok(Default::default()) }
    }

    /// The expected result, from -1 to 1, for which a score stands.
    fn expected_result(score: Score) -> f32 {
        expected(score.hundredths() as f32 / Self::SCORE_PER_LOGIT as f32)
    }
}

/// The expected result, from -1 to 1, that has these log-odds.
pub fn expected(log_odds: f32) -> f32 {
    (log_odds / 2.0).tanh()
}

pub fn read_weights<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, WeightsError>,
) -> anyhow::Result<T> {
    let read = || anyhow::Ok(parse(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Plays up to `plies` random moves.
pub fn wander<P: Position>(game: &mut Game<P>, plies: usize, rng: &mut Rng) {
    for _ in 0..plies {
        let mv = rng.choice(game.position().legal_moves());
        if mv.is_none_or(|mv| game.play(mv).is_err()) {
            return;
        }
    }
}

fn after_wandering<P: Position>(start: P, plies: usize, rng: &mut Rng) -> P {
    let mut game = Game::new(start);
    wander(&mut game, plies, rng);
    *game.position()
}
