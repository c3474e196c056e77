//! `board moves`.

use board_core::for_game;

use std::io::{self, Write};

use board_play::{Language, Margins, TableGame, Words, board_book::Ballot};
use serde_json::json;

use crate::{
    args::{GameName, PositionArgs},
    output::{self, Status},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    game: GameName,

    #[command(flatten)]
    position: PositionArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    for_game!(args.game.into(), P => show::<P>(args))
}

fn show<P: TableGame>(args: &Args) -> anyhow::Result<Status> {
    let game = args.position.game::<P>()?;
    let position = game.position();
    let mut moves: Vec<String> = position.legal_moves().iter().map(ToString::to_string).collect();
    moves.sort();
    let opening = P::opening(&game);
    let race = Margins::default().of(position);

    if args.json {
        output::json_line(&json!({
            "fen": position.to_string(), "full_fen": game.fen(), "moves": moves,
            "outcome": game.outcome(), "opening": opening.and_then(|it| it.name()),
            "ballot": opening.and_then(|it| it.ballot()).map(Ballot::number),
            "margin": output::margin_json(race),
        }))?;
        return Ok(Status::Success);
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{}\n\n{position}", position.diagram())?;
    if let Some(opening) = opening {
        writeln!(out, "Opening: {opening}")?;
    }
    if let Some(race) = race {
        writeln!(out, "{}", Words::new(Language::English).phrase(&race))?;
    } else if let Some(outcome) = game.outcome() {
        writeln!(out, "{outcome}")?;
    }
    if !moves.is_empty() {
        writeln!(out, "{} to move: {}", position.side_to_move(), moves.join(" "))?;
    }
    Ok(Status::Success)
}
