//! `board playouts`.

use std::{
    io::{self, Write},
    time::Instant,
};

use board_batch::{Batch, Batchable, RandomGame};
use board_core::{Key, Notation, Side, for_game};
use serde_json::json;

use super::perft::MachineArgs;
use crate::{
    args::{GameName, PositionArgs},
    output::{self, Status},
};

/// The games in memory at a time.
const ROUND: u64 = 1 << 17;

#[derive(Debug, clap::Args)]
pub struct Args {
    game: GameName,

    #[command(flatten)]
    position: PositionArgs,

    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    games: u64,

    /// A game this long is left unfinished. None is drawn by repetition or the 40-move rule
    #[arg(long, value_name = "N", default_value_t = 200)]
    max_plies: u32,

    /// Gives the same games on every back end and on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    machine: MachineArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Totals {
    white: u64,
    black: u64,
    draws: u64,
    unfinished: u64,
    plies: u64,
}

impl Totals {
    fn add(&mut self, game: &RandomGame<impl Batchable>) {
        self.plies += u64::from(game.plies());
        *match game.outcome().map(|outcome| outcome.winner()) {
            Some(Some(Side::White)) => &mut self.white,
            Some(Some(Side::Black)) => &mut self.black,
            Some(None) => &mut self.draws,
            None => &mut self.unfinished,
        } += 1;
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let batch =
        Batch::new().with_backend(args.machine.backend)?.with_threads(args.machine.threads())?;
    let start = Instant::now();
    let Totals { white, black, draws, unfinished, plies } =
        for_game!(args.game.into(), P => play::<P>(args, &batch))?;
    let (games, seconds, backend) = (args.games, start.elapsed().as_secs_f64(), batch.backend());
    if args.json {
        output::json_line(&json!({
            "games": games,
            "white": white,
            "black": black,
            "draws": draws,
            "unfinished": unfinished,
            "plies": plies,
            "seconds": seconds,
            "backend": backend.to_string(),
        }))?;
    } else {
        let mut out = io::stdout().lock();
        writeln!(
            out,
            "White won {white}, Black won {black}, {draws} drawn, {unfinished} unfinished"
        )?;
        writeln!(out, "games: {games}; plies: {plies} ({seconds:.3} s, {backend})")?;
    }
    Ok(Status::Success)
}

fn play<P: Notation + Batchable>(args: &Args, batch: &Batch) -> anyhow::Result<Totals> {
    let starts = vec![*args.position.game::<P>()?.position(); args.games.min(ROUND) as usize];
    let (mut games, mut totals) = (Vec::new(), Totals::default());
    let bar = output::progress_bar(args.games).with_finish(indicatif::ProgressFinish::AndClear);
    for round in 0..args.games.div_ceil(ROUND) {
        let count = (args.games - round * ROUND).min(ROUND);
        let seed = Key::of([args.seed, round]).get();
        batch.playouts(&starts[..count as usize], seed, args.max_plies, &mut games);
        games.iter().for_each(|game| totals.add(game));
        bar.inc(count);
    }
    Ok(totals)
}
