//! `board book merge`.

use std::path::PathBuf;

use board_play::{TableGame, board_book::Book};

use super::build::{open_or_new, report};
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
    let mut book = open_or_new::<P>(&args.file)?;
    for other in &args.others {
        book.merge(&Book::open(other)?);
    }
    book.save(&args.file)?;
    Ok(report(&book, &args.file, json)?)
}
