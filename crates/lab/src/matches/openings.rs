//! The positions that a match starts from.

use std::{collections::HashSet, fs::File, io, path::Path};

use anyhow::{Context, ensure};
use board_core::{Game, Notation};
use board_host::TextReader;
use board_pdn::{Reader, Recordable};
use fastrand::Rng;

use crate::lab_game::wander;

/// `count` games of `plies` random moves. They differ, as far as there are enough of them.
pub fn generate<P: Notation>(
    start: &Game<P>,
    plies: usize,
    count: usize,
    rng: &mut Rng,
) -> Vec<Game<P>> {
    const ATTEMPTS: usize = 20;
    let mut seen = HashSet::new();
    let mut opening = |_| {
        let mut game = start.clone();
        for _ in 0..ATTEMPTS {
            game = start.clone();
            wander(&mut game, plies, rng);
            if game.outcome().is_none() && seen.insert(*game.position()) {
                break;
            }
        }
        game
    };
    (0..count).map(&mut opening).collect()
}

/// Reads the games of a `.pdn` file, under their own rules. Any other file has a FEN on each line, or a table with a `fen` column, of which rows with the
/// `status` barred are left out.
pub fn read<P: Recordable>(path: &Path, rules: &str) -> anyhow::Result<Vec<Game<P>>> {
    let read = || {
        let openings = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdn")) {
            Reader::new(File::open(path)?).games().collect::<Result<_, _>>()?
        } else {
            read_table(&io::read_to_string(TextReader::new(File::open(path)?, None))?, rules)?
        };
        ensure!(!openings.is_empty(), "it has no openings");
        Ok(openings)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn read_table<P: Notation>(text: &str, rules: &str) -> anyhow::Result<Vec<Game<P>>> {
    let column = |cells: &[&str], name| cells.iter().position(|it| it.eq_ignore_ascii_case(name));
    // Whatever stands above a header is a title. Without one, each line is a FEN.
    let header = text.lines().zip(1..).find_map(|(line, number)| {
        ['\t', ';', ','].into_iter().find_map(|separator| {
            let names = cells(line, separator);
            Some((number, separator, column(&names, "fen")?, column(&names, "status")))
        })
    });
    let (header_lines, separator, fen, status) = header.unwrap_or((0, '\t', 0, None));

    let mut openings = Vec::new();
    for (line, number) in text.lines().zip(1..).skip(header_lines) {
        let row = cells(line, separator);
        let is_blank = row.iter().all(|cell| cell.is_empty()) || line.starts_with(['#', '`']);
        if !(is_blank || status.is_some() && column(&row, "barred") == status) {
            let fen = row.get(fen).copied().unwrap_or_default();
            openings.push(P::new_game(Some(fen), rules).with_context(|| format!("line {number}"))?);
        }
    }
    Ok(openings)
}

/// A separator inside quotes, such as a comma in a FEN, belongs to its cell.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let cells = line.split(|letter| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    });
    cells.map(|cell| cell.trim().trim_matches('"')).collect()
}

#[cfg(test)]
mod tests {
    use board_core::Checkers;

    use super::*;

    #[test]
    fn a_table_reads_alike_however_it_was_saved() {
        let tables = [
            "B:W30:B1,2\n\n# a comment\n",
            "Openings\r\rstatus\tfen\ropen\tB:W30:B1,2\rbarred\tB:W30:B1\r",
            "\u{feff}No,FEN\r\n1,\"B:W30:B1,2\"\r\n,\r\n",
            "```\nfen;status\nB:W30:B1,2;open\n```\n",
        ];
        for table in tables {
            let text = io::read_to_string(TextReader::new(table.as_bytes(), None)).unwrap();
            let openings = read_table::<Checkers>(&text, "").unwrap();
            let fens: Vec<String> = openings.iter().map(|it| it.position().to_string()).collect();
            assert_eq!(fens, ["B:W30:B1,2"], "{table:?}");
        }
    }
}
