//! What the lab needs to know about each game.

use std::{fs, path::Path, sync::Arc};

use anyhow::{Context, anyhow, bail};
use board_core::{
    Bitboard, Checkers, Game, Oracle, Position, Side, Ugolki, checkers, ugolki::Rules,
};
use board_endgame::Databases;
use board_hub::HubGame;
use board_pdn::Recordable;
use fastrand::Rng;
use search::{
    CheckersEvaluator, Playable, UgolkiEvaluator,
    training::{Network, Trainable},
};

pub trait Subject:
    Playable<Evaluator: From<Arc<Network>>> + Trainable + HubGame + Recordable
{
    fn hand_written() -> Self::Evaluator;

    /// A varied and often unbalanced start for a self-play game.
    fn training_start(rng: &mut Rng) -> Self;

    /// The network's features under a symmetry of the game that keeps the colours, if it has one.
    fn mirrored(features: u128) -> u128;

    /// The endgame databases in `dir`.
    fn endgames(dir: &Path) -> anyhow::Result<Arc<dyn Oracle<Self>>> {
        bail!("{} has no endgame databases to read from {}", Self::NAME, dir.display())
    }

    /// The evaluator with the weights in a file, or else the hand-written one.
    fn evaluator(weights: Option<&Path>) -> anyhow::Result<Self::Evaluator> {
        let Some(path) = weights else { return Ok(Self::hand_written()) };
        Ok(Network::from_bytes(&*read_weights(path)?).into())
    }
}

pub fn read_weights(path: &Path) -> anyhow::Result<Box<[u8; Network::BYTES]>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    bytes.try_into().map_err(|bytes: Vec<u8>| {
        let (path, found) = (path.display(), bytes.len());
        anyhow!("{path} has {found} bytes, and a file of weights has {}", Network::BYTES)
    })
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

impl Subject for Checkers {
    fn hand_written() -> CheckersEvaluator {
        CheckersEvaluator::hand_written()
    }

    fn endgames(dir: &Path) -> anyhow::Result<Arc<dyn Oracle<Checkers>>> {
        Ok(Arc::new(Databases::open(dir)?))
    }

    /// Up to four men a side are taken off, and then a few moves are made at random.
    fn training_start(rng: &mut Rng) -> Checkers {
        let mut setup = checkers::Setup::from(Checkers::START);
        let missing = [0, 0, 0, 0, 1, 1, 2, 4][rng.usize(..8)];
        for side in Side::BOTH {
            for man in rng.choose_multiple(Checkers::START.men(side).iter(), missing) {
                setup = setup.with(man, None);
            }
        }
        after_wandering(setup.position().unwrap_or_default(), rng.usize(3..=8), rng)
    }

    fn mirrored(features: u128) -> u128 {
        features
    }
}

impl Subject for Ugolki {
    fn hand_written() -> UgolkiEvaluator {
        UgolkiEvaluator::hand_written()
    }

    fn training_start(rng: &mut Rng) -> Ugolki {
        after_wandering(Ugolki::new(Rules::TOURNAMENT), rng.usize(2..=7), rng)
    }

    /// Files and ranks change places.
    fn mirrored(features: u128) -> u128 {
        let mirror = |men: u128| u128::from(Bitboard::from_bits(men as u64).mirrored().bits());
        mirror(features >> 64) << 64 | mirror(features)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ugolki_mirror_swaps_files_and_ranks() {
        for bit in 0..128 {
            let swapped = bit / 64 * 64 + bit % 8 * 8 + bit % 64 / 8;
            assert_eq!(Ugolki::mirrored(1 << bit), 1 << swapped);
        }
    }
}
