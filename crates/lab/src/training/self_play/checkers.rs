//! Self-play in checkers, where a value is the expected result, from -1 to 1.
//!
//! A game ends where it reaches the databases, and is drilled from there.

use board_core::{Checkers, Game, Position, Verdict};
use search::{Evaluator, Limits, Score, Selectivity, Tension, training::CHECKERS_SELF_PLAY};

use super::{Exit, Job, LONGEST_GAME, Sample, SelfPlay, Step, returns};
use crate::{
    endings::is_kept_apart,
    lab_game::{LabGame, expected, wander},
};

const SUREST: f32 = 0.9999;
/// The log-odds of a win are between these, and each ply to go keeps this share of their span.
pub const FARTHEST_WIN: f32 = 2.7;
const NEAREST_WIN: f32 = 9.0;
const WIN_DECAY: f32 = 0.99;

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

impl SelfPlay for Checkers {
    const SELECTIVITY: Selectivity = CHECKERS_SELF_PLAY;

    fn play_games(job: &mut Job<'_, Checkers>) -> anyhow::Result<()> {
        job.play_each(BRANCH_ODDS, Job::<Checkers>::play_game)?;
        job.drill_random_endings()
    }
}

impl Job<'_, Checkers> {
    fn play_game(&mut self, mut game: Game<Checkers>) -> anyhow::Result<Game<Checkers>> {
        let plays_out = self.one_in(PLAY_OUT_ODDS);
        let limits = Limits::nodes(self.args.nodes);
        let mut steps = Vec::new();
        let last_value = loop {
            let position = *game.position();
            if let Some(value) = self.drill_reached_ending(&game)? {
                break value;
            }
            if let Some(outcome) = game.outcome() {
                break sign(outcome.verdict(position.side_to_move()));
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

    /// The search never asks the network about a position with a forced move.
    pub(super) fn record(&mut self, position: Checkers, value: f32) {
        if self.evaluator.tension(&position) != Tension::Forced && !is_kept_apart(&position) {
            self.samples.push(Sample { position, target: log_odds(value), best: None });
        }
    }
}

/// The log-odds of a win that is so many `plies` away. They fall steeply enough for a search to
/// follow them through a network's errors.
pub fn log_odds_of_win(plies: u16) -> f32 {
    FARTHEST_WIN + (NEAREST_WIN - FARTHEST_WIN) * WIN_DECAY.powi(plies.into())
}

pub fn log_odds(value: f32) -> f32 {
    2.0 * value.clamp(-SUREST, SUREST).atanh()
}

pub fn sign(verdict: Verdict) -> f32 {
    match verdict {
        Verdict::Win => 1.0,
        Verdict::Draw => 0.0,
        Verdict::Loss => -1.0,
    }
}

/// The expected result, from -1 to 1.
pub fn score_value(score: Score) -> f32 {
    match score {
        Score::Win { plies } => expected(log_odds_of_win(plies)),
        Score::Loss { plies } => -expected(log_odds_of_win(plies)),
        estimate => Checkers::expected_result(estimate),
    }
}
