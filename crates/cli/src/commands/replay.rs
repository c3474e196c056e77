//! `board replay`.

use std::{
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use board_pdn::{AnyRecord, BadGame, GoodGame, ReadError, Record, Recordable, Writer};
use serde_json::{Map, Value, json};

use crate::{
    files,
    output::Status,
    text::{counted, printable},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A PDN file, or - for standard input
    file: PathBuf,

    /// Write the good games to this file, as PDN 3.0
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,

    /// Show every game, not only those with a fault or a warning
    #[arg(long)]
    list: bool,

    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

struct Replay<'a> {
    args: &'a Args,
    out: io::BufWriter<io::StdoutLock<'static>>,
    writer: Option<(Writer, &'a Path)>,
    good: usize,
    bad: usize,
    plies: usize,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let reader = files::open(&args.file)?;
    let writer = args.write.as_deref().map(|path| files::create(path).map(|writer| (writer, path)));
    let out = io::BufWriter::new(io::stdout().lock());
    let mut replay = Replay { args, out, writer: writer.transpose()?, good: 0, bad: 0, plies: 0 };
    for entry in reader {
        match entry {
            Ok(entry) => match entry.record() {
                AnyRecord::Checkers(record) => replay.good_game(&entry, record)?,
                AnyRecord::Ugolki(record) => replay.good_game(&entry, record)?,
            },
            Err(ReadError::Game(bad)) => replay.bad_game(&bad)?,
            Err(error) => return Err(error).with_context(|| files::cannot_read(&args.file)),
        }
    }
    replay.finish()
}

impl Replay<'_> {
    fn good_game<P: Recordable>(
        &mut self,
        entry: &GoodGame,
        record: &Record<P>,
    ) -> anyhow::Result<()> {
        let (number, plies) = (entry.number(), record.moves().count());
        self.good += 1;
        self.plies += plies;
        if let Some((writer, path)) = &mut self.writer {
            writer.write(record).with_context(|| files::cannot_write(path))?;
        }

        if self.args.json {
            let tags: Map<_, _> =
                record.tags().map(|(name, value)| (name.into(), value.into())).collect();
            let warnings: Vec<_> = entry.warnings().iter().map(ToString::to_string).collect();
            return self.print(json!({
                "game": number, "plies": plies, "fen": record.game().position().to_string(),
                "error": Value::Null, "warnings": warnings, "kind": P::NAME, "tags": tags,
            }));
        }
        if self.args.list {
            let (title, plies) = (files::title(record), counted(plies, "ply", "plies"));
            self.print(format!(
                "game {number}: {title}, {plies}, ends at {}",
                record.game().position()
            ))?;
        }
        for warning in entry.warnings() {
            self.print(format!("warning: game {number}, {warning}"))?;
        }
        Ok(())
    }

    fn bad_game(&mut self, bad: &BadGame) -> anyhow::Result<()> {
        self.bad += 1;
        self.plies += bad.plies;
        if !self.args.json {
            return self.print(bad);
        }
        self.print(json!({
            "game": bad.number, "plies": bad.plies, "fen": bad.fen, "error": bad.to_string(),
            "line": bad.line, "legal_moves": bad.legal_moves,
        }))
    }

    fn print(&mut self, line: impl std::fmt::Display) -> anyhow::Result<()> {
        match writeln!(self.out, "{line}") {
            // The file is still wanted when nobody reads the report.
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.writer.is_some() => Ok(()),
            printed => Ok(printed?),
        }
    }

    fn finish(mut self) -> anyhow::Result<Status> {
        let Replay { args, good, bad, plies, .. } = self;
        if good + bad == 0 {
            bail!("there is no game in {}", files::name(&args.file));
        }
        let written =
            self.writer.take().map(|(writer, path)| self.save(writer, path)).transpose()?;
        if !args.json {
            let verdict = if bad == 0 { "all legal".into() } else { format!("{bad} failed") };
            let (games, plies) =
                (counted(good + bad, "game", "games"), counted(plies, "ply", "plies"));
            self.print(format!("{games}, {plies}: {verdict}"))?;
        }
        self.out.flush()?;
        match written {
            Some(note) if bad > 0 => writeln!(io::stderr(), "{note}")?,
            Some(note) if !args.json => self.print(note)?,
            _ => {}
        }
        self.out.flush()?;
        Ok(if bad == 0 { Status::Success } else { Status::Failed })
    }

    /// Puts the written file in place, unless that would lose games, and says what was done.
    fn save(&self, writer: Writer, path: &Path) -> anyhow::Result<String> {
        let name = printable(&path.to_string_lossy());
        if self.good == 0 {
            return Ok(format!("{name} was not written, since no game is good"));
        }
        if self.bad > 0 && files::is_same(path, &self.args.file) {
            return Ok(format!(
                "{name} was left as it is, so as not to lose the games that failed"
            ));
        }
        writer.finish().with_context(|| files::cannot_write(path))?;
        let left_out = if self.bad > 0 {
            format!(", without the {} that failed", self.bad)
        } else {
            String::new()
        };
        Ok(format!("Wrote {} to {name}{left_out}", counted(self.good, "game", "games")))
    }
}
