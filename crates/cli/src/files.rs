//! Game files, for the commands that read or write them.

mod archives;
mod error;
mod identity;
mod saving;

use std::{
    fs::File,
    io::{self, Read},
    num::NonZeroUsize,
    path::Path,
};

use anyhow::{Context, bail};
use board_host::{Encoding, TextReader};
use board_pdn::{GoodGame, ReadError, Reader, Record, Recordable};

use crate::text::{printable, printable_path};
pub use archives::for_each_game;
pub use error::{FileError, Remedy};
pub use saving::{Destination, Report, WriteArgs, save};

/// The flag of a command that reads text files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct TextArgs {
    /// Read files in this encoding, such as utf-8 or windows-1251 [default: the likeliest]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl TextArgs {
    /// The text of a file, or with `-` of standard input.
    pub fn input(self, path: &Path) -> anyhow::Result<TextReader<Box<dyn Read>>> {
        Ok(TextReader::new(bytes(path)?, self.encoding))
    }

    pub fn open(self, path: &Path) -> anyhow::Result<Reader<Box<dyn Read>>> {
        Ok(Reader::with_encoding(bytes(path)?, self.encoding))
    }

    /// One game of a file, and whether the file holds others.
    pub fn nth_game(self, path: &Path, number: NonZeroUsize) -> anyhow::Result<(GoodGame, bool)> {
        let (mut reader, mut count) = (self.open(path)?, 0);
        while let Some(entry) = reader.next() {
            count += 1;
            if count == number.get() || matches!(entry, Err(ReadError::Io(_))) {
                let entry = entry.with_context(|| cannot_read(path))?;
                return Ok((entry, count > 1 || reader.next().is_some()));
            }
        }
        bail!(FileError::NoGame { name: name(path), number: number.get(), count })
    }
}

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

fn bytes(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    Ok(match is_dash(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(|| cannot_read(path))?),
    })
}

pub fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { printable_path(path) }
}

pub fn cannot_read(path: &Path) -> FileError {
    FileError::CannotRead(name(path))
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
