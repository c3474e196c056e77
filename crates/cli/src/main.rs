//! The `board` command: arguments and terminal output for the libraries of this workspace.

mod args;
mod commands;
mod engine;
mod files;
mod output;
mod text;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Play, analyse and verify American checkers and Ugolki (Corners)
#[derive(Debug, Parser)]
#[command(name = "board", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    output::exit_code(Cli::parse().command.run())
}
