//! Game files, for the commands that read or write them.

use std::{
    fs::File,
    io::{self, Read},
    num::NonZeroUsize,
    path::Path,
};

use anyhow::{Context, bail};
use board_pdn::{GoodGame, ReadError, Reader, Record, Recordable, Writer};

use crate::text::printable;

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open(path: &Path) -> anyhow::Result<Reader<Box<dyn Read>>> {
    Ok(Reader::new(match is_stdin(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(|| cannot_read(path))?),
    }))
}

/// One game of a file, and whether the file holds others.
pub fn nth_game(path: &Path, number: NonZeroUsize) -> anyhow::Result<(GoodGame, bool)> {
    let (mut reader, mut count) = (open(path)?, 0);
    while let Some(entry) = reader.next() {
        count += 1;
        if count == number.get() || matches!(entry, Err(ReadError::Io(_))) {
            let entry = entry.with_context(|| cannot_read(path))?;
            return Ok((entry, count > 1 || reader.next().is_some()));
        }
    }
    match count {
        0 => bail!("there is no game in {}", name(path)),
        _ => bail!("there is no game {number}: {} has {count}", name(path)),
    }
}

/// Makes `record` the file's one game.
pub fn save<P: Recordable>(path: &Path, record: &Record<P>) -> anyhow::Result<()> {
    let mut writer = create(path)?;
    writer.write(record).and_then(|()| writer.finish()).with_context(|| cannot_write(path))
}

pub fn create(path: &Path) -> anyhow::Result<Writer> {
    anyhow::ensure!(!is_stdin(path), "games are written to a file: name one, or /dev/stdout");
    Writer::create(path).with_context(|| cannot_write(path))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    let other = if is_stdin(other) { Path::new("/dev/stdin") } else { other };
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name(path))
}

/// The event, the players in the order of play, and the result, as far as the tags give them.
pub fn title<P: Recordable>(record: &Record<P>) -> String {
    let tag = |name: &str| record.tag(name).filter(|value| !["", "?", "*"].contains(value));
    let players = [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE].map(|side| tag(&side.to_string()));
    let players =
        (players != [None, None]).then(|| players.map(|name| name.unwrap_or("?")).join(" - "));
    let parts: Vec<&str> =
        [tag("Event"), players.as_deref(), tag("Result")].into_iter().flatten().collect();
    if parts.is_empty() { P::NAME.into() } else { printable(&parts.join(", ")) }
}
