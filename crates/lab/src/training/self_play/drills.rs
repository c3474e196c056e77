//! Drills: checkers endings that the databases label.
//!
//! The engine plays each with a short search. A drill lasts longer, and gives more samples, where the
//! engine misjudges it, so the network learns most from its own errors.

use board_core::{Checkers, Exact, Game, Oracle, Position, Verdict, checkers::Move};
use search::{Evaluator, Limits, Score, Tension};

use super::{
    Job,
    checkers::{FARTHEST_WIN, log_odds, log_odds_of_win, score_value, sign},
};
use crate::{
    endings::{find, solutions, verdict_after},
    lab_game::{expected, wander},
};

const NODES: u64 = 100;
/// A random ending has one of these numbers of pieces.
const PIECES: [usize; 8] = [5, 6, 6, 6, 7, 7, 8, 8];
/// The chance that it is drilled if the evaluation is sure of it, and what doubt adds to that.
const LEAST_CHANCE: f32 = 0.03;
const CHANCE_PER_DOUBT: f32 = 2.5;

/// A drill lasts so many plies on average: of a random ending, of one that a game reached, and
/// while it is misjudged.
const RANDOM_PLIES: u32 = 4;
const REACHED_PLIES: u32 = 8;
const MISJUDGED_PLIES: u32 = 14;
/// One drill in so many is this long, and shows how a win is finished.
const LONG_ODDS: u32 = 8;
const LONG_PLIES: u32 = 40;
/// An estimate that is this far from its label is a misjudgement.
const MISJUDGED: f32 = 0.25;
/// There, the chance that the position after a move is a sample too, for each unit of its error.
const CHANCE_PER_ERROR: f32 = 2.0;

/// The label of a win that has no distance keeps this share of the log-odds by which the estimate
/// is above those of the farthest win, so that a near win is worth more.
const WIN_SHARE: f32 = 0.9;
/// That of a draw keeps this share of the estimate, which tells a hard draw from an easy one.
const DRAW_SHARE: f32 = 0.25;

impl Job<'_, Checkers> {
    /// If the databases have the position of `game`, drills it and a neighbour, and gives its label.
    pub(super) fn drill_reached_ending(
        &mut self,
        game: &Game<Checkers>,
    ) -> anyhow::Result<Option<f32>> {
        let Some(exact) = self.oracle.and_then(|oracle| oracle.probe(game.position())) else {
            return Ok(None);
        };
        let score = self.engine.search(game, &Limits::nodes(self.args.nodes)).score();
        for random_plies in 0..2 {
            let mut drill = Game::new(*game.position());
            wander(&mut drill, random_plies, &mut self.rng);
            self.drill(drill, REACHED_PLIES)?;
        }
        Ok(Some(label(exact, score_value(score))))
    }

    pub(super) fn drill_random_endings(&mut self) -> anyhow::Result<()> {
        let mut rng = self.rng.fork();
        for _ in 0..self.args.drills {
            let pieces = PIECES[rng.usize(..PIECES.len())];
            let start = find(pieces, &mut rng, |position| {
                let lead = self.static_value(&position)?.abs();
                let doubt = lead.min(expected(FARTHEST_WIN) - lead).max(0.0);
                (self.rng.f32() < LEAST_CHANCE + CHANCE_PER_DOUBT * doubt).then_some(position)
            })?;
            self.drill(Game::new(start), RANDOM_PLIES)?;
        }
        Ok(())
    }

    fn drill(&mut self, mut game: Game<Checkers>, usual_plies: u32) -> anyhow::Result<()> {
        let Some(oracle) = self.oracle else { return Ok(()) };
        let usual_plies = if self.one_in(LONG_ODDS) { LONG_PLIES } else { usual_plies };
        while game.outcome().is_none() {
            let position = *game.position();
            if let [only] = *position.legal_moves()
                && only.is_capture()
            {
                game.play(only)?;
                continue;
            }
            let Some(exact) = oracle.probe(&position) else { break };
            let report = self.engine.search(&game, &Limits::nodes(NODES));
            let Some(chosen) = report.best() else { break };
            let best = self.corrected(oracle, &game, exact.verdict(), chosen)?;
            let estimate = score_value(report.score());
            let value = label(exact, estimate);
            self.record(position, value);

            let mut plies = usual_plies;
            if best != chosen || (value - estimate).abs() > MISJUDGED {
                self.record_misjudged_successors(oracle, &position);
                plies = plies.max(MISJUDGED_PLIES);
            }
            if self.one_in(plies) {
                break;
            }
            // The error may lie behind either move.
            game.play(if self.rng.bool() { best } else { chosen })?;
        }
        Ok(())
    }

    /// The `chosen` move if it keeps the `verdict`, and else the engine's choice of those that do.
    fn corrected(
        &mut self,
        oracle: &dyn Oracle<Checkers>,
        game: &Game<Checkers>,
        verdict: Verdict,
        chosen: Move,
    ) -> anyhow::Result<Move> {
        let position = game.position();
        if verdict == Verdict::Loss || verdict_after(oracle, position, chosen) == Some(verdict) {
            return Ok(chosen);
        }
        let Some(solutions) = solutions(oracle, position, verdict) else { return Ok(chosen) };
        let search = self.engine.prepare(game, &Limits::nodes(NODES)).only(&solutions)?;
        Ok(search.run().best().unwrap_or(chosen))
    }

    fn record_misjudged_successors(&mut self, oracle: &dyn Oracle<Checkers>, position: &Checkers) {
        for mv in position.legal_moves() {
            let next = position.play_unchecked(mv);
            let Some(estimate) = self.static_value(&next) else { continue };
            let Some(exact) = oracle.probe(&next) else { continue };
            let value = label(exact, estimate);
            if self.rng.f32() < CHANCE_PER_ERROR * (value - estimate).abs() {
                self.record(next, value);
            }
        }
    }

    /// The evaluation of a position that a search would evaluate.
    fn static_value(&mut self, position: &Checkers) -> Option<f32> {
        if position.outcome().is_some() || self.evaluator.tension(position) == Tension::Forced {
            return None;
        }
        Some(score_value(Score::Estimate(self.evaluator.evaluate(position) as i16)))
    }
}

