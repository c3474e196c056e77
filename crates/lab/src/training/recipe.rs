//! The steps from nothing to the shipped weights.

use std::{iter::repeat_n, path::PathBuf};

use board_core::{Checkers, Ugolki};
use board_endgame::Builder;
use rayon::prelude::*;

use super::{
    SelfPlayArgs, TrainArgs,
    fit::Losses,
    self_play::{LAMBDA, SelfPlay, run_job},
    train,
};

const GAMES_PER_JOB: u32 = 1000;
const DRILLS_PER_JOB: u32 = 1200;
const ENDGAME_PIECES: usize = 8;
const ENDGAME_PIECES_PER_SIDE: usize = 4;

/// Self-play by the networks before, and then training on the latest games. The first generation is
/// played by the hand-written evaluation.
#[derive(Clone, Copy)]
pub struct Generation {
    jobs: u64,
    nodes: u64,
    /// The number of generations, this one included, whose games are trained on.
    window: usize,
    epochs: usize,
    rate: f32,
    losses: Losses,
    lambda: f32,
    /// Random endings for each job, which need the databases.
    drills: u32,
    has_standoffs: bool,
    /// So many generations in a row are alike.
    times: usize,
}

const fn generation(jobs: u64, nodes: u64, window: usize, epochs: usize, rate: f32) -> Generation {
    Generation {
        jobs,
        nodes,
        window,
        epochs,
        rate,
        losses: Losses::USUAL,
        lambda: LAMBDA,
        drills: 0,
        has_standoffs: false,
        times: 1,
    }
}

impl Generation {
    /// Learns endings from the databases, and how near each win is.
    const fn drilled(self) -> Generation {
        Generation {
            drills: DRILLS_PER_JOB,
            losses: Losses { linear: 0.03, ..self.losses },
            ..self
        }
    }

    const fn with_standoffs(self) -> Generation {
        Generation { has_standoffs: true, ..self }
    }

    const fn with_lambda(self, lambda: f32) -> Generation {
        Generation { lambda, ..self }
    }

    /// Learns the policy and lopsided positions first, which the games themselves depend on.
    const fn broadly(self) -> Generation {
        Generation { losses: Losses { linear: 0.05, policy: 0.04 }, ..self }
    }

    const fn times(self, times: usize) -> Generation {
        Generation { times, ..self }
    }
}

pub trait Recipe: SelfPlay {
    const GENERATIONS: &[Generation];
}

impl Recipe for Checkers {
    const GENERATIONS: &[Generation] = &[
        generation(8, 100, 1, 4, 0.016).with_lambda(0.9).drilled(),
        generation(12, 100, 2, 2, 0.012).with_lambda(0.9).drilled().times(4),
        generation(32, 150, 3, 1, 0.01).drilled().times(3),
        generation(64, 250, 4, 1, 0.008).drilled().times(3),
        generation(100, 400, 5, 1, 0.008).drilled().times(4),
        generation(100, 400, 6, 3, 0.01).drilled(),
        generation(150, 700, 6, 1, 0.007).drilled().times(6),
        generation(150, 1000, 7, 1, 0.006).drilled().times(3),
        generation(150, 1000, 10, 5, 0.008).drilled(),
    ];
}

impl Recipe for Ugolki {
    const GENERATIONS: &[Generation] = &[
        generation(4, 60, 1, 4, 0.01).with_lambda(0.93).broadly(),
        generation(4, 60, 2, 2, 0.008).with_lambda(0.93).broadly().times(5),
        generation(8, 100, 2, 2, 0.008).with_lambda(0.9).broadly().times(8),
        generation(16, 150, 3, 1, 0.007).with_lambda(0.88).broadly().times(10),
        generation(24, 300, 5, 1, 0.006).times(8),
        generation(32, 700, 7, 1, 0.005).times(5),
        generation(32, 700, 4, 1, 0.004).with_standoffs().times(9),
        generation(32, 700, 9, 6, 0.005).with_standoffs(),
    ];
}

#[derive(Debug, clap::Args)]
pub struct RebuildArgs {
    /// Where the samples, the endgame databases and each generation's weights are kept
    #[arg(long, default_value = "work")]
    dir: PathBuf,
}

pub fn rebuild<P: Recipe>(args: &RebuildArgs) -> anyhow::Result<()> {
    let recipe: Vec<_> =
        P::GENERATIONS.iter().flat_map(|step| repeat_n(step, step.times)).collect();
    let dir = args.dir.join(P::NAME);
    let endgames = args.dir.join("endgames");
    let mut oracle = None;
    let mut weights: Option<PathBuf> = None;
    // Each generation's files of samples.
    let mut files: Vec<Vec<PathBuf>> = Vec::new();
    for (step, number) in recipe.iter().zip(1..) {
        let seeds = (0..step.jobs).map(|job| number * 1000 + job);
        let jobs = seeds.map(|seed| SelfPlayArgs {
            out: dir.join(format!("{seed}.samples")),
            seed,
            games: GAMES_PER_JOB,
            nodes: step.nodes,
            lambda: step.lambda,
            standoffs: step.has_standoffs,
            weights: weights.clone(),
            endgames: None,
            drills: step.drills,
        });
        let jobs: Vec<SelfPlayArgs> = jobs.collect();
        files.push(jobs.iter().map(|job| job.out.clone()).collect());

        let out = dir.join(format!("{number}.weights"));
        if !out.exists() {
            eprintln!("generation {number} of {}: {} jobs of self-play", recipe.len(), jobs.len());
            if step.drills > 0 && oracle.is_none() {
                let builder = Builder::new(ENDGAME_PIECES).with_per_side(ENDGAME_PIECES_PER_SIDE);
                builder.plan(&endgames)?.run(|_| {})?;
                oracle = Some(P::endgames(&endgames)?);
            }
            let undone = jobs.par_iter().with_max_len(1).filter(|job| !job.out.exists());
            undone.try_for_each(|job| run_job::<P>(job, oracle.as_deref()))?;
            train::<P>(&TrainArgs {
                out: out.clone(),
                samples: files[files.len().saturating_sub(step.window)..].concat(),
                weights,
                epochs: step.epochs,
                rate: step.rate,
                losses: step.losses,
                seed: number,
            })?;
        }
        weights = Some(out);
    }
    if let Some(weights) = weights {
        println!("{}", weights.display());
    }
    Ok(())
}
