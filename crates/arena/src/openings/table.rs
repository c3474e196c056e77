//! Openings as a table, or as a FEN on each line.

use board_core::{Game, Notation};
use board_host::table::{self, Row};

use crate::OpeningsError;

const DELIMITERS: [u8; 3] = *b"\t;,";

/// What a table's header says.
struct Layout {
    /// Whatever stands above it is a title.
    header_line: usize,
    delimiter: u8,
    columns: usize,
    fen: usize,
    status: Option<usize>,
}

impl Layout {
    /// With no header, each line is a FEN.
    const LIST: Layout =
        Layout { header_line: 0, delimiter: b'\t', columns: 1, fen: 0, status: None };

    fn of(text: &str) -> Layout {
        let headers = DELIMITERS.into_iter().filter_map(|delimiter| {
            table::rows(text, delimiter).find_map(|Row { line, cells, .. }| {
                let (fen, status) = (column(&cells, "fen")?, column(&cells, "status"));
                Some(Layout { header_line: line, delimiter, columns: cells.len(), fen, status })
            })
        });
        headers.min_by_key(|header| header.header_line).unwrap_or(Layout::LIST)
    }

    fn is_barred(&self, row: &Row<'_>) -> bool {
        let status = self.status.and_then(|column| row.cells.get(column));
        status.is_some_and(|status| status.eq_ignore_ascii_case("barred"))
    }

    /// Whether the FEN of a row may go on past the end of its cell.
    fn splits_fen<P: Notation>(&self, row: &Row<'_>, rules: &str) -> bool {
        let reads_on = |cells: &[String]| {
            let joined = cells.join(",");
            let is_unquoted = !cells[1].is_empty() && row.text.contains(&joined);
            is_unquoted && P::new_game(Some(&joined), rules).is_ok()
        };
        self.delimiter == b','
            && (row.cells.iter().skip(self.columns).any(|cell| !cell.is_empty())
                || row.cells.get(self.fen..self.fen + 2).is_some_and(reads_on))
    }
}

pub fn read<P: Notation>(text: &str, rules: &str) -> Result<Vec<Game<P>>, OpeningsError> {
    // People put a space before a quote, where spreadsheets put none.
    let text = text.replace(", \"", ",\"").replace("; \"", ";\"");
    let layout = Layout::of(&text);
    let mut openings = Vec::new();
    for row in table::rows(&text, layout.delimiter).filter(|row| row.line > layout.header_line) {
        let number = row.line;
        if row.text.contains('\n') && row.text.matches('"').count() % 2 == 1 {
            return Err(OpeningsError::OpenQuote(number));
        } else if row.text.starts_with('`') || layout.is_barred(&row) {
            continue;
        } else if layout.splits_fen::<P>(&row, rules) {
            return Err(OpeningsError::SplitFen(number));
        }
        let fen = row.cells.get(layout.fen).and_then(|cell| cell.split('#').next());
        let game = P::new_game(Some(fen.unwrap_or_default().trim_end()), rules);
        openings.push(game.map_err(|cause| OpeningsError::Line { number, cause })?);
    }
    Ok(openings)
}

fn column(cells: &[String], name: &str) -> Option<usize> {
    cells.iter().position(|cell| cell.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use std::io;

    use board_core::Checkers;
    use board_host::TextReader;

    use super::*;

    #[test]
    fn a_fen_that_its_commas_have_split_is_refused() {
        for table in ["name,fen\nA,B:W30:B1,2\n", "fen,note\nB:W30:B1,2\n"] {
            assert!(matches!(read::<Checkers>(table, ""), Err(OpeningsError::SplitFen(2))));
        }
        for table in ["fen,number\n\"B:W30:B1\",2\n", "fen,note\nB:W30:B1,\nB:W30:B1,won\n"] {
            assert!(read::<Checkers>(table, "").is_ok(), "{table}");
        }
    }

    #[test]
    fn an_error_names_the_line_of_the_file() {
        let after_two_lines =
            |rest| read::<Checkers>(&format!("fen,note\nB:W30:B1,\"a\nb\"\n{rest}"), "");
        assert!(matches!(after_two_lines("X\n"), Err(OpeningsError::Line { number: 4, .. })));
        for unclosed in ["B:W30:B1,\"a\nB:W30:B2,b\n", "B:W30:B1,\"a\nB:W30:B2,\"b\"\n"] {
            assert!(matches!(after_two_lines(unclosed), Err(OpeningsError::OpenQuote(4))));
        }
    }

    #[test]
    fn a_table_reads_alike_however_it_was_saved() {
        let tables = [
            "B:W30:B1,2\n\n# a comment\n",
            "B:W30:B1,2 # a note\n",
            "Openings\r\rstatus\tfen\ropen\tB:W30:B1,2\rbarred\tB:W30:B1\r",
            "\u{feff}No,FEN\r\n1,\"B:W30:B1,2\"\r\n,\r\n",
            "name,fen,note\n\"two\nlines\",\"B:W30:B1,2\",\"a \"\"b\"\"\n\n# c\"\n",
            "fen;note\n# a;\"b\nB:W30:B1,2;a 5\" board\n",
            "name, fen\nA, \"B:W30:B1,2\"\n",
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
