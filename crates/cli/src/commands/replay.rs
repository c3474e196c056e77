//! `board replay`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, bail};
use board_core::with_game;
use board_pdn::{BadGame, GoodGame, ReadError, Record, Recordable};
use board_play::{Margins, TableGame, board_book::Ballot};
use serde_json::{Map, Value, json};

use crate::{
    files::{self, Destination, FileError, Report, TextArgs, WriteArgs},
    output::{Status, json_text, margin_json},
    text::counted,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A PDN file, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    text: TextArgs,

    #[command(flatten)]
    write: WriteArgs,

    /// Show every game, not only those with a fault or a warning
    #[arg(long)]
    list: bool,

    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

struct Replay<'a> {
    args: &'a Args,
    out: Report,
    destination: Option<Destination>,
    margins: Margins,
    good: usize,
    bad: usize,
    plies: usize,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let reader = args.text.open(&args.file)?;
    let destination = args.write.open(&args.file)?;
    let out = Report::beside(destination.as_ref());
    let mut replay =
        Replay { args, out, destination, margins: Margins::default(), good: 0, bad: 0, plies: 0 };
    for entry in reader {
        match entry {
            Ok(entry) => with_game!(entry.record(), it => replay.good_game(&entry, it))?,
            Err(ReadError::Game(bad)) => replay.bad_game(&bad)?,
            Err(error) => return Err(error).with_context(|| files::cannot_read(&args.file)),
        }
    }
    replay.finish()
}

impl Replay<'_> {
    fn good_game<P: Recordable + TableGame>(
        &mut self,
        entry: &GoodGame,
        record: &Record<P>,
    ) -> anyhow::Result<()> {
        let (number, plies) = (entry.number(), record.moves().count());
        self.good += 1;
        self.plies += plies;
        if let Some(destination) = &mut self.destination {
            destination.write(record)?;
        }

        if self.args.json {
            let tags: Map<_, _> =
                record.tags().map(|(name, value)| (name.into(), value.into())).collect();
            let warnings: Vec<_> = entry.warnings().iter().map(ToString::to_string).collect();
            let game = record.game();
            let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
            let opening = P::opening(&game);
            let margin = margin_json(self.margins.of(game.position()));
            return self.out.line(json_text(&json!({
                "game": number, "plies": plies, "fen": game.position().to_string(),
                "full_fen": game.fen(),
                "error": Value::Null, "warnings": warnings, "kind": P::NAME, "tags": tags,
                "moves": moves, "opening": opening.and_then(|it| it.name()),
                "ballot": opening.and_then(|it| it.ballot()).map(Ballot::number), "margin": margin,
            })));
        }
        if self.args.list {
            let (title, plies) = (files::title(record), counted(plies, "ply", "plies"));
            let game = record.game();
            let opening = P::opening(&game).map(|it| format!(" ({it})")).unwrap_or_default();
            let end = game.position();
            self.out.line(format!("game {number}: {title}{opening}, {plies}, ends at {end}"))?;
        }
        for warning in entry.warnings() {
            self.out.line(format!("warning: game {number}, {warning}"))?;
        }
        Ok(())
    }

    fn bad_game(&mut self, bad: &BadGame) -> anyhow::Result<()> {
        self.bad += 1;
        self.plies += bad.plies;
        if !self.args.json {
            return self.out.line(bad);
        }
        self.out.line(json_text(&json!({
            "game": bad.number, "plies": bad.plies, "fen": bad.fen, "error": bad.to_string(),
            "line": bad.line, "legal_moves": bad.legal_moves,
        })))
    }

    fn finish(mut self) -> anyhow::Result<Status> {
        let Replay { args, good, bad, plies, .. } = self;
        if good + bad == 0 {
            bail!(FileError::NoGame { name: files::name(&args.file), number: 1, count: 0 });
        }
        let written = self.destination.take().map(|it| self.save(it)).transpose()?;
        if !args.json {
            let verdict = if bad == 0 { "all legal".into() } else { format!("{bad} failed") };
            let (games, plies) =
                (counted(good + bad, "game", "games"), counted(plies, "ply", "plies"));
            self.out.line(format!("{games}, {plies}: {verdict}"))?;
        }
        self.out.flush()?;
        match written {
            Some(note) if bad > 0 => writeln!(io::stderr(), "{note}")?,
            Some(note) if !args.json => self.out.line(note)?,
            _ => {}
        }
        self.out.flush()?;
        Ok(if bad == 0 { Status::Success } else { Status::Failed })
    }

    /// Puts the written file in place, unless that would lose games, and says what was done.
    fn save(&self, destination: Destination) -> anyhow::Result<String> {
        let name = destination.name();
        if self.good == 0 {
            return Ok(format!("{name} was not written, since no game is good"));
        }
        if self.bad > 0 && destination.is_input() {
            return Ok(format!(
                "{name} was left as it is, so as not to lose the games that failed"
            ));
        }
        destination.finish_and_tell()?;
        let left_out = if self.bad > 0 {
            format!(", without the {} that failed", self.bad)
        } else {
            String::new()
        };
        Ok(format!("Wrote {} to {name}{left_out}", counted(self.good, "game", "games")))
    }
}
