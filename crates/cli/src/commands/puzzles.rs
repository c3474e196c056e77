//! `board puzzles`.

use std::{
    io::{self, Write},
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    slice,
    sync::Mutex,
};

use board_core::with_game;
use board_pdn::{AnyRecord, GoodGame, Record, Recordable};
use board_play::{Language, Words};
use board_study::{Puzzle, PuzzleFinder, StudyGame};
use search::{Engine, Limits, Stop};
use serde_json::json;

use super::batch::{self, Engines, lock};
use crate::{
    engine::EngineArgs,
    files::{self, Report, TextArgs, WriteArgs},
    interrupt,
    output::{Status, json_text},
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
    text: TextArgs,

    #[command(flatten)]
    write: WriteArgs,

    #[command(flatten)]
    engine: EngineArgs,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

/// A puzzle of either game, as the report and the file have it.
struct Found {
    text: String,
    record: AnyRecord,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let destination = args.write.open_apart_from(slice::from_ref(&args.file))?;
    let mut out = Report::beside(destination.as_ref());
    let destination = Mutex::new(destination);
    let finish = || {
        let mut destination = lock(&destination);
        destination.take().map(|it| it.finish_unless_empty("puzzle", "puzzles")).transpose()
    };
    let save_early = || {
        if let Some(note) = finish().unwrap_or_else(|error| Some(format!("error: {error:#}"))) {
            let _ = writeln!(io::stderr(), "{note}");
        }
    };
    let (mut games, mut puzzles) = (0, 0);
    let keep = |found: Vec<Found>| {
        games += 1;
        puzzles += found.len();
        for Found { text, record } in found {
            lock(&destination)
                .iter_mut()
                .try_for_each(|file| with_game!(&record, it => file.write(it)))?;
            out.line(text)?;
        }
        Ok(out.flush()?)
    };
    let mut written = None;
    let status = interrupt::with_last_act(save_early, || {
        let status = search_games(args, keep).inspect_err(|_| {
            if lock(&destination).as_ref().is_some_and(|it| !it.is_empty()) {
                save_early();
            }
        })?;
        written = finish()?;
        Ok(status)
    })?;
    if !args.json {
        let games = counted(games, "game", "games");
        out.line(format!("Found {} in {games}", counted(puzzles, "puzzle", "puzzles")))?;
        written.iter().try_for_each(|note| out.line(note))?;
    }
    out.flush()?;
    Ok(status)
}

/// Hands each game's puzzles to `keep`, in the order of the file.
fn search_games(
    args: &Args,
    mut keep: impl FnMut(Vec<Found>) -> anyhow::Result<()> + Send,
) -> anyhow::Result<Status> {
    let (checkers, ugolki) = (Engines::new(&args.engine), Engines::new(&args.engine));
    let mut status = Status::Success;
    batch::in_order(
        &args.engine,
        |submit| match args.game {
            Some(number) => submit(args.text.nth_game(&args.file, number)?.0),
            None => {
                let inputs = slice::from_ref(&args.file);
                status = files::for_each_game(inputs, args.text, |_, game| submit(game))?.status();
                Ok(())
            }
        },
        |game| {
            Ok(match game.record() {
                AnyRecord::Checkers(_) => (Some(checkers.assemble()?), None),
                AnyRecord::Ugolki(_) => (None, Some(ugolki.assemble()?)),
            })
        },
        // A thread gets its engine for the other game only if it meets one.
        |game: &GoodGame, own, stop| match game.record() {
            AnyRecord::Checkers(record) => {
                search(args, game.number(), record, checkers.fill(&mut own.0)?, stop)
            }
            AnyRecord::Ugolki(record) => {
                search(args, game.number(), record, ugolki.fill(&mut own.1)?, stop)
            }
        },
        |_, found| keep(found?),
    )?;
    Ok(status)
}

fn search<P: StudyGame + Recordable>(
    args: &Args,
    number: usize,
    source: &Record<P>,
    engine: &mut Engine<P>,
    stop: &Stop,
) -> anyhow::Result<Vec<Found>> {
    let limits = Limits::nodes(args.nodes.get());
    let found = PuzzleFinder::new(&limits).in_game(&source.game(), engine, || stop.is_stopped());
    let credited = |(ply, puzzle): &(usize, Puzzle<P>)| {
        let mut record = puzzle.to_record();
        for (name, value) in source.tags().filter(|(name, _)| CREDITS.contains(name)) {
            record.set_tag(name, value)?;
        }
        Ok(Found { text: describe(puzzle, number, *ply, args.json), record: record.into() })
    };
    found.iter().map(credited).collect()
}

fn describe<P: StudyGame>(puzzle: &Puzzle<P>, number: usize, ply: usize, json: bool) -> String {
    let fen = puzzle.start().fen();
    let grade = puzzle.grade().name();
    let solution: Vec<_> = puzzle.solution().iter().map(ToString::to_string).collect();
    if json {
        return json_text(&json!({
            "fen": fen, "solution": solution, "game": number, "ply": ply, "kind": P::NAME,
            "rules": puzzle.start().rules(), "task": puzzle.task().name(), "grade": grade,
        }));
    }
    let prompt = puzzle.prompt(Words::new(Language::English));
    let place = format!("game {number}, after {}", counted(ply, "ply", "plies"));
    format!("{place}, {grade}: {prompt}\n  {fen}\n  {}", solution.join(" "))
}
