//! Games of the engine against itself, labelled by what happened next.
//!
//! A position's label is a TD(λ) return: the scores of the searches that followed it, and at last
//! the result, each weighted less the later it came. A slight discount makes a near win worth more
//! than a far one, which teaches the network to make progress.

use std::{path::PathBuf, sync::Arc};

use anyhow::ensure;
use board_core::{Exact, Game, Oracle, Verdict};
use fastrand::Rng;
use search::{Engine, Evaluator, Limits, Score, Tension};

use super::sample::{self, Sample};
use crate::lab_game::{LabGame, wander};

pub const LAMBDA: f32 = 0.85;
const DISCOUNT: f32 = 0.999;
/// The distance assumed for a database win that comes without one.
const UNKNOWN_DISTANCE: u16 = 100;
const SUREST: f32 = 0.9999;

/// One move in so many is random, to reach positions that good play avoids.
const RANDOM_MOVE_ODDS: u32 = 60;
/// One game in so many branches off the one before it, by a random move.
const BRANCH_ODDS: u32 = 2;
/// Most games stop once one side's expected result is this high; one in so many is played out.
const DECIDED: f32 = 0.93;
const PLAY_OUT_ODDS: u32 = 8;
/// In a drawish game, a level position ends the game once in so many times.
const LEVEL: f32 = 0.15;
const LEVEL_END_ODDS: u32 = 12;
/// A game is drawn after so many plies without progress, or half as many where it is level.
const STALE_PLIES: u32 = 32;
const LONGEST_GAME: usize = 300;

/// A game that reaches the databases goes on for so many plies...
const DATABASE_PLIES: usize = 20;
/// ...at so many nodes a move, or at random once in so many.
const DATABASE_NODES: u64 = 60;
const DATABASE_RANDOM_ODDS: u32 = 8;
/// The databases' share in those labels. The search's share keeps a near win apart from a far one,
/// and a hard draw from an easy one.
const DATABASE_SHARE: f32 = 0.75;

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
    /// In Ugolki, whose boards to play on: 0 for 3x3, 1 for the other homes, 2 for diagonal
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub network: usize,
    /// The networks that play [default: the hand-written evaluation]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Endgame databases, to label endings with
    #[arg(long, value_name = "DIR")]
    pub endgames: Option<PathBuf>,
}

pub fn self_play<P: LabGame>(args: &SelfPlayArgs) -> anyhow::Result<()> {
    run_job::<P>(args, args.endgames.as_deref().map(P::endgames).transpose()?)
}

pub fn run_job<P: LabGame>(
    args: &SelfPlayArgs,
    oracle: Option<Arc<dyn Oracle<P>>>,
) -> anyhow::Result<()> {
    ensure!(args.network < P::SHAPE.networks, "{} has {} networks", P::NAME, P::SHAPE.networks);
    ensure!((0.0..=1.0).contains(&args.lambda), "lambda is from 0 to 1");
    let evaluator = P::evaluator(args.weights.as_deref())?;
    let engine = Engine::with_table_mib(evaluator.clone(), 1)?;
    let rng = Rng::with_seed(args.seed);
    let mut player = Player { args, engine, evaluator, oracle, rng, samples: Vec::new() };
    let mut last_game = None;
    for _ in 0..args.games {
        let start = player.choose_start(last_game.as_ref());
        last_game = Some(player.play_game(start)?);
    }
    sample::save(&args.out, &player.samples)
}

/// A position of a game, and how it was left.
enum Step<P> {
    /// By the only legal move.
    Forced,
    /// By the move that a search with this value chose.
    Best(P, f32),
    /// By a random move or not at all, so that what followed says nothing about this value.
    Abandoned(P, f32),
}

struct Player<'a, P: LabGame> {
    args: &'a SelfPlayArgs,
    engine: Engine<P>,
    evaluator: P::Evaluator,
    /// For the labels alone: probes would halve the speed of the search.
    oracle: Option<Arc<dyn Oracle<P>>>,
    rng: Rng,
    samples: Vec<Sample<P>>,
}

