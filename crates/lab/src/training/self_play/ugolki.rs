//! Self-play in Ugolki.
//!
//! Every game is played out, and scored by its result and by the loser's shortest race. The result
//! counts for most, so a side that is behind takes risks. The margin gives both sides a reason to hurry
//! however the game stands.

use board_core::{
    Game, Position, Reason, Side, Ugolki,
    ugolki::{Move, geometry},
};
use board_endgame::{RaceEstimate, Racer};
use search::{
    Evaluator, Limits, Manners, Selectivity, UgolkiEvaluator,
    training::{CHANCE_ONE, Trainable, UGOLKI_SELF_PLAY},
};

use super::{Exit, Job, LONGEST_GAME, Sample, SelfPlay, Step, quirk::Quirk, returns};
use crate::training::fit::Losses;

/// One game in so many branches off the one before it.
const BRANCH_ODDS: u32 = 3;
/// So many moves are searched. They are drawn from the policy, made flatter by this temperature.
const CANDIDATES: usize = 9;
const TEMPERATURE: f32 = 1.5;
/// The first of them is played in place of the best once in so many moves, and in the opening more often.
const EXPLORING_ODDS: u32 = 30;
const OPENING_EXPLORING_ODDS: u32 = 4;
const OPENING_PLIES: usize = 16;
/// In a standoff, so many plies have brought the armies no more than so many files and ranks on.
const STANDOFF_PLIES: usize = 8;
const STANDOFF_HEADWAY: i16 = 4;
/// A score of more moves than this is a proof, which says nothing of the margin.
const WIDEST_MARGIN: f32 = 30.0;
/// What a win adds to its margin in moves, in the network's output.
const WIN_BONUS: f32 = 2.0;
const RACE_NODES: u64 = 300;
const RACE_MIB: usize = 64;

impl SelfPlay for Ugolki {
    const SELECTIVITY: Selectivity = UGOLKI_SELF_PLAY;

    fn play_games(job: &mut Job<'_, Ugolki>) -> anyhow::Result<()> {
        let mut racers = Racers::default();
        job.play_each(BRANCH_ODDS, |job, start| job.play_game(start, &mut racers))
    }
}

impl Job<'_, Ugolki> {
    fn play_game(
        &mut self,
        mut game: Game<Ugolki>,
        racers: &mut Racers,
    ) -> anyhow::Result<Game<Ugolki>> {
        let quirk = Quirk::draw(game.position(), &mut self.rng);
        let mut steps = Vec::new();
        while game.outcome().is_none() && steps.len() < LONGEST_GAME {
            let position = *game.position();
            let side = position.side_to_move();
            let candidates = self.candidates(&game, |mv| is_sporting(&game, mv));
            let (mut best, value) = self.search(&game, &candidates)?;
            let mut played = best;
            let exit = if value.abs() < WIDEST_MARGIN {
                let is_standoff = self.args.standoffs && is_standoff(&game);
                let drawn = if is_standoff { best } else { candidates[0] };
                played = self.deviation(&game, quirk, best, drawn)?;
                if played != best {
                    Exit::Abandoned(worth(value))
                } else if is_standoff {
                    Exit::Forced
                } else {
                    Exit::Best(worth(value))
                }
            } else {
                // A search that is sure to lose only puts the loss off.
                if value < 0.0
                    && let Some(&[mv, ..]) = racers.race(&position, side)?.best.as_deref()
                    && position.is_legal(mv)
                {
                    (best, played) = (mv, mv);
                }
                Exit::Forced
            };
            steps.push(Step { position, best: Some(best), exit });
            game.play(played)?;
        }

        let end = game.position();
        let last_value = match racers.final_value(end)? {
            Some(value) => value,
            None => in_moves(self.evaluator.evaluate(end)),
        };
        for (step, worth) in returns(&steps, worth(last_value), self.args.lambda) {
            let target = output_worth(worth);
            self.samples.push(Sample { position: step.position, target, best: step.best });
        }
        Ok(game)
    }

    /// The moves to search: among those that are `wanted`, unless none is.
    fn candidates(&mut self, game: &Game<Ugolki>, wanted: impl Fn(Move) -> bool) -> Vec<Move> {
        let hints = self.evaluator.hints(game.position());
        let mut drawn: Vec<(f32, Move)> = Vec::new();
        game.position().for_each_move(|mv| {
            // The greatest sums with Gumbel noise are a draw without replacement.
            let noise = -(-self.rng.f32().ln()).ln();
            drawn.push((
                f32::from(hints(mv).gain()) / f32::from(CHANCE_ONE) + TEMPERATURE * noise,
                mv,
            ));
        });
        drawn.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let moves = drawn.iter().map(|&(_, mv)| mv);
        let chosen: Vec<Move> = moves.clone().filter(|&mv| wanted(mv)).take(CANDIDATES).collect();
        if chosen.is_empty() { moves.take(CANDIDATES).collect() } else { chosen }
    }

    fn search(&mut self, game: &Game<Ugolki>, moves: &[Move]) -> anyhow::Result<(Move, f32)> {
        let report = self.engine.prepare(game, &Limits::nodes(self.args.nodes)).only(moves)?.run();
        Ok((report.best().unwrap_or(moves[0]), in_moves(report.score().hundredths())))
    }

    /// The move that is really played, which is mostly the `best`.
    fn deviation(
        &mut self,
        game: &Game<Ugolki>,
        quirk: Option<Quirk>,
        best: Move,
        drawn: Move,
    ) -> anyhow::Result<Move> {
        let is_opening = game.moves().len() < OPENING_PLIES;
        let odds = if is_opening { OPENING_EXPLORING_ODDS } else { EXPLORING_ODDS };
        let mv = if self.one_in(odds) { drawn } else { best };
        let Some(quirk) = quirk else { return Ok(mv) };
        if let Some(impulse) = quirk.impulse(game, &mut self.rng) {
            Ok(impulse)
        } else if quirk.allows(game, mv) {
            Ok(mv)
        } else {
            let allowed = self.candidates(game, |mv| quirk.allows(game, mv));
            Ok(self.search(game, &allowed)?.0)
        }
    }
}

