//! `board race`.

use std::{
    io::{self, Write},
    time::Instant,
};

use anyhow::anyhow;
use board_core::{
    Ugolki,
    ugolki::{Move, Rules, Setup},
};
use board_endgame::{RaceError, RaceProgress, Racer};
use indicatif::{HumanCount, ProgressBar, ProgressFinish};
use serde_json::json;

use crate::{
    args::PositionArgs,
    output::{self, Status},
};

/// The nodes between two updates of the progress line.
const NODES_PER_UPDATE: u64 = 100_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Give up on a race that needs more memory than this
    #[arg(long, value_name = "MIB", default_value_t = 3072)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    memory: u64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (setup, rules) = setup(&args.position)?;
    let side = setup.side_to_move();
    let started = Instant::now();
    let race = Racer::new(rules)
        .with_memory_mib(args.memory as usize)
        .shortest(side, setup.men(side), progress_line())
        .map_err(refusal)?;

    if args.json {
        let seconds = started.elapsed().as_secs_f64();
        output::json_line(&json!({ "side": side, "moves": race, "seconds": seconds }))?;
        return Ok(Status::Success);
    }
    let mut out = io::stdout().lock();
    match race.len() {
        0 => writeln!(out, "{side} has filled the goal")?,
        1 => writeln!(out, "{side} fills the goal in 1 move: {}", spelled(&race))?,
        length => writeln!(out, "{side} fills the goal in {length} moves: {}", spelled(&race))?,
    }
    if !race.is_empty() && !setup.men(!side).is_empty() {
        writeln!(out, "{}'s men are left out: in a game they may be in the way.", !side)?;
    }
    Ok(Status::Success)
}

/// A FEN by itself may have one army. Moves are played in a game, which needs both.
fn setup(args: &PositionArgs) -> anyhow::Result<(Setup, Rules)> {
    match (&args.fen, args.moves.as_deref().unwrap_or_default().trim()) {
        (Some(fen), "") => Ok((fen.parse()?, args.rules.as_deref().unwrap_or_default().parse()?)),
        _ => {
            let position = *args.game::<Ugolki>()?.position();
            Ok((position.into(), position.rules()))
        }
    }
}

fn progress_line() -> impl FnMut(RaceProgress) {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let mut next_update = NODES_PER_UPDATE;
    move |RaceProgress { at_least, nodes, memory, .. }| {
        if nodes >= next_update {
            next_update += NODES_PER_UPDATE;
            let nodes = HumanCount(nodes);
            spinner.set_message(format!("at least {at_least} moves; {nodes} nodes, {memory}"));
            spinner.tick();
        }
    }
}

fn refusal(error: RaceError) -> anyhow::Error {
    match &error {
        RaceError::MemoryLimit { best: Some(race), .. } => {
            let (length, moves) = (race.len(), spelled(race));
            anyhow!(
                "{error}; --memory allows more, up to what is free. The best one found has {length}: {moves}"
            )
        }
        RaceError::MemoryLimit { .. } => {
            anyhow!("{error}; --memory allows more, up to what is free")
        }
        _ => error.into(),
    }
}

fn spelled(race: &[Move]) -> String {
    race.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
