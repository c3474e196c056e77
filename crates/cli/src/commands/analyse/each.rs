//! `board analyse --each`.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use board_core::Game;
use board_pdn::{ReadError, Reader, Recordable};
use board_play::TableGame;
use serde_json::json;

use super::{Args, finding::Finding};
use crate::{
    commands::batch,
    files,
    output::{self, Status},
    text::printable,
};

/// A position of the file, or why there is none.
struct Entry<P: TableGame> {
    /// `line` or `game`.
    unit: &'static str,
    number: usize,
    game: Result<Game<P>, String>,
}

pub fn run<P: TableGame + Recordable>(args: &Args, path: &Path) -> anyhow::Result<Status> {
    let rules = args.position.rules.as_deref().unwrap_or_default();
    P::new_game(None, rules)?;
    let text =
        io::read_to_string(args.text.input(path)?).with_context(|| files::cannot_read(path))?;
    let entries = if is_pdn(&text) {
        ensure!(rules.is_empty(), "--rules is for a list of FENs: games have their own rules");
        last_positions::<P>(&text)
    } else {
        listed_positions(&text, rules)
    };
    ensure!(!entries.is_empty(), "there is no position in {}", files::name(path));

    let book = args.book.open::<P>()?;
    let limits = args.limits();
    batch::run(
        &args.engine,
        entries.iter().map(Ok),
        |entry, engine, stop| {
            let game = entry.game.as_ref().ok()?;
            let known = Finding::without_search(game, book.as_deref(), args.lines);
            let search = || engine.prepare(game, &limits).stop_when(|| stop.is_stopped()).run();
            Some(known.unwrap_or_else(|| Finding::of_search(search)))
        },
        |entry, finding| Ok(show(entry, finding, args.json)?),
    )?;
    Ok(if entries.iter().all(|entry| entry.game.is_ok()) {
        Status::Success
    } else {
        Status::Failed
    })
}

fn show<P: TableGame>(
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

/// The lines that say something, with their numbers, less any note after a tab or `#`.
fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| {
        let first_field = line.trim_start().split(['\t', '#']).next().unwrap_or_default();
        first_field.trim().trim_end_matches([',', ';']).trim_matches(['"', '\u{feff}'])
    });
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Whether more lines begin with a tag or a move than with a FEN, so that no stray one decides.
fn is_pdn(text: &str) -> bool {
    let vote = |(_, line): (usize, &str)| match line.as_bytes() {
        [b'W' | b'B' | b'w' | b'b', b':', ..] => -1,
        [b'[' | b'0'..=b'9', ..] | [b'a'..=b'h', b'1'..=b'8', ..] => 1,
        _ => 0,
    };
    content(text).map(vote).sum::<i64>() > 0
}

fn listed_positions<P: TableGame>(text: &str, rules: &str) -> Vec<Entry<P>> {
    let entry = |(number, fen)| {
        let explain = |error| format!("line {number}: {:#}", anyhow::Error::from(error));
        Entry { unit: "line", number, game: P::new_game(Some(fen), rules).map_err(explain) }
    };
    content(text).map(entry).collect()
}

fn last_positions<P: TableGame + Recordable>(text: &str) -> Vec<Entry<P>> {
    let entry = |(number, game): (usize, Result<Game<P>, ReadError>)| Entry {
        unit: "game",
        number,
        game: game.map_err(|error| error.to_string()),
    };
    (1..).zip(Reader::new(text.as_bytes()).games()).map(entry).collect()
}
