//! `board endgames probe`.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Context;
use board_core::{Checkers, Position, Verdict};
use serde_json::json;

use crate::{
    args::PositionArgs,
    output::{self, Status},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, dir: &Path, json: bool) -> anyhow::Result<Status> {
    let game = args.position.game::<Checkers>()?;
    let position = game.position();
    let databases = super::open(dir, Some(position.occupied().len()))?;
    let exact = databases.try_probe(position)?;
    let exact = exact.context("the databases do not cover so many pieces on one side")?;
    let is_proven = databases.is_proven(&game);

    let (mut played, mut line) = (game.clone(), Vec::new());
    while let Some(mv) = databases.try_best_move(&played)? {
        played.play(mv)?;
        line.push(mv);
        // Without a distance, the best moves need not lead to an end.
        if exact.verdict() == Verdict::Draw || exact.plies().is_none() || played.outcome().is_some()
        {
            break;
        }
    }
    let best = line.first();

    if json {
        output::json_line(&json!({
            "fen": position,
            "result": exact.verdict(),
            "plies": exact.plies(),
            "best": best,
            "line": line,
            "proven": is_proven,
        }))?;
        return Ok(Status::Success);
    }
    let mut out = io::stdout().lock();
    write!(out, "{} to move: {}", position.side_to_move(), exact.verdict())?;
    match exact.plies() {
        Some(0) => writeln!(out, ", with no move left")?,
        Some(1) => writeln!(out, " in 1 ply")?,
        Some(plies) => writeln!(out, " in {plies} plies")?,
        None if exact.verdict() == Verdict::Draw => writeln!(out)?,
        None => writeln!(out, ", distance unknown")?,
    }
    if let Some(best) = best {
        writeln!(out, "Best move: {best}")?;
    }
    if line.len() > 1 {
        let moves: Vec<_> = line.iter().map(ToString::to_string).collect();
        writeln!(out, "Best play: {}", moves.join(" "))?;
    }
    if !is_proven {
        writeln!(
            out,
            "Not proven: the result ignores the draw rules, which may end the game first."
        )?;
    }
    Ok(Status::Success)
}
