//! `board book merge`.

use std::path::PathBuf;

use board_play::{
    TableGame,
    board_book::{Book, BookFile},
};

use super::build::report;
use crate::args::GameName;

#[derive(Debug, clap::Args)]
pub struct Args {
    pub game: GameName,

    /// The book that gains the positions
    #[arg(long, value_name = "FILE")]
    file: PathBuf,

    /// The books to add
    #[arg(required = true, value_name = "BOOK")]
    others: Vec<PathBuf>,
}

pub fn run<P: TableGame>(args: &Args, json: bool) -> anyhow::Result<()> {
    let file = BookFile::<P>::lock(&args.file)?;
    let mut book = file.open_or_new()?;
    for other in &args.others {
        book.merge(&Book::open(other)?);
    }
    file.save(&book)?;
    Ok(report(&book, &args.file, json)?)
}
