//! The `board` command: arguments and terminal output for the libraries of this workspace.

mod args;
mod commands;
mod engine;
mod files;
mod interrupt;
#[cfg(test)]
mod manual;
mod output;
mod text;
mod words;

use std::{env, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;

/// Play, analyse and verify American checkers and Ugolki (Corners)
#[derive(Debug, Parser)]
#[command(name = "board", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let words = words::words_in(words::requested_language(env::args_os()));
    let cli = words::translated_help(Cli::command(), words)
        .try_get_matches()
        .and_then(|matches| Cli::from_arg_matches(&matches))
        .unwrap_or_else(|error| output::exit_on_usage(error));
    words::exit_code(cli.command.run(), words)
}