impl<P: LabGame> Player<'_, P> {
    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn choose_start(&mut self, last_game: Option<&Game<P>>) -> Game<P> {
        let Some(last_game) = last_game.filter(|_| self.one_in(BRANCH_ODDS)) else {
            return Game::new(P::training_start(self.args.network, &mut self.rng));
        };
        let positions = last_game.positions();
        let mut branch = Game::new(positions[self.rng.usize(..positions.len())]);
        wander(&mut branch, 1, &mut self.rng);
        branch
    }

    fn play_game(&mut self, mut game: Game<P>) -> anyhow::Result<Game<P>> {
        let plays_out = self.one_in(PLAY_OUT_ODDS);
        let limits = Limits::nodes(self.args.nodes);
        let mut steps = Vec::new();
        let last_value = loop {
            let position = *game.position();
            if let Some(exact) = self.probe(&position) {
                self.sample_databases(game.clone())?;
                break exact_value(exact);
            }
            if let Some(outcome) = game.outcome() {
                break exact_value(Exact::new(outcome.verdict(position.side_to_move()), Some(0)));
            }
            if let [only] = *position.legal_moves() {
                steps.push(Step::Forced);
                game.play(only)?;
                continue;
            }

            let report = self.engine.search(&game, &limits);
            let value = score_value::<P>(report.score());
            let is_level = P::IS_DRAWISH && value.abs() < LEVEL;
            let patience = if is_level { STALE_PLIES / 2 } else { STALE_PLIES };
            if P::IS_DRAWISH && game.quiet_plies() >= patience && value.abs() < DECIDED {
                break 0.0;
            }
            let is_over = value.abs() >= DECIDED && !plays_out
                || is_level && self.one_in(LEVEL_END_ODDS)
                || game.moves().len() >= LONGEST_GAME;
            match report.best().filter(|_| !is_over && !self.one_in(RANDOM_MOVE_ODDS)) {
                Some(best) => {
                    steps.push(Step::Best(position, value));
                    game.play(best)?;
                }
                None => {
                    steps.push(Step::Abandoned(position, value));
                    if is_over {
                        break 0.0;
                    }
                    wander(&mut game, 1, &mut self.rng);
                }
            }
        };
        self.label(&steps, last_value);
        Ok(game)
    }

    fn label(&mut self, steps: &[Step<P>], last_value: f32) {
        let lambda = self.args.lambda;
        let mut future = last_value;
        for step in steps.iter().rev() {
            future *= -DISCOUNT;
            match *step {
                Step::Forced => {}
                Step::Best(position, value) => {
                    future = lambda * future + (1.0 - lambda) * DISCOUNT * value;
                    self.record(position, future);
                }
                Step::Abandoned(position, value) => {
                    future = DISCOUNT * value;
                    self.record(position, future);
                }
            }
        }
    }

    fn sample_databases(&mut self, mut game: Game<P>) -> anyhow::Result<()> {
        for _ in 0..DATABASE_PLIES {
            let position = *game.position();
            let report = self.engine.search(&game, &Limits::nodes(DATABASE_NODES));
            let Some((best, exact)) = report.best().zip(self.probe(&position)) else { break };
            let has_distance = exact.plies().is_some() && exact.verdict() != Verdict::Draw;
            let share = if has_distance { 1.0 } else { DATABASE_SHARE };
            let searched = score_value::<P>(report.score());
            self.record(position, share * exact_value(exact) + (1.0 - share) * searched);
            if self.one_in(DATABASE_RANDOM_ODDS) {
                wander(&mut game, 1, &mut self.rng);
            } else {
                game.play(best)?;
            }
            if game.outcome().is_some() {
                break;
            }
        }
        Ok(())
    }

    fn probe(&self, position: &P) -> Option<Exact> {
        self.oracle.as_ref()?.probe(position)
    }

    /// The search never asks the network about a position with a forced move.
    fn record(&mut self, position: P, value: f32) {
        if self.evaluator.tension(&position) != Tension::Forced {
            self.samples.push(Sample::new(position, value.clamp(-SUREST, SUREST)));
        }
    }
}

fn win_in(plies: u16) -> f32 {
    DISCOUNT.powi(plies.into())
}

fn exact_value(exact: Exact) -> f32 {
    let win = win_in(exact.plies().unwrap_or(UNKNOWN_DISTANCE));
    match exact.verdict() {
        Verdict::Win => win,
        Verdict::Draw => 0.0,
        Verdict::Loss => -win,
    }
}

/// The expected result, from -1 to 1.
fn score_value<P: LabGame>(score: Score) -> f32 {
    match score {
        Score::Win { plies } => win_in(plies),
        Score::Loss { plies } => -win_in(plies),
        estimate => P::expected_result(estimate),
    }
}
