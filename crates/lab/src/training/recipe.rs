//! The steps from nothing to the shipped weights.

use std::path::PathBuf;

use board_core::Notation;
use board_endgame::Builder;
use rayon::prelude::*;

use super::{
    SelfPlayArgs, TrainArgs,
    self_play::{LAMBDA, run_job},
    train,
};
use crate::lab_game::LabGame;

const GAMES_PER_JOB: u32 = 1000;
const ENDGAME_PIECES: usize = 7;
const ENDGAME_PIECES_PER_SIDE: usize = 4;
/// The learning rate of a network's first generations, and of those after them.
const EARLY_RATE: f32 = 0.004;
const LATE_RATE: f32 = 0.002;
const EARLY_GENERATIONS: usize = 3;

/// Self-play by the networks before, and then training on the latest games. A network's first
/// generation is played by the hand-written evaluation, and goes on from the game's first network.
#[derive(Clone, Copy)]
struct Generation {
    /// The network whose boards are played on.
    network: usize,
    jobs: u64,
    nodes: u64,
    /// The number of that network's generations, this one included, whose games are trained on.
    window: usize,
    epochs: usize,
    has_endgames: bool,
}

const fn generation(jobs: u64, nodes: u64, window: usize, epochs: usize) -> Generation {
    Generation { network: 0, jobs, nodes, window, epochs, has_endgames: false }
}

impl Generation {
    const fn with_endgames(self) -> Generation {
        Generation { has_endgames: true, ..self }
    }

    const fn of_network(self, network: usize) -> Generation {
        Generation { network, ..self }
    }
}

const CHECKERS: &[Generation] = &[
    generation(30, 300, 1, 6),
    generation(30, 400, 2, 4),
    generation(40, 500, 2, 4),
    generation(30, 600, 3, 3),
    generation(50, 600, 1, 6).with_endgames(),
    generation(60, 800, 2, 5).with_endgames(),
    generation(50, 1000, 5, 10).with_endgames(),
    generation(70, 1000, 5, 12).with_endgames(),
    generation(90, 1000, 1, 3).with_endgames(),
    generation(47, 1000, 2, 4).with_endgames(),
];

const UGOLKI: &[Generation] = &[
    generation(10, 200, 1, 8),
    generation(10, 200, 1, 6),
    generation(12, 250, 2, 4),
    generation(15, 300, 2, 4),
    generation(20, 300, 2, 4),
    generation(25, 400, 3, 4),
    generation(30, 600, 3, 4),
    generation(30, 800, 3, 6),
    generation(20, 250, 1, 6).of_network(1),
    generation(20, 250, 1, 6).of_network(2),
    generation(25, 250, 2, 4).of_network(1),
    generation(25, 250, 2, 4).of_network(2),
    generation(40, 400, 2, 4).of_network(1),
    generation(50, 400, 2, 4).of_network(2),
    generation(60, 400, 1, 3),
    generation(80, 500, 2, 4),
    generation(62, 700, 2, 5),
    generation(150, 400, 1, 4).of_network(2),
    generation(200, 500, 2, 4).of_network(2),
    generation(200, 600, 2, 4).of_network(2),
];

#[derive(Debug, clap::Args)]
pub struct RebuildArgs {
    /// Where the samples, the endgame databases and each generation's weights are kept
    #[arg(long, default_value = "work")]
    dir: PathBuf,
}

pub fn rebuild<P: LabGame>(args: &RebuildArgs) -> anyhow::Result<()> {
    let recipe = if P::NAME == board_core::Checkers::NAME { CHECKERS } else { UGOLKI };
    let dir = args.dir.join(P::NAME);
    let endgames = args.dir.join("endgames");
    let mut weights: Option<PathBuf> = None;
    // For each network, each generation's files of samples.
    let mut files: Vec<Vec<Vec<PathBuf>>> = vec![Vec::new(); P::SHAPE.networks];
    for (step, number) in recipe.iter().zip(1..) {
        let files = &mut files[step.network];
        let is_first = files.is_empty();
        let seeds = (0..step.jobs).map(|job| number * 1000 + job);
        let jobs = seeds.map(|seed| SelfPlayArgs {
            out: dir.join(format!("{seed}.samples")),
            seed,
            games: GAMES_PER_JOB,
            nodes: step.nodes,
            lambda: LAMBDA,
            network: step.network,
            weights: weights.clone().filter(|_| !is_first),
            endgames: None,
        });
        let jobs: Vec<SelfPlayArgs> = jobs.collect();
        files.push(jobs.iter().map(|job| job.out.clone()).collect());

        let out = dir.join(format!("{number}.weights"));
        if !out.exists() {
            eprintln!("generation {number} of {}: {} jobs of self-play", recipe.len(), jobs.len());
            let mut oracle = None;
            if step.has_endgames {
                let builder = Builder::new(ENDGAME_PIECES).with_per_side(ENDGAME_PIECES_PER_SIDE);
                builder.plan(&endgames)?.run(|_| {})?;
                oracle = Some(P::endgames(&endgames)?);
            }
            let undone = jobs.par_iter().with_max_len(1).filter(|job| !job.out.exists());
            undone.try_for_each(|job| run_job::<P>(job, oracle.clone()))?;
            train::<P>(&TrainArgs {
                out: out.clone(),
                samples: files[files.len().saturating_sub(step.window)..].concat(),
                inherit: is_first && weights.is_some(),
                weights,
                epochs: step.epochs,
                rate: if files.len() <= EARLY_GENERATIONS { EARLY_RATE } else { LATE_RATE },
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
