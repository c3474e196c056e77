//! `board analyse --each`.

use std::{
    io::{self, Write},
    path::Path,
    sync::Once,
    time::Instant,
};

use anyhow::{Context, ensure};
use board_pdn::Recordable;
use board_play::{FullEngine, TableGame};
use search::{Limits, Stop};
use serde_json::json;

use super::{
    Args,
    finding::Finding,
    positions::{self, Entry},
};
use crate::{
    commands::batch::{self, Engines},
    engine::warn_of_book_in_english,
    files,
    output::{self, Status},
    text::printable,
};

pub fn run<P: TableGame + Recordable>(args: &Args, path: &Path) -> anyhow::Result<Status> {
    let rules = args.position.rules.as_deref().unwrap_or_default();
    P::new_game(None, rules)?;
    let cannot_read = || files::cannot_read(path);
    let (is_pdn, input) = positions::sniff(args.text.input(path)?).with_context(cannot_read)?;
    ensure!(
        !is_pdn || rules.is_empty(),
        "--rules is for a list of FENs: games have their own rules"
    );
    let mut entries: Box<dyn Iterator<Item = _>> = match is_pdn {
        true => Box::new(positions::last_of_games::<P>(input)),
        false => Box::new(positions::listed(input, rules)),
    };

    let (engines, limits) = (Engines::new(&args.engine).with_book(args.book()), args.limits());
    let (mut status, book_warning) = (None, Once::new());
    batch::in_order(
        &args.engine,
        |submit| entries.try_for_each(|entry| submit(entry.with_context(cannot_read)?)),
        |_| engines.assemble(),
        |entry, engine, stop| {
            if let Ok(game) = &entry.game
                && let Err(rules) = engine.check_book(game)
            {
                book_warning.call_once(|| warn_of_book_in_english(rules));
            }
            find(entry, engine, &limits, stop)
        },
        |entry, finding| {
            status = if entry.game.is_ok() {
                status.or(Some(Status::Success))
            } else {
                Some(Status::Failed)
            };
            Ok(show(entry, finding, args.json)?)
        },
    )?;
    status.with_context(|| format!("there is no position in {}", files::name(path)))
}

/// Each search starts from an empty table, so the number of threads changes no result.
fn find<P: TableGame + Recordable>(
    entry: &Entry<P>,
    engine: &mut FullEngine<P>,
    limits: &Limits,
    stop: &Stop,
) -> Option<Finding<P::Move>> {
    let game = entry.game.as_ref().ok()?;
    if let Some(outcome) = game.outcome() {
        return Some(Finding::of_outcome(outcome, game.position().side_to_move()));
    }
    engine.clear();
    let started = Instant::now();
    let answer = engine.think(game, limits, || stop.is_stopped(), |_| {});
    Some(Finding::Answer(answer, started.elapsed()))
}

fn show<P: Recordable>(
    entry: &Entry<P>,
    finding: Option<Finding<P::Move>>,
    json: bool,
) -> io::Result<()> {
    let Entry { unit, number, game } = entry;
    let fen = game.as_ref().ok().map(|game| game.position().to_string());
    let error = game.as_ref().err();
    if json {
        let mut object = finding.map_or_else(|| json!({}), |finding| finding.to_json());
        object[unit] = json!(number);
        object["fen"] = json!(fen);
        object["error"] = json!(error);
        return output::json_line(&object);
    }
    match fen.zip(finding) {
        Some((fen, finding)) => writeln!(io::stdout(), "{unit} {number}: {fen}  {finding}"),
        None => writeln!(io::stdout(), "{}", printable(error.map_or("", String::as_str))),
    }
}
