//! Self-play in checkers, where a value is the expected result, from -1 to 1.
//!
//! Positions with a compulsory capture are left out, since the search never evaluates them.

use board_core::{Checkers, Exact, Game, Position, Verdict};
use search::{Evaluator, Limits, Score, Tension};

use super::{DISCOUNT, Exit, Job, LONGEST_GAME, Sample, SelfPlay, Step, returns};
use crate::{
    endings::is_kept_apart,
    lab_game::{LabGame, wander},
};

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
/// A level position ends the game once in so many times.
const LEVEL: f32 = 0.15;
const LEVEL_END_ODDS: u32 = 12;
/// A game is drawn after so many plies without progress, or half as many where it is level.
const STALE_PLIES: u32 = 32;

/// A game that reaches the databases goes on for so many plies...
const DATABASE_PLIES: usize = 20;
/// ...at so many nodes a move, or at random once in so many.
const DATABASE_NODES: u64 = 60;
const DATABASE_RANDOM_ODDS: u32 = 8;
/// The databases' share in those labels. The search's share keeps a near win apart from a far one,
/// and a hard draw from an easy one.
const DATABASE_SHARE: f32 = 0.75;

impl SelfPlay for Checkers {
    fn play_games(job: &mut Job<'_, Checkers>) -> anyhow::Result<()> {
        job.play_each(BRANCH_ODDS, Job::<Checkers>::play_game)
    }
}

impl Job<'_, Checkers> {
    fn play_game(&mut self, mut game: Game<Checkers>) -> anyhow::Result<Game<Checkers>> {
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
                steps.push(Step { position, best: None, exit: Exit::Forced });
                game.play(only)?;
                continue;
            }

            let report = self.engine.search(&game, &limits);
            let value = score_value(report.score());
            let is_level = value.abs() < LEVEL;
            let patience = if is_level { STALE_PLIES / 2 } else { STALE_PLIES };
            if game.quiet_plies() >= patience && value.abs() < DECIDED {
                break 0.0;
            }
            let is_over = value.abs() >= DECIDED && !plays_out
                || is_level && self.one_in(LEVEL_END_ODDS)
                || game.moves().len() >= LONGEST_GAME;
            match report.best().filter(|_| !is_over && !self.one_in(RANDOM_MOVE_ODDS)) {
                Some(best) => {
                    steps.push(Step { position, best: None, exit: Exit::Best(value) });
                    game.play(best)?;
                }
                None => {
                    steps.push(Step { position, best: None, exit: Exit::Abandoned(value) });
                    if is_over {
                        break 0.0;
                    }
                    wander(&mut game, 1, &mut self.rng);
                }
            }
        };
        for (step, value) in returns(&steps, last_value, self.args.lambda) {
            if !matches!(step.exit, Exit::Forced) {
                self.record(step.position, value);
            }
        }
        Ok(game)
    }

    fn sample_databases(&mut self, mut game: Game<Checkers>) -> anyhow::Result<()> {
        for _ in 0..DATABASE_PLIES {
            let position = *game.position();
            let report = self.engine.search(&game, &Limits::nodes(DATABASE_NODES));
            let Some((best, exact)) = report.best().zip(self.probe(&position)) else { break };
            let has_distance = exact.plies().is_some() && exact.verdict() != Verdict::Draw;
            let share = if has_distance { 1.0 } else { DATABASE_SHARE };
            let searched = score_value(report.score());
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

    fn probe(&self, position: &Checkers) -> Option<Exact> {
        self.oracle.as_ref()?.probe(position)
    }

    /// The search never asks the network about a position with a forced move.
    fn record(&mut self, position: Checkers, value: f32) {
        if self.evaluator.tension(&position) != Tension::Forced && !is_kept_apart(&position) {
            let target = 2.0 * value.clamp(-SUREST, SUREST).atanh();
            self.samples.push(Sample { position, target, best: None });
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
fn score_value(score: Score) -> f32 {
    match score {
        Score::Win { plies } => win_in(plies),
        Score::Loss { plies } => -win_in(plies),
        estimate => Checkers::expected_result(estimate),
    }
}
