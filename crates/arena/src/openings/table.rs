//! Openings as a table, or as a FEN on each line.

use board_core::{Game, Notation};

use crate::OpeningsError;

pub fn read<P: Notation>(text: &str, rules: &str) -> Result<Vec<Game<P>>, OpeningsError> {
    let column = |cells: &[&str], name| cells.iter().position(|it| it.eq_ignore_ascii_case(name));
    // Whatever stands above a header is a title. Without one, each line is a FEN.
    let header = text.lines().zip(1..).find_map(|(line, number)| {
        ['\t', ';', ','].into_iter().find_map(|separator| {
            let names = cells(line, separator);
            Some((number, separator, column(&names, "fen")?, column(&names, "status"), names.len()))
        })
    });
    let (header_lines, separator, fen, status, width) = header.unwrap_or((0, '\t', 0, None, 1));

    let mut openings = Vec::new();
    for (line, number) in text.lines().zip(1..).skip(header_lines) {
        let row = cells(line, separator);
        let is_blank = row.iter().all(|cell| cell.is_empty()) || line.starts_with(['#', '`']);
        if !(is_blank || status.is_some() && column(&row, "barred") == status) {
            if separator == ',' && row.iter().skip(width).any(|cell| !cell.is_empty()) {
                return Err(OpeningsError::ExtraCells(number));
            }
            let fen = row.get(fen).and_then(|cell| cell.split('#').next()).unwrap_or_default();
            let game = P::new_game(Some(fen.trim_end()), rules);
            openings.push(game.map_err(|cause| OpeningsError::Line { number, cause })?);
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
    use std::io;

    use board_core::Checkers;
    use board_host::TextReader;

    use super::*;

    #[test]
    fn a_fen_that_its_commas_have_split_is_refused() {
        let read = read::<Checkers>("name,fen\nA,B:W30:B1,2\n", "");
        assert!(matches!(read, Err(OpeningsError::ExtraCells(2))));
    }

    #[test]
    fn a_table_reads_alike_however_it_was_saved() {
        let tables = [
            "B:W30:B1,2\n\n# a comment\n",
            "B:W30:B1,2 # a note\n",
            "Openings\r\rstatus\tfen\ropen\tB:W30:B1,2\rbarred\tB:W30:B1\r",
            "\u{feff}No,FEN\r\n1,\"B:W30:B1,2\"\r\n,\r\n",
            "```\nfen;status\nB:W30:B1,2;open\n```\n",
        ];
        for table in tables {
            let text = io::read_to_string(TextReader::new(table.as_bytes(), None)).unwrap();
            let openings = read::<Checkers>(&text, "").unwrap();
            let fens: Vec<String> = openings.iter().map(|it| it.position().to_string()).collect();
            assert_eq!(fens, ["B:W30:B1,2"], "{table:?}");
        }
    }
}
