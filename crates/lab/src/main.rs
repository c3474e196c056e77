//! The engine's workshop: tuning, self-play and training.

mod endings;
mod engine;
mod lab_game;
mod levels;
mod training;
mod tuning;

use std::process::ExitCode;

use board_core::{Checkers, Notation, Ugolki};
use clap::Parser;

use endings::{conversion, slips};

/// Tuning, self-play and training for the engine
#[derive(Debug, Parser)]
#[command(name = "lab")]
struct Cli {
    game: GameName,
    #[command(subcommand)]
    command: Command,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum GameName {
    Checkers,
    Ugolki,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Play the levels against each other, and against simple players
    Levels(levels::LevelsArgs),
    /// Play won checkers endings out, and count those that the engine wins
    Convert(conversion::ConvertArgs),
    /// Count the checkers endings whose result the engine throws away, with no databases
    Slips(slips::SlipsArgs),
    /// Be a Hub engine, with the hand-written evaluation or any weights
    Engine(engine::EngineArgs),
    /// Play two versions of the weights or of the search's numbers against each other, quickly
    Duel(tuning::DuelArgs),
    /// Tune the search's numbers, or the hand-written Ugolki evaluation, by SPSA
    Tune(tuning::TuneArgs),
    /// Build the networks from nothing, generation by generation; run it again to resume
    Rebuild(training::RebuildArgs),
    /// Play one job of self-play games into a file of samples
    SelfPlay(training::SelfPlayArgs),
    /// Fit the networks to files of samples
    Train(training::TrainArgs),
}

fn main() -> ExitCode {
    let Cli { game, command } = Cli::parse();
    let result = match game {
        GameName::Checkers => run::<Checkers>(&command),
        GameName::Ugolki => run::<Ugolki>(&command),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(2)
}

fn run<P: training::Recipe>(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Levels(args) => levels::run::<P>(args),
        Command::Convert(args) if P::NAME == Checkers::NAME => conversion::run(args),
        Command::Slips(args) if P::NAME == Checkers::NAME => slips::run(args),
        Command::Convert(_) | Command::Slips(_) => {
            anyhow::bail!("only checkers has endgame databases")
        }
        Command::Engine(args) => engine::serve::<P>(args),
        Command::Duel(args) => tuning::duel::<P>(args),
        Command::Tune(args) => tuning::tune::<P>(args),
        Command::Rebuild(args) => training::rebuild::<P>(args),
        Command::SelfPlay(args) => training::self_play::<P>(args),
        Command::Train(args) => training::train::<P>(args),
    }
}
