//! One module for each command.

mod analyse;
mod batch;
mod book;
mod check;
mod diagram;
mod endgames;
mod explore;
mod find;
mod hub;
mod matches;
mod moves;
mod perft;
mod play;
mod playouts;
mod puzzles;
mod race;
mod replay;
mod review;
mod verify;

use crate::output::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Play against the computer or a friend
    Play(play::Args),
    /// Show a position and its legal moves
    Moves(moves::Args),
    /// Search a position for its best moves
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Count the move tree to a depth
    Perft(perft::Args),
    /// Play random games from a position, and count their results
    Playouts(playouts::Args),
    /// Check move counts against the built-in suite or your own
    Verify(verify::Args),
    /// Check another program's move generator, and find the smallest position where it is wrong
    Check(check::Args),
    /// Check the games of a PDN file, and write them out clean
    Replay(replay::Args),
    /// Find the mistakes in a recorded game
    Review(review::Args),
    /// Find the games that reach a position, by player or result
    Find(find::Args),
    /// Count the moves that games play in a position, with their results
    Explore(explore::Args),
    /// Find puzzles in the games of a PDN file
    Puzzles(puzzles::Args),
    /// Draw a position as SVG
    Diagram(diagram::Args),
    /// Build and probe opening books
    Book(book::Args),
    /// Build and probe checkers endgame databases
    Endgames(endgames::Args),
    /// Find the shortest way for a lone Ugolki army to fill its goal
    Race(race::Args),
    /// Play a match between two engines, and estimate the difference in Elo
    Match(Box<matches::Args>),
    /// Load a CheckerBoard library for a match
    #[command(hide = true)]
    ServeLibrary(matches::LibraryArgs),
    /// Run as an engine for another program, over the Hub protocol
    Hub(hub::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Play(args) => play::run(&args),
            Command::Moves(args) => moves::run(&args),
            Command::Analyse(args) => analyse::run(&args),
            Command::Perft(args) => perft::run(&args),
            Command::Playouts(args) => playouts::run(&args),
            Command::Verify(args) => verify::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Replay(args) => replay::run(&args),
            Command::Review(args) => review::run(&args),
            Command::Find(args) => find::run(&args),
            Command::Explore(args) => explore::run(&args),
            Command::Puzzles(args) => puzzles::run(&args),
            Command::Diagram(args) => diagram::run(&args),
            Command::Book(args) => book::run(&args),
            Command::Endgames(args) => endgames::run(&args),
            Command::Race(args) => race::run(&args),
            Command::Match(args) => matches::run(&args),
            Command::ServeLibrary(args) => matches::serve_library(&args),
            Command::Hub(args) => hub::run(&args),
        }
    }
}
