//! `board book probe`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use board_play::{BookSource, Language, TableGame, Words};
use search::Score;
use serde_json::json;

use crate::{
    args::{GameName, PositionArgs},
    engine::warn_of_book_in_english,
    output,
    text::counted,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    pub game: GameName,

    /// The book [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run<P: TableGame>(args: &Args, json: bool) -> anyhow::Result<()> {
    let game = args.position.game::<P>()?;
    let source = args.file.clone().map_or(BookSource::BuiltIn, BookSource::File);
    let book = source.open::<P>()?.context("this game has no built-in book")?;
    let position = game.position();
    let score = book.score(position);
    let moves = book.moves(position);
    let fit = book.check_rules(position);

    if json {
        fit.unwrap_or_else(warn_of_book_in_english);
        let moves = moves.iter().map(|it| {
            json!({ "move": it.mv().to_string(), "score": it.score().hundredths(), "plies": it.plies() })
        });
        return Ok(output::json_line(&json!({
            "fen": position.to_string(), "positions": book.len(), "rules": book.rule_lists(),
            "score": score.map(Score::hundredths), "moves": moves.collect::<Vec<_>>(),
        }))?);
    }
    let mut out = io::stdout().lock();
    let size = counted(book.len(), "position", "positions");
    match score {
        Some(score) => {
            writeln!(out, "{} stands at {score} in a book of {size}.", position.side_to_move())?
        }
        None => writeln!(out, "The position is not in this book of {size}.")?,
    }
    if let Err(rules) = fit {
        writeln!(out, "{}", Words::new(Language::English).phrase(&rules))?;
    }
    for it in moves {
        let plies = counted(it.plies().into(), "ply", "plies");
        writeln!(out, "{:>10}  {}  {plies} deep", it.mv().to_string(), it.score())?;
    }
    Ok(())
}
