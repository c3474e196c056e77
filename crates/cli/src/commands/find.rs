//! `board find`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use board_pdn::{AnyRecord, Record, Recordable};
use board_study::{Query, StudyGame};
use serde_json::{Map, json};

use crate::{
    args::SoughtArgs,
    files::{self, Destination, Report, TextArgs, WriteArgs},
    output::{Status, json_text},
    text::counted,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PDN files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    sought: SoughtArgs,

    #[command(flatten)]
    text: TextArgs,

    #[command(flatten)]
    write: WriteArgs,

    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

impl Args {
    fn query<P: StudyGame>(&self, position: P) -> Query<P> {
        let query = self.sought.query();
        if self.sought.names_a_position() { query.reaching(position) } else { query }
    }
}

struct Finds<'a> {
    args: &'a Args,
    out: Report,
    destination: Option<Destination>,
    count: usize,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (checkers, ugolki) = args.sought.positions()?;
    let checkers = checkers.map(|position| args.query(position));
    let ugolki = ugolki.map(|position| args.query(position));
    let destination = args.write.open_apart_from(&args.files)?;
    let out = Report::beside(destination.as_ref());
    let mut finds = Finds { args, out, destination, count: 0 };
    let mut namesakes = args.sought.namesakes();
    let census = files::for_each_game(&args.files, args.text, |path, game| {
        namesakes.meet(game.record());
        let number = game.number();
        match game.record() {
            AnyRecord::Checkers(record) => finds.offer(checkers.as_ref(), path, number, record),
            AnyRecord::Ugolki(record) => finds.offer(ugolki.as_ref(), path, number, record),
        }
    })?;

    let written = finds.destination.take().map(|it| it.finish_unless_empty("game", "games"));
    let written = written.transpose()?;
    if !args.json {
        finds.out.line(format!(
            "Found {} of {}",
            finds.count,
            counted(census.good, "game", "games")
        ))?;
        written.iter().try_for_each(|note| finds.out.line(note))?;
    }
    finds.out.flush()?;
    namesakes.suggest();
    Ok(census.status())
}

impl Finds<'_> {
    fn offer<P: StudyGame + Recordable>(
        &mut self,
        query: Option<&Query<P>>,
        path: &Path,
        number: usize,
        record: &Record<P>,
    ) -> anyhow::Result<()> {
        let Some(ply) = query.and_then(|query| query.matches(record)) else { return Ok(()) };
        self.count += 1;
        if let Some(destination) = &mut self.destination {
            destination.write(record)?;
        }
        if self.args.json {
            let tags: Map<_, _> =
                record.tags().map(|(name, value)| (name.into(), value.into())).collect();
            let file = path.to_string_lossy();
            let object =
                json!({ "game": number, "ply": ply, "tags": tags, "file": file, "kind": P::NAME });
            return self.out.line(json_text(&object));
        }
        let mut line = format!("game {number}: {}", files::title(record));
        if self.args.files.len() > 1 {
            line = format!("{}, {line}", files::name(path));
        }
        if ply > 0 {
            line += &format!(", after {}", counted(ply, "ply", "plies"));
        }
        self.out.line(line)
    }
}
