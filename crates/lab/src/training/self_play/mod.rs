//! Games of the engine against itself, labelled by what happened next.
//!
//! A position's label is a TD(λ) return: the scores of the searches that followed it, and at last
//! the result, each weighted less the later it came. A slight discount makes a near win worth more
//! than a far one, which teaches the network to make progress.

mod checkers;
mod drills;
mod quirk;
mod ugolki;

use std::path::PathBuf;

use anyhow::ensure;
use board_core::{Game, Oracle, Position};
use fastrand::Rng;
use search::{Engine, Selectivity};

use super::sample::{self, Sample};
use crate::lab_game::{LabGame, wander};

pub const LAMBDA: f32 = 0.85;
const DISCOUNT: f32 = 0.999;
const LONGEST_GAME: usize = 300;

#[derive(Debug, clap::Args)]
pub struct SelfPlayArgs {
    /// The file of samples to write
    pub out: PathBuf,
    /// Jobs with different seeds are independent; the same seed gives the same file
    #[arg(long)]
    pub seed: u64,
    #[arg(long)]
    pub games: u32,
    /// Nodes a move
    #[arg(long)]
    pub nodes: u64,
    /// The weight that a label keeps of the next one
    #[arg(long, default_value_t = LAMBDA)]
    pub lambda: f32,
    /// Label Ugolki's standoffs by how they end, and not by the estimates in them
    #[arg(long)]
    pub standoffs: bool,
    /// The networks that play [default: the hand-written evaluation]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Endgame databases, to label endings with
    #[arg(long, value_name = "DIR")]
    pub endgames: Option<PathBuf>,
    /// Random checkers endings of five to eight pieces to drill after the games, as far as the
    /// databases cover them
    #[arg(long, value_name = "N", default_value_t = 0, requires = "endgames")]
    pub drills: u32,
}

/// A game's way of playing itself.
pub trait SelfPlay: LabGame {
    /// What its networks search with.
    const SELECTIVITY: Selectivity;

    /// Plays the job's games, and leaves their samples in it.
    fn play_games(job: &mut Job<'_, Self>) -> anyhow::Result<()>;
}

pub struct Job<'a, P: LabGame> {
    args: &'a SelfPlayArgs,
    engine: Engine<P>,
    evaluator: P::Evaluator,
    /// For the labels alone: probes would halve the speed of the search.
    oracle: Option<&'a dyn Oracle<P>>,
    rng: Rng,
    samples: Vec<Sample<P>>,
}

pub fn self_play<P: SelfPlay>(args: &SelfPlayArgs) -> anyhow::Result<()> {
    run_job::<P>(args, args.endgames.as_deref().map(P::endgames).transpose()?.as_deref())
}

pub fn run_job<P: SelfPlay>(
    args: &SelfPlayArgs,
    oracle: Option<&dyn Oracle<P>>,
) -> anyhow::Result<()> {
    ensure!((0.0..=1.0).contains(&args.lambda), "lambda is from 0 to 1");
    let mut job = Job::new(args, P::evaluator(args.weights.as_deref())?, oracle)?;
    P::play_games(&mut job)?;
    sample::save(&args.out, &job.samples)
}

impl<'a, P: SelfPlay> Job<'a, P> {
    fn new(
        args: &'a SelfPlayArgs,
        evaluator: P::Evaluator,
        oracle: Option<&'a dyn Oracle<P>>,
    ) -> anyhow::Result<Self> {
        let mut engine = Engine::with_table_mib(evaluator.clone(), 1)?;
        if args.weights.is_some() {
            engine.set_selectivity(P::SELECTIVITY);
        }
        let rng = Rng::with_seed(args.seed);
        Ok(Job { args, engine, evaluator, oracle, rng, samples: Vec::new() })
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    /// Has `play` finish each game. One in `branch_odds` branches off the one before it.
    fn play_each(
        &mut self,
        branch_odds: u32,
        mut play: impl FnMut(&mut Self, Game<P>) -> anyhow::Result<Game<P>>,
    ) -> anyhow::Result<()> {
        let mut last_game = None;
        for _ in 0..self.args.games {
            let start = match last_game.filter(|_| self.one_in(branch_odds)) {
                Some(last_game) => self.branch(&last_game),
                None => Game::new(P::training_start(&mut self.rng)),
            };
            last_game = Some(play(self, start)?);
        }
        Ok(())
    }

    /// A game that leaves `last_game` by a random move.
    fn branch(&mut self, last_game: &Game<P>) -> Game<P> {
        let positions = last_game.positions();
        let mut branch = Game::new(positions[self.rng.usize(..positions.len())]);
        wander(&mut branch, 1, &mut self.rng);
        branch
    }
}

/// A position of a game, and what was thought of it.
struct Step<P: Position> {
    position: P,
    best: Option<P::Move>,
    exit: Exit,
}

/// How a position was left.
#[derive(Clone, Copy)]
enum Exit {
    /// By a move whose estimate is not needed, or tells nothing.
    Forced,
    /// By the move that a search with this value chose.
    Best(f32),
    /// By another move or not at all, so that what followed says nothing about this value.
    Abandoned(f32),
}

/// Each step with its return, from the last to the first. `last_value` is that of the position
/// after them, for its mover.
fn returns<P: Position>(
    steps: &[Step<P>],
    last_value: f32,
    lambda: f32,
) -> impl Iterator<Item = (&Step<P>, f32)> {
    steps.iter().rev().scan(last_value, move |future, step| {
        *future = match step.exit {
            Exit::Forced => -DISCOUNT * *future,
            Exit::Best(value) => DISCOUNT * ((1.0 - lambda) * value - lambda * *future),
            Exit::Abandoned(value) => DISCOUNT * value,
        };
        Some((step, *future))
    })
}

#[cfg(test)]
mod tests {
    use board_core::Checkers;

    use super::*;

    #[test]
    fn a_return_blends_what_followed_until_a_step_was_abandoned() {
        let exits = [Exit::Best(1.0), Exit::Abandoned(2.0), Exit::Best(0.0), Exit::Forced];
        let steps = exits.map(|exit| Step { position: Checkers::START, best: None, exit });
        let found = returns(&steps, 8.0, 0.75).map(|(_, value)| (4.0 * value).round() / 4.0);
        assert_eq!(found.collect::<Vec<_>>(), [-8.0, 6.0, 2.0, -1.25]);
    }
}