/// What is averaged in place of the network's `output`: the expected result, and a little for the
/// margin. The trainer's losses weigh the two in the same way.
fn worth(output: f32) -> f32 {
    (output / 2.0).tanh() / 2.0 + Losses::USUAL.linear * output
}

/// The inverse of `worth`, by bisection.
fn output_worth(wanted: f32) -> f32 {
    let halve = |(output, step): (f32, f32), _| {
        (output + step.copysign(wanted - worth(output)), step / 2.0)
    };
    (0..16).fold((0.0, 16.0), halve).0
}

/// Estimates in a standoff only confirm each other, so it is labelled by how it ends.
fn is_standoff(game: &Game<Ugolki>) -> bool {
    let turns = game.positions().iter().zip(game.moves()).rev().take(STANDOFF_PLIES);
    let headway = turns.map(|(position, &mv)| geometry::headway(position.side_to_move(), mv));
    game.moves().len() >= STANDOFF_PLIES && headway.sum::<i16>() <= STANDOFF_HEADWAY
}

fn is_sporting(game: &Game<Ugolki>, mv: Move) -> bool {
    UgolkiEvaluator::ROOT_POLICY.manners(game, mv) == Manners::Sporting
}

fn in_moves(score: i32) -> f32 {
    score as f32 / Ugolki::SCORE_PER_LOGIT as f32
}

/// A racer for each board, since each keeps what it learns.
#[derive(Default)]
struct Racers(Vec<Racer>);

impl Racers {
    fn race(&mut self, position: &Ugolki, side: Side) -> anyhow::Result<RaceEstimate> {
        let rules = position.rules().without_endings();
        let place = self.0.iter().position(|racer| racer.rules() == rules).unwrap_or_else(|| {
            self.0.push(Racer::new(rules).with_memory_mib(RACE_MIB));
            self.0.len() - 1
        });
        Ok(self.0[place].estimate(side, position.men(side), RACE_NODES)?)
    }

    /// The value of a finished game for the side to move.
    fn final_value(&mut self, end: &Ugolki) -> anyhow::Result<Option<f32>> {
        let Some(outcome) = end.outcome() else { return Ok(None) };
        let Some(winner) = outcome.winner() else { return Ok(Some(0.0)) };
        let moves = if outcome.reason() == Reason::MoveLimit {
            1 + end.arrived(winner).len() - end.arrived(!winner).len()
        } else {
            let race = self.race(end, !winner)?;
            race.best.map_or(race.at_least, |moves| moves.len())
        };
        let value = moves as f32 + WIN_BONUS;
        Ok(Some(if winner == end.side_to_move() { value } else { -value }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_game_is_worth_the_losers_race() {
        let margin = |rules: &str| {
            let fen = format!("W:Wf6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3;{rules}");
            Racers::default().final_value(&fen.parse().unwrap()).unwrap()
        };
        assert_eq!([margin("equalize"), margin("must-leave")], [Some(2.0 + WIN_BONUS); 2]);
        assert_eq!(Racers::default().final_value(&Ugolki::START).unwrap(), None);
    }

    #[test]
    fn shuffling_is_a_standoff_and_racing_is_not() {
        let after = |moves: &str| {
            let mut game = Game::new(Ugolki::START);
            game.play_all(moves).unwrap();
            is_standoff(&game)
        };
        assert!(after(&"c3-d3 f6-e6 d3-c3 e6-f6 ".repeat(2)) && !after("c3-d3 f6-e6 d3-c3 e6-f6"));
        assert!(!after("c3-d3 f6-e6 d3-e3 e6-d6 c2-d2 f7-e7 d2-e2 e7-d7"));
    }

    #[test]
    fn a_chance_of_a_draw_is_worth_more_than_a_narrow_loss() {
        let [narrow, wide] = [-1.0 - WIN_BONUS, -5.0 - WIN_BONUS];
        assert!(output_worth(0.3 * worth(0.0) + 0.7 * worth(wide)) > narrow);
        assert!((output_worth(worth(wide)) - wide).abs() < 1e-3);
    }
}
