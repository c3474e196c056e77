//! Two versions of the weights or of the search's numbers, against each other.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use board_arena::Pairs;

use super::{
    Setting, adjusted,
    sparring::{Duellist, Sparring, SparringArgs},
};
use crate::lab_game::LabGame;

#[derive(Debug, clap::Args)]
pub struct DuelArgs {
    /// Numbers of the search for the version whose result is reported
    #[arg(long, value_name = "NAME=NUMBER", value_delimiter = ',')]
    first: Vec<Setting>,
    /// Those for its opponent
    #[arg(long, value_name = "NAME=NUMBER", value_delimiter = ',')]
    second: Vec<Setting>,
    /// [default: the engine's own]
    #[arg(long, value_name = "FILE")]
    first_weights: Option<PathBuf>,
    /// [default: the engine's own]
    #[arg(long, value_name = "FILE")]
    second_weights: Option<PathBuf>,
    /// Openings to play, each with both colours
    #[arg(long, value_name = "N", default_value_t = 200)]
    pairs: u32,
    #[command(flatten)]
    sparring: SparringArgs,
}

pub fn duel<P: LabGame>(args: &DuelArgs) -> anyhow::Result<()> {
    let mut sparring = Sparring::<P>::new(&args.sparring)?;
    let duellist = |settings: &[Setting], weights: Option<&Path>| {
        Duellist::new(
            P::trained(weights)?,
            adjusted(sparring.selectivity(), settings)?,
            args.sparring.nodes,
        )
    };
    let mut duellists = [
        duellist(&args.first, args.first_weights.as_deref())?,
        duellist(&args.second, args.second_weights.as_deref())?,
    ];
    let mut pairs = Pairs::default();
    for _ in 0..args.pairs {
        pairs.add(sparring.play_pair(&mut duellists)?);
    }
    Ok(writeln!(io::stdout(), "{} pairs: {pairs}", pairs.count())?)
}
