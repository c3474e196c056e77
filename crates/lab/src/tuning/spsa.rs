//! Tuning by simultaneous perturbation (SPSA): the search's numbers, or the weights of the
//! hand-written Ugolki evaluation.
//!
//! Each round nudges every number up or down at random, plays that version against its opposite,
//! and moves the numbers towards the winner.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use board_core::Ugolki;
use fastrand::Rng;
use search::training::UgolkiWeights;

use super::{
    Setting, adjusted, number_named,
    sparring::{Duellist, Sparring, SparringArgs},
};
use crate::lab_game::LabGame;

/// A hand-written weight is nudged by this share of itself, and by `LEAST_NUDGE` more.
const NUDGE: f64 = 0.25;
const LEAST_NUDGE: f64 = 2.0;
const REPORTS: u32 = 10;

#[derive(Debug, clap::Args)]
pub struct TuneArgs {
    /// The search's numbers to tune, each with the step by which it is nudged
    #[arg(
        value_name = "NAME=STEP",
        value_delimiter = ',',
        required_unless_present = "hand_written"
    )]
    steps: Vec<Setting>,
    /// Tune the hand-written Ugolki evaluation instead
    #[arg(long, conflicts_with_all = ["steps", "from", "weights"])]
    hand_written: bool,
    /// Numbers to start from, in place of the engine's own
    #[arg(long, value_name = "NAME=NUMBER", value_delimiter = ',')]
    from: Vec<Setting>,
    /// The networks that play [default: the engine's own]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Pairs of games
    #[arg(long, default_value_t = 10_000)]
    rounds: u32,
    /// The share of a step that a lead of one game makes lasting, at the start of the run
    #[arg(long, default_value_t = 0.03)]
    rate: f64,
    #[command(flatten)]
    sparring: SparringArgs,
}

struct Parameter {
    name: String,
    value: f64,
    step: f64,
    /// The games by which nudges up have beaten nudges down.
    lead: f64,
}

pub fn tune<P: LabGame>(args: &TuneArgs) -> anyhow::Result<()> {
    if args.hand_written {
        anyhow::ensure!(
            P::NAME == <Ugolki as board_core::Notation>::NAME,
            "only the Ugolki evaluation has weights to tune"
        );
        return tune_hand_written(args);
    }
    let sparring = Sparring::<P>::new(&args.sparring)?;
    let mut first = adjusted(sparring.selectivity(), &args.from)?;
    let mut parameters = Vec::new();
    for Setting { name, value: step } in args.steps.clone() {
        let value = f64::from(*number_named(&mut first, &name)?);
        parameters.push(Parameter { name, value, step: step.into(), lead: 0.0 });
    }
    let evaluator = P::trained(args.weights.as_deref())?;
    spsa(sparring, &mut parameters, args, |settings| {
        let settings: Vec<Setting> = settings.iter().map(Setting::in_range).collect();
        Duellist::new(evaluator.clone(), adjusted(first, &settings)?, args.sparring.nodes)
    })
}

fn tune_hand_written(args: &TuneArgs) -> anyhow::Result<()> {
    let sparring = Sparring::<Ugolki>::new(&args.sparring)?;
    let selectivity = sparring.selectivity();
    let weights = UgolkiWeights::TUNED.0.map(f64::from).into_iter().enumerate();
    let parameters = weights.map(|(index, value)| Parameter {
        name: index.to_string(),
        value,
        step: NUDGE * value.abs() + LEAST_NUDGE,
        lead: 0.0,
    });
    spsa(sparring, &mut parameters.collect::<Vec<_>>(), args, |settings| {
        let weights = UgolkiWeights(std::array::from_fn(|index| settings[index].value));
        Duellist::new(weights.into(), selectivity, args.sparring.nodes)
    })
}

fn spsa<P: LabGame>(
    mut sparring: Sparring<P>,
    parameters: &mut [Parameter],
    args: &TuneArgs,
    duellist: impl Fn(&[Setting]) -> anyhow::Result<Duellist<P>>,
) -> anyhow::Result<()> {
    let mut rng = Rng::with_seed(!args.sparring.seed);
    let mut variance = 0.0;
    for round in 1..=args.rounds {
        let signs: Vec<f64> =
            parameters.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }).collect();
        let nudged = |way: f64| -> Vec<Setting> {
            let setting = |(it, sign): (&Parameter, &f64)| {
                let value = (it.value + way * sign * it.step).round() as i32;
                Setting { name: it.name.clone(), value }
            };
            parameters.iter().zip(&signs).map(setting).collect()
        };
        let mut duellists = [duellist(&nudged(1.0))?, duellist(&nudged(-1.0))?];
        let half_points = sparring.play_pair(&mut duellists)?.map(|it| f64::from(it as u8));
        let lead = half_points[0] + half_points[1] - 2.0;

        variance += lead * lead;
        let rate = args.rate * (1.1 - f64::from(round) / f64::from(args.rounds));
        for (parameter, sign) in parameters.iter_mut().zip(signs) {
            parameter.value += rate * lead * sign * parameter.step;
            parameter.lead += lead * sign;
        }
        if round % args.rounds.div_ceil(REPORTS) == 0 || round == args.rounds {
            report(round, parameters, f64::sqrt(variance))?;
        }
    }
    Ok(())
}

/// The values as `--from` takes them, and each one's lead in standard deviations.
fn report(round: u32, parameters: &[Parameter], deviation: f64) -> io::Result<()> {
    let values: Vec<String> =
        parameters.iter().map(|it| format!("{}={:.0}", it.name, it.value)).collect();
    let lead = |it: &Parameter| format!("{} {:+.1}", it.name, it.lead / deviation.max(1.0));
    let leads: Vec<String> = parameters.iter().map(lead).collect();
    writeln!(io::stdout(), "round {round}: {}\n  leads: {}", values.join(","), leads.join(", "))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Cli {
        #[command(flatten)]
        args: TuneArgs,
    }

    #[test]
    fn a_number_moves_the_way_that_wins_also_below_zero() {
        let Cli { args } = Cli::parse_from(["tune", "nodes=1", "--rounds=8", "--rules=tournament"]);
        let sparring = Sparring::<Ugolki>::new(&args.sparring).unwrap();
        let selectivity = sparring.selectivity();
        let mut nodes = [Parameter { name: "nodes".into(), value: -200.0, step: 200.0, lead: 0.0 }];
        let duellist = |it: &[Setting]| {
            Duellist::new(Default::default(), selectivity, (401 + it[0].value) as u64)
        };
        spsa(sparring, &mut nodes, &args, duellist).unwrap();
        assert!(nodes[0].value > -180.0 && nodes[0].value < 0.0 && nodes[0].lead >= 8.0);
    }
}
