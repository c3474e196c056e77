//! A Hub engine with any weights, to match against the shipped one.

use std::{
    io::{self, BufReader},
    path::PathBuf,
};

use board_hub::Server;
use search::{Engine, Evaluator};

use crate::{
    lab_game::LabGame,
    tuning::{Setting, adjusted},
};

#[derive(Debug, clap::Args)]
pub struct EngineArgs {
    /// The network that plays [default: the hand-written evaluation]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Numbers of the search, in place of the engine's own
    #[arg(long, value_name = "NAME=NUMBER", value_delimiter = ',')]
    set: Vec<Setting>,
    /// Rule options
    #[arg(long, value_name = "LIST", default_value = "")]
    rules: String,
}

pub fn serve<P: LabGame>(args: &EngineArgs) -> anyhow::Result<()> {
    let evaluator = P::evaluator(args.weights.as_deref())?;
    let game = P::new_game(None, &args.rules)?;
    let selectivity = adjusted(evaluator.selectivity(game.position()), &args.set)?;
    let mut engine = Engine::new(evaluator);
    // Left alone, the evaluator chooses anew for each position.
    if !args.set.is_empty() {
        engine.set_selectivity(selectivity);
    }
    let server = Server::new(engine, game);
    Ok(server.serve(BufReader::new(io::stdin()), io::stdout())?)
}
