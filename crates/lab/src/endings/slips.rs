//! How often the engine, with no databases, throws the result of an ending away.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use board_core::{Checkers, Game, Oracle, Verdict};
use fastrand::Rng;
use rayon::prelude::*;
use search::{CheckersEvaluator, Engine, Limits};

use super::{Problem, find, is_kept_apart, open_covering};
use crate::lab_game::LabGame;

const TABLE_MIB: usize = 1;

#[derive(Debug, clap::Args)]
pub struct SlipsArgs {
    /// The databases that judge the moves. The engine does not have them
    #[arg(long, value_name = "DIR")]
    endgames: PathBuf,
    /// The pieces on the board, split as evenly as they go
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "6,7,8",
        value_parser = clap::value_parser!(u8).range(3..=8))]
    pieces: Vec<u8>,
    /// Positions for each number of pieces
    #[arg(long, value_name = "N", default_value_t = 10_000,
        value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// Nodes for each position
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// [default: the engine's own]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &SlipsArgs) -> anyhow::Result<()> {
    let evaluator = Checkers::trained(args.weights.as_deref())?;
    let databases = open_covering(&args.endgames, args.pieces.iter().copied().fold(0, u8::max))?;
    for &pieces in &args.pieces {
        let mut rng = Rng::with_seed(args.seed);
        let problems = (0..args.positions).map(|_| problem(&databases, pieces.into(), &mut rng));
        let problems = problems.collect::<anyhow::Result<Vec<Problem>>>()?;
        let lost = problems.par_iter().map(|it| thrown_away(it, evaluator.clone(), args.nodes));
        let lost: Vec<Option<Verdict>> = lost.collect::<anyhow::Result<_>>()?;

        let count = |verdict| lost.iter().filter(|&&it| it == Some(verdict)).count();
        let [wins, draws] = [Verdict::Win, Verdict::Draw].map(count);
        let share = (wins + draws) as f64 / f64::from(args.positions);
        let range = 1.96 * (share * (1.0 - share) / f64::from(args.positions)).sqrt();
        writeln!(
            io::stdout(),
            "{pieces} pieces: {:.2}% (±{:.2}) of {} positions, {wins} wins and {draws} draws",
            100.0 * share,
            100.0 * range,
            args.positions,
        )?;
    }
    Ok(())
}

fn problem(oracle: &dyn Oracle<Checkers>, pieces: usize, rng: &mut Rng) -> anyhow::Result<Problem> {
    find(pieces, rng, |position| is_kept_apart(&position).then(|| Problem::of(oracle, position))?)
}

/// The result that the engine's move gives up, if any.
fn thrown_away(
    problem: &Problem,
    evaluator: CheckersEvaluator,
    nodes: u64,
) -> anyhow::Result<Option<Verdict>> {
    let mut engine = Engine::with_table_mib(evaluator, TABLE_MIB)?;
    let best = engine.search(&Game::new(problem.position), &Limits::nodes(nodes)).best();
    Ok(best.is_none_or(|best| !problem.solutions.contains(&best)).then_some(problem.verdict))
}
