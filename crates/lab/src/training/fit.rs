//! Fitting the networks to samples, with Adam.

use std::path::PathBuf;

use anyhow::ensure;
use fastrand::Rng;
use multiversion::multiversion;
use rayon::prelude::*;
use search::training::{Inputs, Shape};

use super::{
    model::Model,
    sample::{self, Sample},
};
use crate::lab_game::{LabGame, read_weights};

const BATCH: usize = 4096;
const MOMENTUM: f32 = 0.9;
const SQUARES_MOMENTUM: f32 = 0.995;
const WEIGHT_DECAY: f32 = 0.02;
const WARM_UP_STEPS: f32 = 100.0;
/// Cross-entropy hardly cares how won a won position is. This much of a loss on the log-odds
/// themselves keeps the way to the win in view.
const LOGIT_LOSS: f32 = 0.02;
/// One sample in so many, in whole games from the end of the data, is held out to test on.
const HELD_OUT: usize = 100;

#[derive(Debug, clap::Args)]
pub struct TrainArgs {
    /// The file of weights to write
    pub out: PathBuf,
    /// Files of samples. A network that has next to none among them stays as it is
    #[arg(required = true)]
    pub samples: Vec<PathBuf>,
    /// Weights to go on from [default: random ones]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Each network that is trained goes on from the game's first network, and not from itself
    #[arg(long, requires = "weights")]
    pub inherit: bool,
    /// Passes over the samples
    #[arg(long, default_value_t = 4)]
    pub epochs: usize,
    /// The learning rate, which falls to zero over the run
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

/// A sample as the network meets it.
struct Example {
    inputs: Inputs,
    /// The log-odds that the evaluation adds to the network's.
    known: f32,
    target: f32,
}

impl Example {
    fn of<P: LabGame>(position: P, target: f32) -> Example {
        let known = position.known_score() as f32 / P::SCORE_PER_LOGIT as f32;
        Example { inputs: position.inputs(), known, target }
    }
}

pub fn train<P: LabGame>(args: &TrainArgs) -> anyhow::Result<()> {
    let mut samples: Vec<Vec<Sample<P>>> = vec![Vec::new(); P::SHAPE.networks];
    for path in &args.samples {
        for sample in sample::load::<P>(path)? {
            samples[sample.position.inputs().network].push(sample);
        }
    }
    let most = samples.iter().map(Vec::len).max().unwrap_or(0);
    ensure!(most >= HELD_OUT, "{most} samples are too few to train on");

    let mut models = first_models::<P>(args)?;
    let first = models[0].clone();
    let work = models.par_iter_mut().zip(samples).enumerate();
    work.filter(|(_, (_, samples))| samples.len() >= HELD_OUT).for_each(
        |(number, (model, samples))| {
            if args.inherit {
                model.clone_from(&first);
            }
            fit(model, samples, args, number);
        },
    );
    super::save(&args.out, &P::SHAPE.write(models.iter().flat_map(Model::integers)))
}

fn first_models<P: LabGame>(args: &TrainArgs) -> anyhow::Result<Vec<Model>> {
    let networks = 0..P::SHAPE.networks;
    let Some(path) = &args.weights else {
        let mut rng = Rng::with_seed(args.seed);
        return Ok(networks.map(|_| Model::random(P::SHAPE, &mut rng)).collect());
    };
    read_weights(path, |file| {
        let mut integers = P::SHAPE.read(file)?;
        Ok(networks.map(|_| Model::from_integers(P::SHAPE, &mut integers)).collect())
    })
}

fn fit<P: LabGame>(
    model: &mut Model,
    mut samples: Vec<Sample<P>>,
    args: &TrainArgs,
    number: usize,
) {
    let held_out = samples.split_off(samples.len() - samples.len() / HELD_OUT);
    let held_out: Vec<Example> =
        held_out.iter().map(|it| Example::of(it.position, it.target)).collect();
    eprintln!(
        "network {number}: mean squared error {:.6} held out",
        mean_squared_error(model, &held_out)
    );

    let mut rng = Rng::with_seed(args.seed);
    let mut adam = Adam::new(P::SHAPE);
    let steps = (args.epochs * samples.len().div_ceil(BATCH)) as f32;
    let mut step = 0.0;
    let mut by_head: Vec<Vec<Example>> = (0..P::SHAPE.heads).map(|_| Vec::new()).collect();
    for epoch in 1..=args.epochs {
        rng.shuffle(&mut samples);
        let mut squared_error = 0.0;
        for batch in samples.chunks(BATCH) {
            by_head.iter_mut().for_each(Vec::clear);
            for &Sample { position, target } in batch {
                let example =
                    Example::of(if rng.bool() { position.mirrored() } else { position }, target);
                by_head[example.inputs.head].push(example);
            }
            step += 1.0;
            let rate = args.rate * (step / WARM_UP_STEPS).min(1.0) * (1.0 - step / steps);
            squared_error += f64::from(learn(model, &mut adam, &by_head, rate));
        }
        eprintln!(
            "network {number}, epoch {epoch}: {:.6} on {} samples, {:.6} held out",
            squared_error / samples.len() as f64,
            samples.len(),
            mean_squared_error(model, &held_out),
        );
    }
}

struct Adam {
    gradient: Model,
    mean: Model,
    mean_square: Model,
}

impl Adam {
    fn new(shape: Shape) -> Adam {
        let [gradient, mean, mean_square] = [(); 3].map(|()| Model::zeroed(shape));
        Adam { gradient, mean, mean_square }
    }

    #[inline(always)]
    fn step(&mut self, model: &mut Model, rate: f32) {
        let moments = self.mean.parts().zip(self.mean_square.parts());
        let parts = model.parts().zip(self.gradient.parts()).zip(moments);
        for (((weights, limit), (slopes, _)), ((means, _), (squares, _))) in parts {
            let moments = means.iter_mut().zip(squares);
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
                // The tiny terms keep the averages of unused weights clear of slow subnormal numbers.
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *slope + 1e-15;
                *square =
                    SQUARES_MOMENTUM * *square + (1.0 - SQUARES_MOMENTUM) * *slope * *slope + 1e-15;
                let change = rate * (*mean / (square.sqrt() + 1e-2) + WEIGHT_DECAY * *weight);
                *weight = (*weight - change).max(-limit).min(limit);
                *slope = 0.0;
            }
        }
    }
}

#[inline(always)]
fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn mean_squared_error(model: &Model, examples: &[Example]) -> f32 {
    let mut rows = Vec::new();
    let errors = examples.iter().map(|example| {
        let output = model.forward(&example.inputs, &mut rows).output + example.known;
        f64::from(sigmoid(output) - sigmoid(example.target)).powi(2)
    });
    (errors.sum::<f64>() / examples.len() as f64) as f32
}

/// Takes one step, and returns the batch's summed squared error in the expected result. It goes a
/// head at a time, so that the head stays in the cache.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn learn(model: &mut Model, adam: &mut Adam, by_head: &[Vec<Example>], rate: f32) -> f32 {
    let mut squared_error = 0.0;
    let mut rows = Vec::new();
    for (head, examples) in by_head.iter().enumerate() {
        let columns = model.columns(head);
        for Example { inputs, known, target } in examples {
            let trace = model.forward(inputs, &mut rows);
            let output = trace.output + known;
            let error = sigmoid(output) - sigmoid(*target);
            let slope = error + LOGIT_LOSS * (output - target).clamp(-1.0, 1.0);
            model.backward((head, &columns), (&rows, &trace), slope, &mut adam.gradient);
            squared_error += error * error;
        }
    }
    adam.step(model, rate);
    squared_error
}
