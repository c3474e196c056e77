//! `board endgames`.

mod build;
mod probe;
mod verify;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use board_endgame::{Databases, OnDemand};

use crate::{output::Status, text::printable_path};

/// The steps of a progress bar.
const BAR_STEPS: u64 = 1000;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,

    /// The databases' folder [default: BOARD_ENDGAMES, or board/endgames in your data folder]
    #[arg(long, global = true)]
    dir: Option<PathBuf>,

    /// Print JSON objects, one a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Solve every position with few pieces, or go on with an interrupted build
    Build(build::Args),
    /// Give a position's result, its distance where known, and the best move
    Probe(probe::Args),
    /// Check every file, and every value against its successors' values
    Verify(verify::Args),
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let dir = args.dir.clone().or_else(board_endgame::default_dir);
    let dir = dir.context("there is no home folder to keep databases in; name one with --dir")?;
    match &args.action {
        Action::Build(build) => build::run(build, &dir, args.json),
        Action::Probe(probe) => probe::run(probe, &dir, args.json),
        Action::Verify(verify) => verify::run(verify, &dir, args.json),
    }
}

/// Opens the databases for exactly so many `pieces`, or with `None`, all that there are.
fn open(dir: &Path, pieces: Option<usize>) -> anyhow::Result<Databases> {
    let folder = printable_path(dir);
    let least = pieces.unwrap_or_default().max(2);
    let none = || format!("{folder} has no databases; `board endgames build` makes them");
    ensure!(dir.exists(), none());
    let databases = OnDemand::default().up_to(pieces.map_or(usize::MAX, |_| least)).open(dir)?;
    let covered = databases.most_pieces();
    ensure!(covered > 0, none());
    ensure!(covered >= least, "the databases in {folder} cover {covered} pieces, not {least}");
    Ok(databases)
}

fn bar_position(done: f64) -> u64 {
    (done * BAR_STEPS as f64) as u64
}
