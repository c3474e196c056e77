//! Tables as spreadsheets save them.

use std::iter;

/// Cells further right are not looked at.
const MAX_COLUMNS: usize = 256;

/// A row of a table.
#[derive(Debug)]
pub struct Row<'a> {
    /// The number of its first line, from 1.
    pub line: usize,
    /// As it is written. A cell in quotes may hold line breaks.
    pub text: &'a str,
    /// Without their quotes and outer spaces.
    pub cells: Vec<String>,
}

/// The rows that are neither blank nor a comment, which starts with `#`.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> {
    let text = text.trim_start_matches('\u{feff}');
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).comment(Some(b'#')).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let rows = iter::from_fn(move || {
        let start = reader.position().clone();
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let mut line = start.line() as usize;
        let mut text = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        // The reader has passed over the blank lines and comments before the row.
        while text.starts_with(['#', '\r', '\n'])
            && let Some((_, rest)) = text.split_once('\n')
        {
            (line, text) = (line + 1, rest);
        }
        let cells = record.iter().take(MAX_COLUMNS).map(|cell| cell.trim().to_owned()).collect();
        Some(Row { line, text: text.trim_end(), cells })
    });
    rows.filter(|row| row.cells.iter().any(|it| !it.is_empty()) && !row.cells[0].starts_with('#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_knows_its_line_and_its_text() {
        let table = "\n# a,\"b\n\nя, b\n,\n\"c,\n# d\",\"\"\"\"\n\n#\ne\n# f";
        for table in [table.to_owned(), format!("\u{feff}{table}"), table.replace('\n', "\r\n")] {
            let found: Vec<_> = rows(&table, b',')
                .map(|row| format!("{} {} {}", row.line, row.text, row.cells.join("|")))
                .map(|row| row.replace('\r', ""))
                .collect();
            assert_eq!(found, ["4 я, b я|b", "6 \"c,\n# d\",\"\"\"\" c,\n# d|\"", "10 e e"]);
        }
    }
}
