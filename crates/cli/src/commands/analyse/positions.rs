//! The positions of a list of FENs or of a PDN file, read as they are needed.

use std::{
    io::{self, BufRead, Cursor, Read},
    iter,
};

use board_core::Game;
use board_host::{Encoding, TextReader};
use board_pdn::{ReadError, Reader, Recordable};

/// The most that is read before the kind of the input is settled.
const SAMPLE_BYTES: usize = 1 << 20;
/// The most of a line that is looked at. The rest may only be a note.
const LINE_BYTES: u64 = 4096;
const NOTE_MARKS: [char; 2] = ['\t', '#'];

/// A position of the input, or why there is none.
pub struct Entry<P: Recordable> {
    /// `line` or `game`.
    pub unit: &'static str,
    pub number: usize,
    pub game: Result<Game<P>, String>,
}

/// Whether the input is PDN, and the input again. The first piece that has an opinion decides, so
/// that a pipe gets its answer at once.
pub fn sniff(mut input: TextReader<impl Read>) -> io::Result<(bool, impl BufRead)> {
    let mut sample = String::new();
    while votes_for_pdn(&sample) == 0
        && sample.len() < SAMPLE_BYTES
        && let Some(block) = input.next_block()?
    {
        sample += &block;
    }
    Ok((votes_for_pdn(&sample) > 0, Cursor::new(sample).chain(input)))
}

/// The lines that begin with a tag or a move less those with a FEN, so that no stray one decides.
fn votes_for_pdn(text: &str) -> i64 {
    let vote = |line| match content(line).as_bytes() {
        [b'W' | b'B' | b'w' | b'b', b':', ..] => -1,
        [b'[' | b'0'..=b'9', ..] | [b'a'..=b'h', b'1'..=b'8', ..] => 1,
        _ => 0,
    };
    text.lines().map(vote).sum()
}

/// What a line says, less any note and a spreadsheet's punctuation.
fn content(line: &str) -> &str {
    let first_field = line.trim_start().split(NOTE_MARKS).next().unwrap_or_default();
    first_field.trim().trim_end_matches([',', ';']).trim_matches('"')
}

/// The FEN of each line that says something.
pub fn listed<P: Recordable>(
    mut input: impl BufRead,
    rules: &str,
) -> impl Iterator<Item = io::Result<Entry<P>>> {
    let lines = iter::from_fn(move || next_line(&mut input).transpose());
    (1..).zip(lines).filter_map(move |(number, line)| {
        let game = match line {
            Err(error) => return Some(Err(error)),
            Ok(None) => Err(anyhow::anyhow!("it is longer than {LINE_BYTES} bytes")),
            Ok(Some(line)) if content(&line).is_empty() => return None,
            Ok(Some(line)) => P::new_game(Some(content(&line)), rules).map_err(Into::into),
        };
        let game = game.map_err(|error| format!("line {number}: {error:#}"));
        Some(Ok(Entry { unit: "line", number, game }))
    })
}

/// `None` at the end, and `Some(None)` for a line that is too long.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Option<String>>> {
    let mut bytes = Vec::new();
    input.take(LINE_BYTES).read_until(b'\n', &mut bytes)?;
    let line = String::from_utf8_lossy(&bytes).into_owned();
    let is_cut = !line.ends_with('\n') && input.skip_until(b'\n')? > 1;
    let is_whole = !is_cut || line.trim_start().contains(NOTE_MARKS);
    Ok((!line.is_empty()).then_some(is_whole.then_some(line)))
}

/// The last position of each game.
pub fn last_of_games<P: Recordable>(
    input: impl Read,
) -> impl Iterator<Item = io::Result<Entry<P>>> {
    let games = Reader::with_encoding(input, Some(Encoding::UTF_8)).games();
    (1..).zip(games).map(|(number, game)| match game {
        Err(ReadError::Io(error)) => Err(error),
        game => Ok(Entry { unit: "game", number, game: game.map_err(|error| error.to_string()) }),
    })
}
