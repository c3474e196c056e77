//! `board explore`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::bail;
use board_pdn::{AnyRecord, Record};
use board_study::{Explorer, Query, Results, StudyGame};
use serde_json::{Value, json};

use crate::{
    args::SoughtArgs,
    files::{self, TextArgs},
    output::{self, Status},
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

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (checkers, ugolki) = args.sought.positions()?;
    let mut checkers = checkers.map(Explorer::new);
    let mut ugolki = ugolki.map(Explorer::new);
    let mut ugolki_games = 0;
    let mut namesakes = args.sought.namesakes();
    let queries = (args.sought.query(), args.sought.query());
    let census = files::for_each_game(&args.files, args.text, |_, game| {
        namesakes.meet(game.record());
        match game.record() {
            AnyRecord::Checkers(record) => offer(&mut checkers, &queries.0, record),
            AnyRecord::Ugolki(record) => {
                ugolki_games += 1;
                offer(&mut ugolki, &queries.1, record);
            }
        }
        Ok(())
    })?;
    // Where the flags fit both games, the files decide.
    match (checkers, ugolki) {
        (None, Some(explorer)) => show(&explorer, census.good, args.json)?,
        (_, Some(explorer)) if 2 * ugolki_games > census.good => {
            show(&explorer, census.good, args.json)?;
        }
        (Some(explorer), _) => show(&explorer, census.good, args.json)?,
        (None, None) => bail!("the position is of neither game"),
    }
    namesakes.suggest();
    Ok(census.status())
}

fn offer<P: StudyGame>(explorer: &mut Option<Explorer<P>>, query: &Query<P>, record: &Record<P>) {
    if let Some(explorer) = explorer.as_mut().filter(|_| query.matches(record).is_some()) {
        explorer.add(record);
    }
}

fn show<P: StudyGame>(explorer: &Explorer<P>, games_read: usize, json: bool) -> io::Result<()> {
    let position = explorer.position();
    let moves = explorer.moves();
    if json {
        let entry =
            |&(mv, results): &(P::Move, _)| counts(json!({ "move": mv.to_string() }), results);
        let about = json!({
            "kind": P::NAME, "fen": position.to_string(), "side": position.side_to_move(),
        });
        let mut object = counts(about, explorer.total());
        object["moves"] = moves.iter().map(entry).collect();
        return output::json_line(&object);
    }

    let mut out = io::stdout().lock();
    let reached = explorer.total().games();
    writeln!(out, "{position} is in {reached} of {}", counted(games_read, "game", "games"))?;
    if moves.is_empty() {
        return Ok(());
    }
    writeln!(out, "Results are for {}, who is to move.\n", position.side_to_move())?;
    writeln!(out, "move            games    wins   draws  losses   score")?;
    for (mv, results) in moves {
        let score = results.score().map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
        write!(out, "{:13}", mv.to_string())?;
        for count in [results.games(), results.wins(), results.draws(), results.losses()] {
            write!(out, "{count:8}")?;
        }
        writeln!(out, "{score:>8}")?;
    }
    Ok(())
}

fn counts(mut object: Value, results: Results) -> Value {
    object["games"] = results.games().into();
    object["wins"] = results.wins().into();
    object["draws"] = results.draws().into();
    object["losses"] = results.losses().into();
    object
}