fn label(exact: Exact, estimate: f32) -> f32 {
    let sign = sign(exact.verdict());
    let win = match exact.plies() {
        _ if exact.verdict() == Verdict::Draw => return DRAW_SHARE * estimate,
        Some(plies) => log_odds_of_win(plies),
        None => FARTHEST_WIN + WIN_SHARE * (log_odds(sign * estimate) - FARTHEST_WIN).max(0.0),
    };
    sign * expected(win)
}

#[cfg(test)]
mod tests {
    use board_endgame::{Builder, Databases};
    use clap::Parser;
    use fastrand::Rng;
    use search::CheckersEvaluator;

    use super::*;
    use crate::{
        endings::is_kept_apart,
        training::{SelfPlayArgs, sample::Sample},
    };

    #[derive(Parser)]
    struct Cli {
        #[command(flatten)]
        args: SelfPlayArgs,
    }

    #[test]
    fn drills_give_true_labels_and_more_of_them_to_a_poorer_evaluation() {
        let folder = tempfile::tempdir().unwrap();
        Builder::new(3).plan(folder.path()).unwrap().run(|_| {}).unwrap();
        let databases = Databases::open(folder.path()).unwrap();
        let Cli { args } = Cli::parse_from(["drill", "out", "--seed=1", "--games=0", "--nodes=1"]);
        let samples = |evaluator: CheckersEvaluator| {
            let mut job = Job::new(&args, evaluator, Some(&databases)).unwrap();
            let mut rng = Rng::with_seed(1);
            for _ in 0..300 {
                let is_drawn =
                    |it: &Checkers| databases.probe(it).unwrap().verdict() == Verdict::Draw;
                let start = find(3, &mut rng, |position| Some(position).filter(is_drawn)).unwrap();
                job.drill(Game::new(start), 1).unwrap();
            }
            for Sample { position, target, .. } in &job.samples {
                let result = sign(databases.probe(position).unwrap().verdict());
                assert!((expected(*target) - result).abs() <= DRAW_SHARE, "{position}");
                assert!(!is_kept_apart(position));
            }
            job.samples.len()
        };
        let [poor, good] = [CheckersEvaluator::hand_written(), Default::default()].map(samples);
        assert!(good > 100 && poor > good * 3 / 2, "{poor} {good}");
    }

    #[test]
    fn no_estimate_moves_a_label_across_a_result() {
        let labels = |verdict| [-0.96, 0.0, 0.96].map(|it| label(Exact::new(verdict, None), it));
        assert_eq!(labels(Verdict::Draw), [-0.24, 0.0, 0.24]);
        let ([lost, level, won], losses) = (labels(Verdict::Win), labels(Verdict::Loss));
        assert!(lost == level && (0.87..0.88).contains(&level) && (0.95..0.96).contains(&won));
        assert_eq!(losses, [-won, -level, -lost]);
        assert!(label(Exact::new(Verdict::Win, Some(9)), -1.0) > won);
    }
}
