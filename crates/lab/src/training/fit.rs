//! Fitting the networks to samples, with Adam.

use std::{fmt, iter, ops::AddAssign, path::PathBuf};

use anyhow::ensure;
use fastrand::Rng;
use multiversion::multiversion;
use rayon::prelude::*;
use search::training::{Inputs, Shape};

use super::{
    model::{Model, Tile, Trace},
    policy::{self, Choice},
    sample::{self, Sample},
};
use crate::lab_game::{LabGame, read_weights};

const BATCH: usize = 4096;
const MOMENTUM: f32 = 0.9;
const SQUARES_MOMENTUM: f32 = 0.995;
const WEIGHT_DECAY: f32 = 0.02;
const WARM_UP_STEPS: f32 = 100.0;
/// A batch is shared among so many threads, whatever the machine has, so that the sums are the same.
const SHARES: usize = 2;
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
    /// Passes over the samples
    #[arg(long, default_value_t = 4)]
    pub epochs: usize,
    /// The learning rate, which falls to zero over the run
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub losses: Losses,
}

/// The weights of the losses beside the cross-entropy of the value.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Losses {
    /// The weight of a loss on the output itself, since cross-entropy hardly cares how won a won
    /// position is
    #[arg(long = "linear-loss", default_value_t = Losses::USUAL.linear)]
    pub linear: f32,
    /// The weight of the policy's loss
    #[arg(long = "policy-loss", default_value_t = Losses::USUAL.policy)]
    pub policy: f32,
}

impl Losses {
    pub const USUAL: Losses = Losses { linear: 0.02, policy: 0.015 };
}

/// A sample as the network meets it.
struct Example {
    inputs: Inputs,
    /// What the evaluation adds to the network's output.
    known: f32,
    target: f32,
    /// The legal moves, the best first, if the sample has one.
    moves: Vec<Choice>,
}

impl Example {
    #[inline(always)]
    fn of<P: LabGame>(Sample { position, target, best }: Sample<P>) -> Example {
        let known = position.known_score() as f32 / P::SCORE_PER_LOGIT as f32;
        let mut moves = Vec::new();
        if let Some(best) = best {
            let others = position.legal_moves();
            let all = iter::once(best).chain(others.iter().copied().filter(|&mv| mv != best));
            moves.reserve(others.len());
            moves.extend(all.map(|mv| position.choice(mv).map(|square| square as u8)));
        }
        Example { inputs: position.inputs(), known, target, moves }
    }
}

/// The errors over some samples.
#[derive(Default)]
struct Errors {
    samples: usize,
    /// Squared, in the expected result.
    value: f64,
    /// Cross-entropy.
    policy: f64,
}

impl AddAssign for Errors {
    fn add_assign(&mut self, other: Errors) {
        self.samples += other.samples;
        self.value += other.value;
        self.policy += other.policy;
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, policy] = [self.value, self.policy].map(|sum| sum / self.samples as f64);
        write!(f, "value {value:.6}, policy {policy:.4}")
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
    let work = models.par_iter_mut().zip(samples).enumerate();
    work.filter(|(_, (_, samples))| samples.len() >= HELD_OUT)
        .for_each(|(number, (model, samples))| fit(model, samples, args, number));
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
    let test =
        |model: &Model| add_gradient(model, &held_out, args.losses, &mut Model::zeroed(P::SHAPE));
    eprintln!("network {number}: {} samples; held out, {}", samples.len(), test(model));

    let mut rng = Rng::with_seed(args.seed);
    let mut adam = Adam::new(P::SHAPE);
    let mut gradients = [(); SHARES].map(|()| Model::zeroed(P::SHAPE));
    let steps = (args.epochs * samples.len().div_ceil(BATCH)) as f32;
    let mut step = 0.0;
    for epoch in 1..=args.epochs {
        rng.shuffle(&mut samples);
        let mut errors = Errors::default();
        for batch in samples.chunks_mut(BATCH) {
            for sample in batch.iter_mut().filter(|_| rng.bool()) {
                sample.position = sample.position.mirrored();
                sample.best = sample.best.map(P::mirrored_move);
            }
            let shares = batch.par_chunks(BATCH / SHARES).zip(&mut gradients);
            let found =
                shares.map(|(share, gradient)| add_gradient(model, share, args.losses, gradient));
            found.collect::<Vec<_>>().into_iter().for_each(|found| errors += found);
            step += 1.0;
            let rate = args.rate * (step / WARM_UP_STEPS).min(1.0) * (1.0 - step / steps);
            descend(model, &mut adam, &mut gradients, rate);
        }
        eprintln!("network {number}, epoch {epoch}: {errors}; held out, {}", test(model));
    }
}

struct Adam {
    mean: Model,
    mean_square: Model,
}

impl Adam {
    fn new(shape: Shape) -> Adam {
        Adam { mean: Model::zeroed(shape), mean_square: Model::zeroed(shape) }
    }
}

/// Takes one step along the sum of the `gradients`, and clears them.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn descend(model: &mut Model, adam: &mut Adam, [first, second]: &mut [Model; SHARES], rate: f32) {
    let moments = adam.mean.parts().zip(adam.mean_square.parts());
    let parts = model.parts().zip(first.parts().zip(second.parts())).zip(moments);
    for (((weights, limit), ((firsts, _), (seconds, _))), ((means, _), (squares, _))) in parts {
        let (slopes, moments) = (firsts.iter_mut().zip(seconds), means.iter_mut().zip(squares));
        for ((weight, (first, second)), (mean, square)) in
            weights.iter_mut().zip(slopes).zip(moments)
        {
            let slope = std::mem::take(first) + std::mem::take(second);
            // The tiny terms keep the averages of unused weights clear of slow subnormal numbers.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + 1e-15;
            *square = SQUARES_MOMENTUM * *square + (1.0 - SQUARES_MOMENTUM) * slope * slope + 1e-15;
            let change = rate * (*mean / (square.sqrt() + 1e-2) + WEIGHT_DECAY * *weight);
            *weight = (*weight - change).max(-limit).min(limit);
        }
    }
}

#[inline(always)]
fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Goes a head at a time, so that the head stays in the cache.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn add_gradient<P: LabGame>(
    model: &Model,
    samples: &[Sample<P>],
    losses: Losses,
    gradient: &mut Model,
) -> Errors {
    let mut by_head: Vec<Vec<Example>> = (0..P::SHAPE.heads).map(|_| Vec::new()).collect();
    for &sample in samples {
        let example = Example::of(sample);
        by_head[example.inputs.head].push(example);
    }
    let mut errors = Errors { samples: samples.len(), ..Errors::default() };
    let (mut trace, mut logits) = (Trace::new(P::SHAPE), Vec::new());
    for (head, examples) in by_head.iter().enumerate() {
        let columns = model.columns(head);
        for Example { inputs, known, target, moves } in examples {
            let output = model.forward(inputs, &mut trace) + known;
            let error = sigmoid(output) - sigmoid(*target);
            let slope = error + losses.linear * (output - target).clamp(-1.0, 1.0);
            errors.value += f64::from(error * error);

            let mut by_product = [Tile::ZERO; _];
            if !moves.is_empty() {
                let number = P::SHAPE.policy_of(head);
                let (policy, gradient) = (&model.policies[number], &mut gradient.policies[number]);
                policy.logits(trace.products(), moves, &mut logits);
                errors.policy += f64::from(policy::into_slopes(&mut logits, losses.policy));
                policy.backward(trace.products(), (moves, &logits), gradient, &mut by_product);
            }
            model.backward((head, &columns), &trace, (slope, &by_product), gradient);
        }
    }
    errors
}
