//! `board book`.

mod build;
mod merge;
mod probe;

use board_core::for_game;

use crate::output::Status;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,

    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Grow a book by drop-out expansion, or go on with one
    Build(build::Args),
    /// Add other books, such as those of jobs, to a book
    Merge(merge::Args),
    /// Show the book's moves in a position
    Probe(probe::Args),
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    use {build::run as build, merge::run as merge, probe::run as probe};
    match &args.action {
        Action::Build(action) => for_game!(action.game.into(), P => build::<P>(action, args.json)),
        Action::Merge(action) => for_game!(action.game.into(), P => merge::<P>(action, args.json)),
        Action::Probe(action) => for_game!(action.game.into(), P => probe::<P>(action, args.json)),
    }?;
    Ok(Status::Success)
}
