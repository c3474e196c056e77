//! Fitting the networks to samples.

use std::{
    fmt, iter,
    ops::{AddAssign, Range},
    path::PathBuf,
};

use anyhow::ensure;
use fastrand::Rng;
use ndarray::{Array1, Array2};
use rayon::prelude::*;
use search::training::Inputs;

use super::{
    model::Model,
    policy::{self, Choice},
    sample::{self, Sample},
    soap::Soap,
};
use crate::lab_game::{LabGame, read_weights};

/// A batch is small enough for so many steps in a run, within these bounds.
const STEPS: usize = 400;
const BATCHES: [usize; 2] = [1024, 8192];
const WARM_UP_STEPS: f32 = 40.0;
/// So many samples go through the network at once.
const BLOCK: usize = 256;
/// The policy costs as much to train as the value, and is worth less, so it sees one sample in so many.
const SAMPLES_PER_POLICY: usize = 2;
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
    #[arg(long, default_value_t = 0.005)]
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
    pub const USUAL: Losses = Losses { linear: 0.012, policy: 0.015 };
}

/// A sample as the network meets it.
struct Example {
    inputs: Inputs,
    /// What the evaluation adds to the network's output.
    known: f32,
    target: f32,
    /// Where its legal moves are listed, the best first, if the sample has one.
    moves: Range<usize>,
}

impl Example {
    fn of<P: LabGame>(
        Sample { position, target, best }: Sample<P>,
        moves: &mut Vec<Choice>,
    ) -> Example {
        let known = position.known_score() as f32 / P::SCORE_PER_LOGIT as f32;
        let first = moves.len();
        if let Some(best) = best {
            let choice = |mv: P::Move| position.choice(mv).map(|square| square as u8);
            moves.push(choice(best));
            moves.extend(
                position.legal_moves().iter().copied().filter(|&mv| mv != best).map(choice),
            );
        }
        Example { inputs: position.inputs(), known, target, moves: first..moves.len() }
    }
}

/// The errors over some samples.
#[derive(Default)]
struct Errors {
    samples: usize,
    /// The samples from which the policy learns.
    choices: usize,
    /// Squared, in the expected result.
    value: f64,
    /// Cross-entropy.
    policy: f64,
}

impl AddAssign for Errors {
    fn add_assign(&mut self, other: Errors) {
        self.samples += other.samples;
        self.choices += other.choices;
        self.value += other.value;
        self.policy += other.policy;
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / self.samples as f64;
        let policy = self.policy / self.choices.max(1) as f64;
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
    super::save(&args.out, &P::SHAPE.write(models.into_iter().flat_map(Model::into_integers)))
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
    let mut optimisers: Vec<Soap> =
        model.matrices().map(|(weights, _)| Soap::new(weights)).collect();
    let mut gradients = [(); SHARES].map(|()| Model::zeroed(P::SHAPE));
    let size = (args.epochs * samples.len() / STEPS).clamp(BATCHES[0], BATCHES[1]);
    let steps = (args.epochs * samples.len().div_ceil(size)) as f32;
    let mut step = 0.0;
    for epoch in 1..=args.epochs {
        rng.shuffle(&mut samples);
        let mut errors = Errors::default();
        for batch in samples.chunks_mut(size) {
            for sample in batch.iter_mut().filter(|_| rng.bool()) {
                sample.position = sample.position.mirrored();
                sample.best = sample.best.map(P::mirrored_move);
            }
            let shares = batch.par_chunks(size.div_ceil(SHARES)).zip(&mut gradients);
            let found =
                shares.map(|(share, gradient)| add_gradient(model, share, args.losses, gradient));
            found.collect::<Vec<_>>().into_iter().for_each(|found| errors += found);
            step += 1.0;
            let rate = args.rate * (step / WARM_UP_STEPS).min(1.0) * (1.0 - step / steps);
            descend(model, &mut optimisers, &mut gradients, rate);
        }
        eprintln!("network {number}, epoch {epoch}: {errors}; held out, {}", test(model));
    }
}

/// Takes one step along the sum of the `gradients`, and clears them.
fn descend(
    model: &mut Model,
    optimisers: &mut [Soap],
    [first, second]: &mut [Model; SHARES],
    rate: f32,
) {
    let gradients = iter::zip(first.matrices(), second.matrices());
    let work = model.matrices().zip(optimisers).zip(gradients).par_bridge();
    work.for_each(|(((weights, limit), optimiser), ((gradient, _), (rest, _)))| {
        *gradient += &*rest;
        optimiser.descend(weights, gradient, rate);
        weights.mapv_inplace(|weight| weight.clamp(-limit, limit));
        gradient.fill(0.0);
        rest.fill(0.0);
    });
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn add_gradient<P: LabGame>(
    model: &Model,
    samples: &[Sample<P>],
    losses: Losses,
    gradient: &mut Model,
) -> Errors {
    let mut moves = Vec::new();
    let mut alike: Vec<[Vec<Example>; 2]> =
        (0..P::SHAPE.heads).map(|_| Default::default()).collect();
    let mut errors = Errors { samples: samples.len(), ..Errors::default() };
    for (index, &sample) in samples.iter().enumerate() {
        let best = sample.best.filter(|_| index % SAMPLES_PER_POLICY == 0);
        let example = Example::of(Sample { best, ..sample }, &mut moves);
        errors.choices += usize::from(best.is_some());
        alike[example.inputs.head][usize::from(best.is_some())].push(example);
    }
    for block in alike.iter().flatten().flat_map(|examples| examples.chunks(BLOCK)) {
        let head = block[0].inputs.head;
        let trace = model.forward(head, block.iter().map(|example| example.inputs));
        let slope = |(Example { known, target, .. }, output): (&Example, &f32)| {
            let error = sigmoid(output + known) - sigmoid(*target);
            errors.value += f64::from(error * error);
            error + losses.linear * (output + known - target).clamp(-1.0, 1.0)
        };
        let slopes: Array1<f32> = block.iter().zip(&trace.outputs).map(slope).collect();

        let number = P::SHAPE.policy_of(head);
        let by_product = match model.policies.get(number).filter(|_| !block[0].moves.is_empty()) {
            Some(policy) => policy.learn(
                trace.products(),
                block.iter().map(|example| &moves[example.moves.clone()]),
                |logits| errors.policy += f64::from(policy::into_slopes(logits, losses.policy)),
                &mut gradient.policies[number],
            ),
            None => Array2::zeros(trace.products().dim()),
        };
        model.backward(&trace, &slopes, by_product, gradient);
    }
    errors
}
