//! Openings as a table, or as a FEN on each line.

use board_core::{Game, Notation};

use crate::OpeningsError;

/// What a table's header says.
struct Layout {
    /// The lines before the first row. Whatever stands above a header is a title.
    header_lines: usize,
    separator: char,
    columns: usize,
    fen: usize,
    status: Option<usize>,
}

impl Layout {
    /// With no header, each line is a FEN.
    const LIST: Layout =
        Layout { header_lines: 0, separator: '\t', columns: 1, fen: 0, status: None };

    fn of(text: &str) -> Layout {
        let header = text.lines().zip(1..).find_map(|(line, header_lines)| {
            ['\t', ';', ','].into_iter().find_map(|separator| {
                let names = cells(line, separator);
                let (fen, status) = (column(&names, "fen")?, column(&names, "status"));
                Some(Layout { header_lines, separator, columns: names.len(), fen, status })
            })
        });
        header.unwrap_or(Layout::LIST)
    }

    /// The rows, each with the number of its first line. A cell in quotes may hold line breaks.
    fn rows<'a>(&self, text: &'a str) -> Result<Vec<(&'a str, usize)>, OpeningsError> {
        let mut lines = text.split_inclusive('\n').zip(1..);
        let mut end: usize = lines.by_ref().take(self.header_lines).map(|(it, _)| it.len()).sum();
        let mut rows = Vec::new();
        while let Some((line, number)) = lines.next() {
            let start = end;
            end += line.len();
            let last_cell = raw_cells(line, self.separator).last().unwrap_or_default().trim_start();
            let mut is_open = last_cell.starts_with('"') && has_odd_quotes(last_cell);
            while is_open && !is_comment(line) {
                let (next, _) = lines.next().ok_or(OpeningsError::OpenQuote(number))?;
                end += next.len();
                is_open ^= has_odd_quotes(next);
            }
            rows.push((&text[start..end], number));
        }
        Ok(rows)
    }

    /// Whether the FEN of a row may go on past the end of its cell.
    fn splits_fen<P: Notation>(&self, line: &str, row: &[&str], rules: &str) -> bool {
        let reads_on = |cells: &[&str]| {
            let joined = cells.join(",");
            let is_unquoted = !cells[1].is_empty() && line.contains(&joined);
            is_unquoted && P::new_game(Some(&joined), rules).is_ok()
        };
        self.separator == ','
            && (row.iter().skip(self.columns).any(|cell| !cell.is_empty())
                || row.get(self.fen..self.fen + 2).is_some_and(reads_on))
    }
}

pub fn read<P: Notation>(text: &str, rules: &str) -> Result<Vec<Game<P>>, OpeningsError> {
    let layout = Layout::of(text);
    let mut openings = Vec::new();
    for (line, number) in layout.rows(text)? {
        let row = cells(line, layout.separator);
        let is_blank = row.iter().all(|cell| cell.is_empty()) || is_comment(line);
        if is_blank || layout.status.is_some() && column(&row, "barred") == layout.status {
            continue;
        } else if layout.splits_fen::<P>(line, &row, rules) {
            return Err(OpeningsError::SplitFen(number));
        }
        let fen = row.get(layout.fen).and_then(|cell| cell.split('#').next()).unwrap_or_default();
        let game = P::new_game(Some(fen.trim_end()), rules);
        openings.push(game.map_err(|cause| OpeningsError::Line { number, cause })?);
    }
    Ok(openings)
}

fn column(cells: &[&str], text: &str) -> Option<usize> {
    cells.iter().position(|cell| cell.eq_ignore_ascii_case(text))
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '`'])
}

fn has_odd_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

fn cells(line: &str, separator: char) -> Vec<&str> {
    raw_cells(line, separator).map(|cell| cell.trim().trim_matches('"')).collect()
}

/// A separator inside quotes, such as a comma in a FEN, belongs to its cell.
fn raw_cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |letter| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    })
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
        let unclosed = after_two_lines("B:W30:B1,\"a\nB:W30:B2,b\n");
        assert!(matches!(unclosed, Err(OpeningsError::OpenQuote(4))));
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
