//! `board puzzles`.

use std::{
    io::Write,
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    slice,
};

use board_pdn::{AnyRecord, GoodGame, Record, Recordable};
use board_play::{Language, Words};
use board_study::{Puzzle, PuzzleFinder, StudyGame};
use search::Limits;
use serde_json::json;

use super::batch;
use crate::{
    engine::EngineArgs,
    files::{self, Destination, WriteArgs},
    output::{Status, is_closed, json_text},
    text::counted,
};

/// The tags that say where a puzzle comes from.
const CREDITS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

#[derive(Debug, clap::Args)]
#[command(mut_arg("threads", |it| it.help("Games to search at once [default: one for each core]")))]
pub struct Args {
    /// A PDN file, or - for standard input
    file: PathBuf,

    /// Search only the game at this place in the file
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    /// Confirm each move of a solution by a search of this many positions
    #[arg(long, value_name = "N", default_value = "1000000")]
    nodes: NonZeroU64,

    #[command(flatten)]
    write: WriteArgs,

    #[command(flatten)]
    engine: EngineArgs,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

struct Harvest<'a> {
    args: &'a Args,
    out: Box<dyn Write>,
    destination: Option<Destination>,
    count: usize,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let inputs = slice::from_ref(&args.file);
    let mut checkers = Vec::new();
    let mut ugolki = Vec::new();
    let mut keep = |game: GoodGame| match (game.number(), game.into_record()) {
        (number, AnyRecord::Checkers(record)) => checkers.push((number, record)),
        (number, AnyRecord::Ugolki(record)) => ugolki.push((number, record)),
    };
    let mut status = Status::Success;
    if let Some(number) = args.game {
        keep(files::nth_game(&args.file, number)?.0);
    } else {
        let visit = |_: &_, game| {
            keep(game);
            Ok(())
        };
        status = files::for_each_game(inputs, visit)?.status();
    }

    let destination = args.write.open_apart_from(inputs)?;
    let out = files::report_stream(destination.as_ref());
    let mut harvest = Harvest { args, out, destination, count: 0 };
    harvest.search(&checkers)?;
    harvest.search(&ugolki)?;

    let Harvest { mut out, destination, count, .. } = harvest;
    let written = destination.map(|it| it.finish_unless_empty("puzzle", "puzzles")).transpose()?;
    if !args.json {
        let games = counted(checkers.len() + ugolki.len(), "game", "games");
        writeln!(out, "Found {} in {games}", counted(count, "puzzle", "puzzles"))?;
        written.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    }
    Ok(status)
}

impl Harvest<'_> {
    fn search<P: StudyGame + Recordable>(
        &mut self,
        games: &[(usize, Record<P>)],
    ) -> anyhow::Result<()> {
        if games.is_empty() {
            return Ok(());
        }
        let limits = Limits::nodes(self.args.nodes.get());
        batch::run(
            &self.args.engine,
            games,
            |(_, record), engine, stop| {
                PuzzleFinder::new(&limits).in_game(&record.game(), engine, || stop.is_stopped())
            },
            |(number, record), found| {
                found.iter().try_for_each(|(ply, puzzle)| self.keep(*number, record, *ply, puzzle))
            },
        )
    }

    fn keep<P: StudyGame>(
        &mut self,
        number: usize,
        source: &Record<P>,
        ply: usize,
        puzzle: &Puzzle<P>,
    ) -> anyhow::Result<()> {
        self.count += 1;
        if let Some(destination) = &mut self.destination {
            let mut record = puzzle.to_record();
            for (name, value) in source.tags().filter(|(name, _)| CREDITS.contains(name)) {
                record.set_tag(name, value)?;
            }
            destination.write(&record)?;
        }

        let fen = puzzle.start().fen();
        let grade = puzzle.grade().name();
        let solution: Vec<_> = puzzle.solution().iter().map(ToString::to_string).collect();
        let text = if self.args.json {
            json_text(&json!({
                "fen": fen, "solution": solution, "game": number, "ply": ply, "kind": P::NAME,
                "rules": puzzle.start().rules(), "task": puzzle.task().name(), "grade": grade,
            }))
        } else {
            let prompt = puzzle.prompt(Words::new(Language::English));
            let place = format!("game {number}, after {}", counted(ply, "ply", "plies"));
            format!("{place}, {grade}: {prompt}\n  {fen}\n  {}", solution.join(" "))
        };
        match writeln!(self.out, "{text}") {
            // The file is still wanted when nobody reads the report.
            Err(error) if is_closed(&error) && self.destination.is_some() => Ok(()),
            printed => Ok(printed?),
        }
    }
}
